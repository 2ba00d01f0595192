// How well snapshots are reaching a player, and so whether the server need send each change only once.
#pragma once

#include <algorithm>
#include <cmath>

#include "shared/core/clock.hpp"
#include "shared/core/ids.hpp"

namespace ironwake {

class LinkQuality {
 public:
  /// A snapshot has come, with `missed` others absent before it.
  void note(Tick missed) {
    constexpr float smoothing = 0.02F;
    const float kept = std::pow(1 - smoothing, static_cast<float>(std::min(missed, ticks(10))));
    loss_ = (1 - (1 - loss_) * kept) * (1 - smoothing);
    ++run_;
    if (missed > 0) doubt();
  }

  /// A loss under trust costs a round trip with no snapshots, so each time trust takes longer to return.
  void doubt() {
    if (run_ > run_needed_) run_needed_ *= 4;
    run_ = 0;
  }

  /// The share of recent snapshots that did not arrive.
  [[nodiscard]] float loss() const { return loss_; }

  [[nodiscard]] bool earns_trust(Duration round_trip) const {
    return run_ > run_needed_ && round_trip <= longest_trusted_round_trip;
  }

 private:
  /// The game can extrapolate over a lost snapshot and a round trip of this length.
  static constexpr Duration longest_trusted_round_trip = std::chrono::milliseconds(150);

  float loss_ = 0;
  std::int64_t run_ = 0;  ///< Of snapshots since the last loss.
  std::int64_t run_needed_ = ticks(2);
};

}  // namespace ironwake
