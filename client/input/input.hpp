// The keyboard, mouse and gamepad, as they stand in one frame.
#pragma once

#include <bitset>
#include <deque>
#include <string>

#include <SFML/Window/Event.hpp>

#include "client/input/actions.hpp"
#include "client/scene/camera.hpp"

namespace ironwake {

using MouseButton = sf::Mouse::Button;

/// Named as on an Xbox pad. `up` is the D-pad's.
enum class PadButton : std::uint8_t { a, b, x, y, left_shoulder, right_shoulder, back, start, up };

struct Gamepad {
  Vec2 left_stick;  ///< From -1 to 1, with y downwards; zero near the middle.
  Vec2 right_stick;
  Vec2 dpad;
  bool left_trigger = false;
  bool right_trigger = false;
  std::optional<PadButton> pressed;
  bool in_hand = false;  ///< Whether it has been used since the keyboard and the mouse last were.
};

struct Input {
  std::bitset<Key::KeyCount> keys;
  std::bitset<MouseButton::ButtonCount> buttons;
  Key pressed = Key::Unknown;
  std::optional<MouseButton> clicked;
  std::optional<MouseButton> let_go;
  Point mouse{0};
  bool mouse_inside = false;
  bool mouse_moved = false;
  float wheel = 0;
  std::u32string typed;
  Gamepad pad;
  bool touched = false;  ///< Whether the player did anything in this frame.

  [[nodiscard]] bool held(Key key) const { return keys[index(key)]; }
  [[nodiscard]] bool held(MouseButton button) const { return buttons[index(button)]; }
  [[nodiscard]] bool shift() const { return held(Key::LShift) || held(Key::RShift); }

  /// Whether the player asks to leave a page or a dialog.
  [[nodiscard]] bool backs_out() const { return pressed == Key::Escape || pad.pressed == PadButton::b; }
};

/// Which way the steering keys and the arrows are held: -1, 0 or 1 on each axis, like a stick.
Vec2 key_push(const Input& input, const Bindings& keys);

/// Deals a window's events out to frames, one click or key press to each, so that the quickest click is seen
/// by a frame, at the place where it was made.
class InputQueue {
 public:
  void push(const sf::Event& event) { events_.push_back(event); }

  /// `ui_scale` is the number of pixels to a unit of the interface.
  const Input& next_frame(float ui_scale);

 private:
  /// Returns whether the event is the last that this frame can take.
  bool apply(const sf::Event& event);
  bool set_key(Key key, bool down);
  bool set_button(const sf::Event::MouseButtonEvent& event, bool down);
  bool move_stick(const sf::Event::JoystickMoveEvent& event);

  std::deque<sf::Event> events_;
  Input input_;
  Point mouse_px_{0};
  bool focused_ = true;
};

}  // namespace ironwake
