// A ClientSession carried to a server over UDP and DTLS, and the event loop that drives any number of them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "shared/protocol/client_session.hpp"
#include "shared/transport/address.hpp"

namespace asio {
class io_context;
}

namespace ironwake {

/// Connections work, and call their sessions' handlers, only inside run_until().
class Network {
 public:
  Network();
  ~Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  /// Handles packets as they come, and sleeps between them. With a deadline that has passed, it handles
  /// what is waiting and returns.
  void run_until(Time deadline);

  asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<asio::io_context> context_;
};

enum class LinkState : std::uint8_t {
  connecting,
  connected,
  reconnecting,  ///< Nothing has come for a while, so it is calling again from a fresh socket.
  failed,
};

struct Traffic {
  std::uint64_t bytes_down = 0;  ///< UDP payload.
  std::uint64_t bytes_up = 0;
  int rejoins = 0;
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

/// Must not outlive its Network. Destroying it gives up the seat.
class Connection {
 public:
  Connection(Network& network, const Address& server, const JoinOptions& joining,
             Credentials credentials = {});
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  ClientSession& session();
  [[nodiscard]] LinkState state() const;

  /// Why it failed, in words for the player.
  [[nodiscard]] const std::string& failure() const;

  [[nodiscard]] Obstacle obstacle() const;

  /// The fingerprint of the key that the server last showed; empty until it has.
  [[nodiscard]] const std::string& server_key() const;

  [[nodiscard]] const Traffic& traffic() const;

 private:
  class Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace ironwake
