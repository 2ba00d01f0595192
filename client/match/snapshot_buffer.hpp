// Plays snapshots back a little late, so that there is nearly always a newer one to move towards.
#pragma once

#include <deque>

#include "shared/core/clock.hpp"
#include "shared/view/view.hpp"

namespace ironwake::client {

/// The delay grows and shrinks with jitter and loss, and follows a server whose clock drifts.
class SnapshotBuffer {
 public:
  /// How far past the newest view it will guess. Then it waits.
  static constexpr Tick most_extrapolation = ticks(0.24F);

  void receive(const View& view, Time arrived);

  /// For a replay, which keeps the time itself: these stand in for receive() and advance().
  void add(const View& view) { views_.push_back(view); }
  void move_to(double tick) { tick_ = tick; }

  /// Forgets when views have arrived, since a pause moves the server's clock.
  void forget_arrivals() { lateness_s_.clear(); }

  /// Moves the moment shown on. Call next_view() afterwards until it returns false.
  void advance(Time now, float elapsed_s);

  /// Makes the next view the current one, if the moment shown has reached it.
  bool next_view();

  [[nodiscard]] bool empty() const { return views_.empty(); }

  /// The moment shown, in ticks.
  [[nodiscard]] double tick() const { return tick_; }

  /// The last view at or before that moment.
  [[nodiscard]] const View& current() const { return views_.front(); }

  /// The view after it, or null while extrapolating.
  [[nodiscard]] const View* upcoming() const { return views_.size() > 1 ? &views_[1] : nullptr; }

  /// How long the promptest view waits to be shown.
  [[nodiscard]] float delay_s() const { return static_cast<float>(delay_s_); }

 private:
  void choose_delay();

  std::deque<View> views_;
  std::deque<double> lateness_s_;  ///< Each arrival, less the match time from which that view was needed.
  double offset_s_ = 0;            ///< Real time, less the match time that should be on the screen.
  double delay_s_ = 0;
  double tick_ = 0;
};

}  // namespace ironwake::client
