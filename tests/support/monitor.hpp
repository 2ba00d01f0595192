// A class of ship that only a mod has.
#pragma once

#include "tests/support/scenario.hpp"

namespace ironwake::server {

/// The text of the stock rules with a class "monitor" added, whose table begins with `lines`.
inline std::string rules_with_monitor(const std::string& lines = "") {
  return stock_rules()->source + "[[ship]]\nid = 'monitor'\n" + lines + R"(
length_m = 50
beam_m = 20
height_m = 8
speed_mps = 9
acceleration_mps2 = 2
turn_dps = 20
hull = 2000
sight_m = 400
arms = [{ weapon = "heavy_gun" }])";
}

}  // namespace ironwake::server
