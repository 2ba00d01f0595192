// Which of a ship's batteries each mouse button and ability key works.
#pragma once

#include "shared/rules/rules.hpp"

namespace ironwake::client {

struct ArmsLayout {
  SmallList<std::uint8_t, 2> on_mouse;              ///< The first aimed batteries: left button, then right.
  SmallList<std::uint8_t, max_batteries> specials;  ///< Abilities, and any other aimed battery.
};

inline ArmsLayout arms_layout(const Rules& rules, ClassId id) {
  ArmsLayout layout;
  const auto& batteries = rules[id].batteries;
  for (std::size_t slot = 0; slot < batteries.size(); ++slot) {
    const WeaponKind kind = rules[batteries[slot].weapon].kind;
    if (is_aimed(kind) && !layout.on_mouse.full()) {
      layout.on_mouse.push_back(static_cast<std::uint8_t>(slot));
    } else if (is_aimed(kind) || is_ability(kind)) {
      layout.specials.push_back(static_cast<std::uint8_t>(slot));
    }
  }
  return layout;
}

}  // namespace ironwake::client
