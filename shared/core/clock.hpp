// Real time, for the code that deals with sockets and screens. The simulation counts ticks instead.
#pragma once

#include <chrono>

#include "shared/core/ids.hpp"

namespace ironwake {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = Clock::duration;

inline constexpr Duration tick_period = std::chrono::milliseconds(1000 / ticks_per_second);

constexpr double to_seconds(Duration span) { return std::chrono::duration<double>(span).count(); }
constexpr Duration from_seconds(double span) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(span));
}

}  // namespace ironwake
