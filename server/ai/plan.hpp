// What an admiral asks of one ship.
#pragma once

#include "shared/view/view.hpp"

namespace ironwake {

enum class Mission : std::uint8_t { advance, guard, charge, defend, revenge, answer };

struct Plan {
  Mission mission = Mission::advance;
  Vec2 point;
  SmallList<Vec2, 2> via;  ///< To be passed first. The captain strikes them off.
};

/// A rough measure of what a ship is worth in a fight.
inline float strength(const Rules& rules, ClassId ship_class, float hull) {
  return ship_class == base_class ? rules[base_class].hull * 0.8F : (hull + rules[ship_class].hull) / 2;
}

}  // namespace ironwake
