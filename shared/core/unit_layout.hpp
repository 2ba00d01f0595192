// How a match's table of units is shared out. The commanders' ships come first, three a seat, and keep their
// rows. Then each faction has rows of its own, in which units come and go. The layout is public and never
// changes, so an id says nothing of what another faction has in the fog.
#pragma once

#include "shared/core/ids.hpp"

namespace ironwake {

inline constexpr std::size_t ships_per_neutral = 3 * ships_per_seat;
inline constexpr std::size_t max_side_rows = 256;

struct UnitRows {
  std::size_t first = 0;
  std::size_t count = 0;

  constexpr UnitId operator[](std::size_t at) const { return static_cast<UnitId>(first + at); }
  [[nodiscard]] constexpr bool has(UnitId id) const { return index(id) - first < count; }
};

struct UnitLayout {
  int team_size = 0;
  std::size_t side_rows = 1;  ///< For each side's units other than its commanders' ships.

  [[nodiscard]] constexpr UnitRows fleets() const { return {0, seat_count(team_size) * ships_per_seat}; }

  [[nodiscard]] constexpr UnitRows rows_of(Team faction) const {
    if (is_neutral(faction))
      return {fleets().count + (index(faction) - teams.size()) * ships_per_neutral, ships_per_neutral};
    return {fleets().count + neutrals.size() * ships_per_neutral + index(faction) * side_rows, side_rows};
  }

  [[nodiscard]] constexpr std::size_t size() const { return rows_of(Team::red).first + side_rows; }

  /// The faction that a row belongs to, and for a commander's ship its seat.
  [[nodiscard]] constexpr Owner owner_of(UnitId id) const {
    for (const Team faction : factions) {
      if (rows_of(faction).has(id)) return {faction};
    }
    return owner_at(seat_of(id));
  }
};

inline constexpr std::size_t max_units = UnitLayout{max_team_size, max_side_rows}.size();

}  // namespace ironwake
