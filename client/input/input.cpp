#include "client/input/input.hpp"

namespace ironwake {

Vec2 key_push(const Input& input, const Bindings& keys) {
  const auto held = [&](Action action, Key arrow) {
    return static_cast<float>(input.held(keys.key(action)) || input.held(arrow));
  };
  return {held(Action::starboard, Key::Right) - held(Action::port, Key::Left),
          held(Action::astern, Key::Down) - held(Action::ahead, Key::Up)};
}

const Input& InputQueue::next_frame(float ui_scale) {
  input_.pressed = Key::Unknown;
  input_.clicked = input_.let_go = std::nullopt;
  input_.pad.pressed.reset();
  input_.mouse_moved = false;
  input_.wheel = 0;
  input_.typed.clear();
  input_.touched = !events_.empty();
  const auto held_before = input_.keys;
  for (bool full = false; !full && !events_.empty(); events_.pop_front()) {
    const sf::Event& event = events_.front();
    const Key key = event.type == sf::Event::KeyPressed ? event.key.code : Key::Unknown;
    // A frame must see a key up before it can see it pressed again.
    if (key != Key::Unknown && held_before[index(key)] && !input_.held(key)) break;
    full = apply(event);
  }
  input_.mouse = mouse_px_ / ui_scale;
  return input_;
}

bool InputQueue::apply(const sf::Event& event) {
  switch (event.type) {
    case sf::Event::KeyPressed: return set_key(event.key.code, true);
    case sf::Event::KeyReleased: return set_key(event.key.code, false);
    case sf::Event::MouseButtonPressed: return set_button(event.mouseButton, true);
    case sf::Event::MouseButtonReleased: return set_button(event.mouseButton, false);
    case sf::Event::JoystickButtonPressed:
      if (!focused_ || event.joystickButton.button > index(PadButton::start)) return false;
      input_.pad.pressed = static_cast<PadButton>(event.joystickButton.button);
      input_.pad.in_hand = true;
      return true;
    case sf::Event::JoystickMoved: return move_stick(event.joystickMove);
    case sf::Event::JoystickDisconnected: input_.pad = {}; break;
    case sf::Event::TextEntered: input_.typed += static_cast<char32_t>(event.text.unicode); break;
    case sf::Event::MouseWheelScrolled:
      if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel)
        input_.wheel += event.mouseWheelScroll.delta;
      break;
    case sf::Event::MouseMoved:
      mouse_px_ = Point(event.mouseMove.x, event.mouseMove.y);
      input_.mouse_inside = input_.mouse_moved = true;
      input_.pad.in_hand = false;
      break;
    case sf::Event::MouseLeft: input_.mouse_inside = false; break;
    case sf::Event::GainedFocus: focused_ = true; break;
    case sf::Event::LostFocus:
      // The releases will go to another window.
      focused_ = false;
      input_ = {};
      break;
    default: break;
  }
  return false;
}

bool InputQueue::set_key(Key key, bool down) {
  if (key == Key::Unknown || input_.held(key) == down) return false;
  input_.keys[index(key)] = down;
  if (down) input_.pressed = key;
  input_.pad.in_hand = false;
  return down;
}

bool InputQueue::set_button(const sf::Event::MouseButtonEvent& event, bool down) {
  mouse_px_ = Point(event.x, event.y);
  input_.mouse_inside = true;
  input_.pad.in_hand = false;
  input_.buttons[index(event.button)] = down;
  (down ? input_.clicked : input_.let_go) = event.button;
  return true;
}

bool InputQueue::move_stick(const sf::Event::JoystickMoveEvent& event) {
  constexpr float full_travel = 100;
  constexpr float dead_zone = 0.2F;
  if (!focused_) return false;
  const float travel = event.position / full_travel;
  const float value = std::copysign(std::max(0.0F, std::abs(travel) - dead_zone) / (1 - dead_zone), travel);
  Gamepad& pad = input_.pad;
  switch (event.axis) {
    case sf::Joystick::X: pad.left_stick.x = value; break;
    case sf::Joystick::Y: pad.left_stick.y = value; break;
    case sf::Joystick::U: pad.right_stick.x = value; break;
    case sf::Joystick::V: pad.right_stick.y = value; break;
    case sf::Joystick::Z: pad.left_trigger = value > 0; break;
    case sf::Joystick::R: pad.right_trigger = value > 0; break;
    case sf::Joystick::PovX: pad.dpad.x = value; break;
    case sf::Joystick::PovY:
      pad.dpad.y = value;
      if (value < 0) pad.pressed = PadButton::up;
      break;
  }
  // A trigger rests at one end of its travel.
  const bool trigger = event.axis == sf::Joystick::Z || event.axis == sf::Joystick::R;
  pad.in_hand |= trigger ? value > 0 : value != 0;
  return event.axis == sf::Joystick::PovX || event.axis == sf::Joystick::PovY;
}

}  // namespace ironwake
