// The life of a player's session with a server, over any transport: calling it, checking its key, calling
// again after a silence, and leaving.
#pragma once

#include "shared/protocol/client_session.hpp"
#include "shared/transport/network.hpp"

namespace ironwake {

enum class LinkState : std::uint8_t {
  connecting,
  connected,
  reconnecting,  ///< Nothing has come for a while, so it is calling again.
  failed,
};

/// What a player brings to a server besides their JoinOptions.
struct Credentials {
  /// With the same secret, a player has their seat back after restarting the game. Two players must never use
  /// one at once. The server is given only something derived from it and from the server's key.
  std::string secret;

  std::string server_key;  ///< The fingerprint that the server must have. Empty accepts any.
  std::string password;    ///< Is never sent unless `server_key` is set.
};

/// A failure that the player can do something about.
enum class Obstacle : std::uint8_t { none, changed_key, password };

/// Its session's handlers are called only inside poll() and Network::run_until(). Destroying it gives up the
/// seat.
class Connection final : Transport::Listener {
 public:
  /// Must not outlive the network.
  Connection(Network& network, const Address& server, const JoinOptions& joining,
             Credentials credentials = {});

  /// To a server that has no address.
  Connection(std::shared_ptr<Transport> transport, const JoinOptions& joining, Credentials credentials = {});

  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Takes what has come by `now`. A match that is played in this process goes on only here.
  void poll(Time now) { transport_->poll(now); }

  ClientSession& session() { return session_; }
  [[nodiscard]] LinkState state() const { return state_; }

  /// Why it failed, in words for the player.
  [[nodiscard]] const std::string& failure() const { return failure_; }

  [[nodiscard]] Obstacle obstacle() const { return obstacle_; }

  /// The fingerprint of the key that the server last showed; empty until it has.
  [[nodiscard]] const std::string& server_key() const { return server_key_; }

  [[nodiscard]] const Traffic& traffic() const { return transport_->traffic; }

 private:
  void opened(const std::string& server_key, Time now) override;
  bool receive(std::string_view packet, Time arrived) override;
  void speak(Time now) override;
  void tick(Time now) override;
  void fail(std::string why) override;

  void seek(Time now);

  std::shared_ptr<Transport> transport_;
  Address server_;
  Credentials credentials_;
  ClientSession session_;
  LinkState state_ = LinkState::connecting;
  std::string failure_;
  Obstacle obstacle_ = Obstacle::none;
  std::string server_key_;
  bool has_link_ = false;
  std::optional<Time> heard_;  ///< Before the first packet, when the calling began.
};

}  // namespace ironwake
