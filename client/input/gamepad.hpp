// A gamepad's controls by their place, and what each kind of pad calls them.
#pragma once

#include <optional>
#include <string_view>

#include "client/match/camera.hpp"

namespace ironwake::client {

/// A place on the pad, named for what an Xbox pad has there. The last four are the D-pad.
enum class PadButton : std::uint8_t {
  a,
  b,
  x,
  y,
  left_shoulder,
  right_shoulder,
  back,
  start,
  left_trigger,
  right_trigger,
  up,
  down,
  left,
  right,
};

enum class PadAxis : std::uint8_t { left_x, left_y, right_x, right_y };

/// Whose names are printed on the pad. Most other makers use Xbox's.
enum class PadKind : std::uint8_t { xbox, playstation3, playstation4, playstation5, nintendo };

struct Gamepad {
  Vec2 left_stick;  ///< From -1 to 1, with y downwards; zero near the middle.
  Vec2 right_stick;
  Vec2 dpad;
  bool left_trigger = false;
  bool right_trigger = false;
  std::optional<PadButton> pressed;  ///< Never a trigger.
  bool in_hand = false;              ///< Whether it has been used since the keyboard and the mouse last were.
  PadKind kind = PadKind::xbox;

  /// What the button is called on this pad.
  [[nodiscard]] std::string_view name(PadButton button) const;
};

}  // namespace ironwake::client
