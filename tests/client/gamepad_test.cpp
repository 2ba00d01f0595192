// Gamepads of several makes, as SDL's virtual joysticks with the button numbers that Linux gives the real
// ones.
#include <SDL.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "client/platform/desktop/gamepads.hpp"

namespace ironwake::client {
namespace {

struct Model {
  const char* guid;  ///< Of the real pad, in SDL's own table of mappings.
  int top_face_button;
  int start_button;
  std::string_view top_face_name;
  std::string_view trigger_name;
};

constexpr Model xbox_360{"030000005e0400008e02000014010000", 3, 7, "Y", "RT"};
constexpr Model dualshock_4{"030000004c050000cc09000011810000", 2, 9, "Triangle", "R2"};
constexpr int right_stick_y_axis = 4;
constexpr int right_trigger_axis = 5;

/// It is plugged in for as long as it lives.
class VirtualPad {
 public:
  explicit VirtualPad(const Model& model) {
    const SDL_JoystickGUID real = SDL_JoystickGetGUIDFromString(model.guid);
    SDL_VirtualJoystickDesc wanted{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                   .naxes = 6,
                                   .nbuttons = 13,
                                   .nhats = 1,
                                   .name = model.guid};
    SDL_GetJoystickGUIDInfo(real, &wanted.vendor_id, &wanted.product_id, nullptr, nullptr);
    joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&wanted));

    // A virtual pad has a GUID of its own, so it is given the real one's mapping.
    const std::unique_ptr<char, decltype(&SDL_free)> mapping(SDL_GameControllerMappingForGUID(real),
                                                             SDL_free);
    if (joystick == nullptr || !mapping) throw std::runtime_error(SDL_GetError());
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), guid.data(), guid.size());
    SDL_GameControllerAddMapping(fmt::format("{}{}", guid.data(), std::strchr(mapping.get(), ',')).c_str());
    for (const int trigger : {2, right_trigger_axis})
      SDL_JoystickSetVirtualAxis(joystick, trigger, SDL_JOYSTICK_AXIS_MIN);
  }

  ~VirtualPad() {
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
      if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick))
        SDL_JoystickDetachVirtual(device);
    }
    SDL_JoystickClose(joystick);
  }

  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;

  SDL_Joystick* joystick = nullptr;
};

class Pads : public testing::Test {
 protected:
  /// The pad once every waiting event has been dealt out, with the last button that was pressed.
  Gamepad settle() {
    Gamepad pad;
    for (bool more = true; more;) {
      pads_.poll(queue_);
      const Input& input = queue_.next_frame(1);
      const std::optional<PadButton> pressed = input.pad.pressed ? input.pad.pressed : pad.pressed;
      pad = input.pad;
      pad.pressed = pressed;
      more = input.touched;
    }
    return pad;
  }

  Gamepad press(const VirtualPad& pad, int button) {
    SDL_JoystickSetVirtualButton(pad.joystick, button, SDL_PRESSED);
    return settle();
  }

  Gamepad push(const VirtualPad& pad, int axis) {
    SDL_JoystickSetVirtualAxis(pad.joystick, axis, SDL_JOYSTICK_AXIS_MAX);
    return settle();
  }

 private:
  Gamepads pads_;
  InputQueue queue_;
};

TEST_F(Pads, EachMakeHasItsButtonsInTheSamePlacesUnderItsOwnNames) {
  for (const Model& model : {xbox_360, dualshock_4}) {
    const VirtualPad pad(model);
    EXPECT_FALSE(settle().in_hand);
    const Gamepad pressed = press(pad, model.top_face_button);
    EXPECT_EQ(pressed.pressed, PadButton::y);
    EXPECT_TRUE(pressed.in_hand);
    EXPECT_EQ(pressed.name(PadButton::y), model.top_face_name);
    EXPECT_EQ(pressed.name(PadButton::right_trigger), model.trigger_name);
    EXPECT_EQ(press(pad, model.start_button).pressed, PadButton::start);
    EXPECT_EQ(push(pad, right_stick_y_axis).right_stick, (Vec2{0, 1}));
    SDL_JoystickSetVirtualHat(pad.joystick, 0, SDL_HAT_UP);
    EXPECT_EQ(settle().dpad, (Vec2{0, -1}));
  }
}

TEST_F(Pads, APlayStationPadsTriggerFiresAndDoesNotOpenTheMenu) {
  const VirtualPad pad(dualshock_4);
  settle();
  // The trigger is also a button, with the number that Start has on an Xbox pad.
  EXPECT_EQ(press(pad, xbox_360.start_button).pressed, std::nullopt);
  const Gamepad pulled = push(pad, right_trigger_axis);
  EXPECT_TRUE(pulled.right_trigger);
  EXPECT_EQ(pulled.pressed, std::nullopt);
}

TEST_F(Pads, ThePadLastUsedCountsAndUnpluggingItLetsGoOfEverything) {
  const VirtualPad first(xbox_360);
  std::optional<VirtualPad> second(dualshock_4);
  EXPECT_EQ(settle().kind, PadKind::xbox);
  EXPECT_EQ(push(*second, right_trigger_axis).kind, PadKind::playstation4);
  SDL_JoystickSetVirtualAxis(first.joystick, 0, SDL_JOYSTICK_AXIS_MAX / 3);
  EXPECT_EQ(settle().left_stick, Vec2{}) << "a worn stick on the table steers the ship";
  ASSERT_TRUE(settle().right_trigger);
  second.reset();
  EXPECT_FALSE(settle().right_trigger);
  EXPECT_EQ(press(first, xbox_360.start_button).pressed, PadButton::start);
}

}  // namespace
}  // namespace ironwake::client
