// A moment of a match, in minutes and seconds.
#pragma once

#include <fmt/format.h>

#include "shared/core/ids.hpp"

namespace ironwake::server {

inline std::string clock_time(Tick tick) {
  return fmt::format("{:2}:{:02}", tick / ticks(60), tick / ticks_per_second % 60);
}

}  // namespace ironwake::server
