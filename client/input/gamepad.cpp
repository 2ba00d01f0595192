#include "client/input/gamepad.hpp"

#include <array>

#include "shared/core/ids.hpp"

namespace ironwake::client {
namespace {

/// By PadKind, then by PadButton.
constexpr std::array<std::array<std::string_view, index(PadButton::up)>, index(PadKind::nintendo) + 1>
    button_names{{
        {"A", "B", "X", "Y", "LB", "RB", "Back", "Start", "LT", "RT"},
        {"Cross", "Circle", "Square", "Triangle", "L1", "R1", "Select", "Start", "L2", "R2"},
        {"Cross", "Circle", "Square", "Triangle", "L1", "R1", "Share", "Options", "L2", "R2"},
        {"Cross", "Circle", "Square", "Triangle", "L1", "R1", "Create", "Options", "L2", "R2"},
        {"B", "A", "Y", "X", "L", "R", "Minus", "Plus", "ZL", "ZR"},
    }};
constexpr std::array<std::string_view, 4> dpad_names{"D-pad up", "D-pad down", "D-pad left", "D-pad right"};

}  // namespace

std::string_view Gamepad::name(PadButton button) const {
  return button < PadButton::up ? button_names[index(kind)][index(button)]
                                : dpad_names[index(button) - index(PadButton::up)];
}

}  // namespace ironwake::client
