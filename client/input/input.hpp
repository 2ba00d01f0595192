// The keyboard, mouse and gamepad, as they stand in one frame.
#pragma once

#include <bitset>
#include <deque>
#include <string>

#include "client/input/actions.hpp"
#include "client/input/events.hpp"

namespace ironwake::client {

struct Input {
  std::bitset<key_count> keys;
  std::bitset<mouse_button_count> buttons;
  Key pressed = Key::Unknown;
  std::optional<MouseButton> clicked;
  std::optional<MouseButton> let_go;
  Point mouse{0};
  bool mouse_inside = false;
  bool mouse_moved = false;
  float wheel = 0;
  std::string typed;    ///< UTF-8.
  bool pasted = false;  ///< Whether `typed` comes from the clipboard.
  KeyboardLayout layout;
  Gamepad pad;
  bool touched = false;  ///< Whether the player did anything in this frame.

  [[nodiscard]] bool held(Key key) const { return keys[index(key)]; }
  [[nodiscard]] bool held(MouseButton button) const { return buttons[index(button)]; }
  [[nodiscard]] bool shift() const { return held(Key::LShift) || held(Key::RShift); }
  [[nodiscard]] bool control() const { return held(Key::LControl) || held(Key::RControl); }

  /// Whether Ctrl and that letter were pressed. Unlike the game's keys, a shortcut goes by its letter.
  [[nodiscard]] bool shortcut(Key letter) const {
    return control() && pressed == layout.key_that_types(letter);
  }

  /// Whether the player asks to leave a page or a dialog.
  [[nodiscard]] bool backs_out() const { return pressed == Key::Escape || pad.pressed == PadButton::b; }
};

/// Which way the steering keys and the arrows are held: -1, 0 or 1 on each axis, like a stick.
Vec2 key_push(const Input& input, const Bindings& keys);

/// Deals a window's events out to frames, one click or key press to each, so that the quickest click is seen
/// by a frame, at the place where it was made.
class InputQueue {
 public:
  void push(InputEvent event) { events_.push_back(std::move(event)); }

  /// `ui_scale` is the number of pixels to a unit of the interface.
  const Input& next_frame(float ui_scale);

 private:
  // Each returns whether the event is the last that this frame can take.
  bool apply(const KeyEvent& event);
  bool apply(const TextEvent& event);
  bool apply(const MouseButtonEvent& event);
  bool apply(const MouseMoveEvent& event);
  bool apply(const WheelEvent& event);
  bool apply(const FocusEvent& event);
  bool apply(const PadButtonEvent& event);
  bool apply(const PadAxisEvent& event);
  bool apply(const PadChangeEvent& event);
  bool apply(const LayoutEvent& event);

  std::deque<InputEvent> events_;
  Input input_;
  Point mouse_px_{0};
  bool focused_ = true;
};

}  // namespace ironwake::client
