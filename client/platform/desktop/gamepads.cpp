#include "client/platform/desktop/gamepads.hpp"

#include <utility>

#include <SDL.h>
#include <fmt/core.h>

namespace ironwake::client {
namespace {

/// A trigger counts as pulled, and a stick as a sign that its pad is in hand, beyond this share of its
/// travel.
constexpr float firm_travel = 0.5F;

std::optional<PadButton> button_of(int button) {
  switch (button) {
    case SDL_CONTROLLER_BUTTON_A: return PadButton::a;
    case SDL_CONTROLLER_BUTTON_B: return PadButton::b;
    case SDL_CONTROLLER_BUTTON_X: return PadButton::x;
    case SDL_CONTROLLER_BUTTON_Y: return PadButton::y;
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: return PadButton::left_shoulder;
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return PadButton::right_shoulder;
    case SDL_CONTROLLER_BUTTON_BACK: return PadButton::back;
    case SDL_CONTROLLER_BUTTON_START: return PadButton::start;
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return PadButton::up;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return PadButton::down;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return PadButton::left;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return PadButton::right;
    default: return std::nullopt;
  }
}

PadKind kind_of(SDL_GameController* pad) {
  switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_PS3: return PadKind::playstation3;
    case SDL_CONTROLLER_TYPE_PS4: return PadKind::playstation4;
    case SDL_CONTROLLER_TYPE_PS5: return PadKind::playstation5;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return PadKind::nintendo;
    default: return PadKind::xbox;
  }
}

}  // namespace

Gamepads::Gamepads() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // SDL has no window here, so the InputQueue is what knows whether the game has the focus.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  // Otherwise a Nintendo pad's buttons would come by their letters, which are in other places.
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0)
    fmt::print(stderr, "ironwake: gamepads will not work: {}\n", SDL_GetError());
}

Gamepads::~Gamepads() { SDL_Quit(); }

void Gamepads::poll(InputQueue& queue) {
  for (SDL_Event event{}; SDL_PollEvent(&event) != 0;) {
    switch (event.type) {
      case SDL_JOYDEVICEADDED:
        if (SDL_GameControllerOpen(event.jdevice.which) != nullptr && !in_use_)
          take_up(SDL_JoystickGetDeviceInstanceID(event.jdevice.which), queue);
        break;
      case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
        if (in_use_ != event.cdevice.which) break;
        in_use_.reset();
        queue.push(PadChangeEvent{});
        break;
      case SDL_CONTROLLERBUTTONDOWN: take_up(event.cbutton.which, queue); [[fallthrough]];
      case SDL_CONTROLLERBUTTONUP:
        if (const auto button = button_of(event.cbutton.button); button && in_use_ == event.cbutton.which)
          queue.push(PadButtonEvent{*button, event.cbutton.state == SDL_PRESSED});
        break;
      case SDL_CONTROLLERAXISMOTION: {
        const float travel = std::max(-1.0F, static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX);
        if (std::abs(travel) > firm_travel) take_up(event.caxis.which, queue);
        if (in_use_ == event.caxis.which) move_axis(event.caxis.axis, travel, queue);
        break;
      }
      default: break;
    }
  }
}

void Gamepads::take_up(PadId pad, InputQueue& queue) {
  if (std::exchange(in_use_, pad) == pad) return;
  triggers_pulled_ = {};
  queue.push(PadChangeEvent{kind_of(SDL_GameControllerFromInstanceID(pad))});
}

void Gamepads::move_axis(int axis, float travel, InputQueue& queue) {
  const auto pull = [&](PadButton trigger, bool& pulled) {
    if (std::exchange(pulled, travel > firm_travel) != (travel > firm_travel))
      queue.push(PadButtonEvent{trigger, pulled});
  };
  switch (axis) {
    case SDL_CONTROLLER_AXIS_LEFTX: queue.push(PadAxisEvent{PadAxis::left_x, travel}); break;
    case SDL_CONTROLLER_AXIS_LEFTY: queue.push(PadAxisEvent{PadAxis::left_y, travel}); break;
    case SDL_CONTROLLER_AXIS_RIGHTX: queue.push(PadAxisEvent{PadAxis::right_x, travel}); break;
    case SDL_CONTROLLER_AXIS_RIGHTY: queue.push(PadAxisEvent{PadAxis::right_y, travel}); break;
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT: pull(PadButton::left_trigger, triggers_pulled_[0]); break;
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT: pull(PadButton::right_trigger, triggers_pulled_[1]); break;
    default: break;
  }
}

}  // namespace ironwake::client
