#include "client/input/input.hpp"

namespace ironwake::client {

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
  input_.pasted = false;
  input_.touched = !events_.empty();
  const auto held_before = input_.keys;
  for (bool full = false; !full && !events_.empty(); events_.pop_front()) {
    const auto* stroke = std::get_if<KeyEvent>(&events_.front());
    const Key key = stroke != nullptr && stroke->down ? stroke->key : Key::Unknown;
    // A frame must see a key up before it can see it pressed again.
    if (key != Key::Unknown && held_before[index(key)] && !input_.held(key)) break;
    // A text field would take what was typed just before Ctrl as part of a shortcut.
    if ((key == Key::LControl || key == Key::RControl) && !input_.typed.empty()) break;
    full = std::visit([this](const auto& event) { return apply(event); }, events_.front());
  }
  input_.mouse = mouse_px_ / ui_scale;
  return input_;
}

bool InputQueue::apply(const KeyEvent& event) {
  if (event.key == Key::Unknown || input_.held(event.key) == event.down) return false;
  input_.keys[index(event.key)] = event.down;
  if (event.down) input_.pressed = event.key;
  input_.pad.in_hand = false;
  return event.down;
}

bool InputQueue::apply(const TextEvent& event) {
  input_.typed += event.text;
  input_.pasted = event.pasted;
  return event.pasted;
}

bool InputQueue::apply(const MouseButtonEvent& event) {
  mouse_px_ = event.at_px;
  input_.mouse_inside = true;
  input_.pad.in_hand = false;
  input_.buttons[index(event.button)] = event.down;
  (event.down ? input_.clicked : input_.let_go) = event.button;
  return true;
}

bool InputQueue::apply(const MouseMoveEvent& event) {
  input_.mouse_inside = event.to_px.has_value();
  if (!event.to_px) return false;
  mouse_px_ = *event.to_px;
  input_.mouse_moved = true;
  input_.pad.in_hand = false;
  return false;
}

bool InputQueue::apply(const WheelEvent& event) {
  input_.wheel += event.notches;
  return false;
}

bool InputQueue::apply(const FocusEvent& event) {
  focused_ = event.gained;
  // The releases will go to another window.
  if (!focused_) input_ = {.layout = input_.layout, .pad = {.kind = input_.pad.kind}};
  return false;
}

bool InputQueue::apply(const PadButtonEvent& event) {
  if (!focused_) return false;
  Gamepad& pad = input_.pad;
  const auto lean = [&](float& axis, float way) {
    if (event.down || axis == way) axis = event.down ? way : 0;
  };
  switch (event.button) {
    case PadButton::left_trigger: pad.left_trigger = event.down; break;
    case PadButton::right_trigger: pad.right_trigger = event.down; break;
    case PadButton::up: lean(pad.dpad.y, -1); break;
    case PadButton::down: lean(pad.dpad.y, 1); break;
    case PadButton::left: lean(pad.dpad.x, -1); break;
    case PadButton::right: lean(pad.dpad.x, 1); break;
    default: break;
  }
  const bool trigger = event.button == PadButton::left_trigger || event.button == PadButton::right_trigger;
  if (event.down && !trigger) pad.pressed = event.button;
  pad.in_hand |= event.down;
  // The menus must see the D-pad let go between two taps.
  return event.down || event.button >= PadButton::up;
}

bool InputQueue::apply(const PadAxisEvent& event) {
  constexpr float dead_zone = 0.2F;
  if (!focused_) return false;
  const float value =
      std::copysign(std::max(0.0F, std::abs(event.travel) - dead_zone) / (1 - dead_zone), event.travel);
  Gamepad& pad = input_.pad;
  switch (event.axis) {
    case PadAxis::left_x: pad.left_stick.x = value; break;
    case PadAxis::left_y: pad.left_stick.y = value; break;
    case PadAxis::right_x: pad.right_stick.x = value; break;
    case PadAxis::right_y: pad.right_stick.y = value; break;
  }
  pad.in_hand |= value != 0;
  return false;
}

bool InputQueue::apply(const PadChangeEvent& event) {
  input_.pad = {.kind = event.kind};
  return false;
}

bool InputQueue::apply(const LayoutEvent& event) {
  input_.layout = event.layout;
  return false;
}

}  // namespace ironwake::client
