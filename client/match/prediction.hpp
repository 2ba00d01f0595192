// Sails the ship at the helm ahead of the server, so that it answers at once at any ping.
#pragma once

#include <deque>

#include "shared/protocol/client_session.hpp"

namespace ironwake::client {

/// Helm input for one tick, to pass to ClientSession::steer().
struct Steering {
  Tick tick = 0;
  Order helm;
};

class Prediction {
 public:
  /// `helm` is the order that takes the ship, and `view` the newest one.
  Prediction(const MatchInfo& match_info, UnitId ship, const Order& helm, const View& view,
             Duration round_trip);

  /// Runs the clock on with `helm` in force, and adds the input of each tick that it passes to `out`.
  void advance(const Order& helm, float elapsed_s, std::vector<Steering>& out);

  /// Starts again from the server's word, and replays the input that the server has yet to apply.
  void correct(const Snapshot& snapshot);

  [[nodiscard]] UnitId ship() const { return ship_; }
  [[nodiscard]] const Order& helm() const { return helm_; }
  [[nodiscard]] double tick() const { return sailed_ + static_cast<double>(fraction_); }

  /// Whether the last advance() passed a tick, so that helm() has been sent.
  [[nodiscard]] bool sent_latest() const { return sent_latest_; }

  /// The ship between the last tick sailed and the next, for which the input can still change.
  [[nodiscard]] Motion motion() const;

  /// How far the last snapshot moved the ship.
  [[nodiscard]] float correction_m() const { return correction_m_; }

  /// Whether the server has gone so long without an echo that the ship is no longer at the helm.
  [[nodiscard]] bool refused() const;

 private:
  void sail_tick(Motion& motion, Controls controls) const;

  std::shared_ptr<const Rules> rules_;
  std::shared_ptr<const Map> map_;
  UnitId ship_;
  Order helm_;
  Contact contact_;
  Motion motion_;  ///< At the end of the tick `sailed_`.
  std::deque<Steering> unconfirmed_;
  Tick lead_;  ///< How far ahead of a snapshot the clock starts.
  Tick confirmed_;
  Tick sailed_;
  float fraction_ = 0;
  float slack_;
  float correction_m_ = 0;
  bool sent_latest_ = false;
  int snapshots_without_echo_ = 0;
};

}  // namespace ironwake::client
