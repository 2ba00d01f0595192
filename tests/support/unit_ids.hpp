// The rows in which Assault and Patrol keep their units.
#pragma once

#include "shared/core/unit_layout.hpp"

namespace ironwake {

constexpr UnitId base_of(Team side, int team_size = 1) { return UnitLayout{team_size}.rows_of(side)[0]; }

constexpr UnitId neutral_ship(Team faction, std::size_t number, int team_size = 1) {
  return UnitLayout{team_size}.rows_of(faction)[number];
}

}  // namespace ironwake
