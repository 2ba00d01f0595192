// The server's end of the protocol with one player: the counterpart of ClientSession. It takes bytes and the
// time, and gives bytes to `transmit`.
#pragma once

#include <functional>

#include "server/rooms/snapshot_encoder.hpp"
#include "shared/protocol/client_session.hpp"
#include "shared/protocol/fleet_table.hpp"
#include "shared/protocol/reliable_channel.hpp"
#include "shared/protocol/server_messages.hpp"

namespace ironwake::server {

/// A player's Hello, read.
struct JoinRequest {
  std::string token;
  std::uint64_t instance = 0;
  JoinOptions joining;
  std::string password;
  bool resumes =
      false;  ///< They have been answered, so only the ServerSession that did so can go on with them.

  // Filled in by whoever knows where it came from.
  std::string address_group;  ///< The address, as limits count it.
  bool is_local = false;      ///< From this machine.
};

/// A Hello that cannot be accepted.
class BadHello : public std::runtime_error {
 public:
  explicit BadHello(Phrase reason) : std::runtime_error(in_words(reason)), why(std::move(reason)) {}
  Phrase why;
};

/// None when the packet holds no Hello. Throws BadHello.
std::optional<JoinRequest> read_join_request(std::string_view packet);

/// The packet that ends a session.
std::string refusal_packet(const Phrase& why);

/// The packet that asks for `begin_handshake` back, to prove that a path carries packets to the player.
std::string path_challenge_packet(std::uint64_t challenge);

class ServerSession {
 public:
  /// Whoever may edit trees sends larger requests.
  ServerSession(Time now, bool edits_trees);

  /// Empty while the player has no link.
  std::function<void(std::string_view)> transmit;

  /// Takes a decrypted packet, which reached this machine at `arrived`.
  void receive(std::string_view packet, Time arrived);

  [[nodiscard]] Time heard() const { return heard_; }

  /// The challenge that the last packet answered, if it answered one.
  [[nodiscard]] std::optional<std::uint64_t> path_response() const { return path_response_; }

  /// Whether the player has said farewell, or been refused.
  [[nodiscard]] bool closed() const { return closed_; }

  void refuse(const Phrase& why);

  /// None unless they were refused.
  [[nodiscard]] const Phrase& refusal() const { return refusal_; }

  std::optional<Request> take_request();

  /// The newest helm input that is meant for `tick` or before, once.
  std::optional<Order> take_helm(Tick tick);

  /// Starts a new stream of snapshots, from the tick after `tick`. It waits until the player has this
  /// MatchInfo.
  void send_match_info(const MatchInfo& match_info, Tick tick, const std::string& packed_rules,
                       const std::string& packed_map);

  void send_message(const std::string& message);

  /// What one player is sent in one tick. With no broadcast, it is only what is owed besides snapshots.
  struct Delivery {
    SnapshotEncoder* encoder = nullptr;
    std::array<const ShipStatus*, ships_per_seat> fleet{};  ///< All null for a watcher.
    std::optional<HelmEcho> helm;
  };
  void send(const Delivery& delivery, Time now);

 private:
  struct HelmInput {
    Tick tick = 0;
    Order order;
  };

  void take_helm_input(std::uint32_t frame, const Order& order);

  ReliableChannel channel_;
  Time heard_;
  bool closed_ = false;
  bool trusts_ = false;  ///< They count on every snapshot arriving, and so answer few.
  Phrase refusal_;
  std::optional<std::uint64_t> path_response_;

  Frames frames_;
  std::uint32_t match_info_mark_ = 0;
  Tick sent_ = no_baseline;
  Tick acknowledged_ = no_baseline;
  std::optional<FleetTable> fleet_;

  std::deque<HelmInput> helm_;
  Tick newest_helm_ = no_baseline;
  std::optional<Tick> slack_;

  std::optional<std::uint32_t> clock_ms_;
  Time clock_arrived_;
};

}  // namespace ironwake::server
