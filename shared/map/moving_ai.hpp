// Reads the map and scenario files of the Moving AI pathfinding benchmarks.
#pragma once

#include <string_view>
#include <vector>

#include "shared/core/grid.hpp"

namespace ironwake {

/// The most cells that a map file may have along either side.
inline constexpr int max_moving_ai_side = 2048;

struct ScenarioRow {
  Cell from;
  Cell to;

  friend constexpr bool operator==(ScenarioRow, ScenarioRow) = default;
};

/// `.`, `G` and `S` are water and every other character is land. Throws InputError, naming `file`.
Coast parse_moving_ai_map(std::string_view text, std::string_view file);

/// The ends of each query, which may lie outside any given map. Throws InputError, naming `file`.
std::vector<ScenarioRow> parse_moving_ai_scenario(std::string_view text, std::string_view file);

}  // namespace ironwake
