// What a platform reports of the keyboard, the mouse, the clipboard and gamepads.
#pragma once

#include <variant>

#include "client/input/gamepad.hpp"
#include "client/input/keys.hpp"

namespace ironwake::client {

enum class MouseButton : std::uint8_t { Left, Right, Middle };
inline constexpr std::size_t mouse_button_count = index(MouseButton::Middle) + 1;

struct KeyEvent {
  Key key = Key::Unknown;
  bool down = false;
};

struct TextEvent {
  std::string text;     ///< UTF-8.
  bool pasted = false;  ///< The clipboard's answer, which comes some frames after it was asked for.
};

struct MouseButtonEvent {
  MouseButton button = MouseButton::Left;
  bool down = false;
  Point at_px{0};
};

struct MouseMoveEvent {
  std::optional<Point> to_px;  ///< None when it has left the window.
};

struct WheelEvent {
  float notches = 0;  ///< Away from the player.
};

struct FocusEvent {
  bool gained = false;
};

struct PadButtonEvent {
  PadButton button = PadButton::a;
  bool down = false;
};

struct PadAxisEvent {
  PadAxis axis = PadAxis::left_x;
  float travel = 0;  ///< From -1 to 1, right or down.
};

/// Another pad has been taken up, or the one in use has been unplugged. Nothing is held any more.
struct PadChangeEvent {
  PadKind kind = PadKind::xbox;
};

struct LayoutEvent {
  KeyboardLayout layout;
};

using InputEvent = std::variant<KeyEvent, TextEvent, MouseButtonEvent, MouseMoveEvent, WheelEvent, FocusEvent,
                                PadButtonEvent, PadAxisEvent, PadChangeEvent, LayoutEvent>;

}  // namespace ironwake::client
