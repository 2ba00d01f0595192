// A player's end of the protocol. It takes bytes and the time, and returns bytes: Connection adds the socket.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "shared/core/clock.hpp"
#include "shared/view/messages.hpp"
#include "shared/view/view.hpp"

namespace ironwake {

/// The exact state of the ship at the helm, from which prediction starts.
struct HelmEcho {
  std::uint8_t slot = 0;
  Motion motion;
  Controls controls;  ///< What steered it during the snapshot's tick, and goes on doing so until changed.

  /// How many ticks early the newest input reached the server; negative when late, and none before the first.
  std::optional<Tick> slack;
};

struct Snapshot {
  View view;
  Fleet fleet;
  std::optional<HelmEcho> helm;
};

class ClientSession {
 public:
  explicit ClientSession(const JoinOptions& joining);
  ~ClientSession();
  ClientSession(const ClientSession&) = delete;
  ClientSession& operator=(const ClientSession&) = delete;

  /// Null until the server has sent one. A different pointer means a new match or a new seat: snapshots and
  /// notices that follow belong to it.
  [[nodiscard]] const std::shared_ptr<const MatchInfo>& match_info() const;

  /// Has a commander for every seat of the MatchInfo.
  [[nodiscard]] const Roster& roster() const;

  /// Set once the match is over. Snapshots go on until the next MatchInfo.
  [[nodiscard]] const std::optional<Outcome>& outcome() const;

  /// A mission's objectives so far, oldest first.
  [[nodiscard]] const std::vector<Objective>& objectives() const;

  /// The newest answer to a Study.
  [[nodiscard]] const std::optional<Insight>& insight() const;

  /// Why the session is over for good, in words for the player; empty while it goes on.
  [[nodiscard]] const std::string& refusal() const;

  /// The server's code for that.
  [[nodiscard]] PhraseId refusal_id() const;

  [[nodiscard]] Duration round_trip() const;

  /// The share of recent snapshots that did not arrive.
  [[nodiscard]] float loss() const;

  /// Called with each snapshot that is newer than the last. Every id in it is valid for the MatchInfo.
  std::function<void(const Snapshot&, Time arrived)> on_snapshot;

  /// Called with each notice. Every id in it is valid for the MatchInfo.
  std::function<void(const Notice&)> on_notice;

  /// Delivered once and in order, however bad the link.
  void send(const Request& request);

  /// Helm input that should move the ship from tick `tick - 1` to `tick`. It is sent unreliably, and heeded
  /// only while that ship is at the helm: send() a helm order first, to take it.
  void steer(Tick tick, const Order& helm);

  /// Takes one decrypted packet. Returns whether to send a packet in answer.
  bool receive(std::string_view packet, Time now);

  /// Whether to send one although nothing has come to answer. Ask once a tick.
  [[nodiscard]] bool is_overdue(Time now) const;

  /// The next packet for the server.
  std::string_view next_packet(Time now);

  /// The packet that gives up the seat.
  std::string_view farewell();

  /// Starts Hello the server again, as a new link needs.
  void greet();

  /// Replaces the random token of its Hello with one that can claim an earlier seat.
  void set_token(std::string token);

  void set_password(std::string_view password);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ironwake
