// What a bad link does to packets.
#pragma once

#include "shared/core/clock.hpp"
#include "shared/core/random.hpp"
#include "shared/core/small_list.hpp"

namespace ironwake {

struct LinkFaults {
  Duration round_trip{};
  Duration jitter{};  ///< Each packet is up to this much later, which also reorders them.
  float loss = 0;
  float repeats = 0;

  /// When each copy of one packet arrives.
  SmallList<Duration, 2> delays(Random& random) const {
    SmallList<Duration, 2> arrivals;
    for (int copies = random.chance(repeats) ? 2 : 1; copies > 0; --copies) {
      const Duration delay = round_trip / 2 + from_seconds(to_seconds(jitter) * random.fraction());
      if (!random.chance(loss)) arrivals.push_back(delay);
    }
    return arrivals;
  }
};

}  // namespace ironwake
