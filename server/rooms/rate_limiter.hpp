// A limit on how often something is done, with some kept in hand for a burst.
#pragma once

#include <algorithm>

#include "shared/core/clock.hpp"

namespace ironwake::server {

/// Each deed costs a span of time, which is paid off as the clock runs.
class RateLimiter {
 public:
  [[nodiscard]] Duration debt(Time now) const { return std::max(paid_off_, now) - now; }
  void spend(Time now, Duration cost) { paid_off_ = std::max(paid_off_, now) + cost; }

 private:
  Time paid_off_;
};

}  // namespace ironwake::server
