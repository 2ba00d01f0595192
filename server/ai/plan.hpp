// What an admiral asks of one ship.
#pragma once

#include "shared/view/view.hpp"

namespace ironwake::server {

enum class Duty : std::uint8_t { advance, guard, charge, defend, revenge, answer };
inline constexpr std::array<std::string_view, 6> duty_names{"advance", "guard",   "charge",
                                                            "defend",  "revenge", "answer"};

struct Plan {
  Duty duty = Duty::advance;
  Vec2 point;
  SmallList<Vec2, 2> via;  ///< To be passed first. The captain strikes them off.

  // Offers, which a captain's tree may take up or ignore.
  std::optional<SiteId> errand;  ///< A settlement to win, evacuate or strip.
  std::optional<Vec2> alarm;     ///< Where the ship is needed at home, too far off to sail.

  [[nodiscard]] Vec2 next_point() const { return via.empty() ? point : via[0]; }
};

using Plans = std::array<Plan, ships_per_seat>;

/// How much more hull a side's base has than the enemy's. None when it has no base.
inline std::optional<float> base_lead(const View& view, Team side) {
  const Contact* own = find_base(view, side);
  const Contact* theirs = find_base(view, opponent(side));
  return own != nullptr ? std::optional(own->hull - (theirs != nullptr ? theirs->hull : 0)) : std::nullopt;
}

/// A rough measure of what a ship is worth in a fight.
inline float strength(const Rules& rules, ClassId ship_class, float hull) {
  const ShipClass& design = rules[ship_class];
  constexpr float base_strength = 1400;
  if (ship_class == base_class) return base_strength;
  return (hull + design.hull) / (design.neutral ? 4.0F : 2.0F);
}

}  // namespace ironwake::server
