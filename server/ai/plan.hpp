// What an admiral asks of one ship.
#pragma once

#include <optional>

#include "shared/view/view.hpp"

namespace ironwake {

enum class Mission : std::uint8_t { advance, guard, charge, defend, revenge, answer };

struct Plan {
  Mission mission = Mission::advance;
  Vec2 point;
  std::optional<Vec2> via;  ///< To be passed first. The captain clears it.
};

/// A rough measure of what a ship is worth in a fight.
inline float strength(const Rules& rules, ClassId ship_class, float hull) {
  return ship_class == base_class ? rules.match.base_hull_per_commander : (hull + rules[ship_class].hull) / 2;
}

}  // namespace ironwake
