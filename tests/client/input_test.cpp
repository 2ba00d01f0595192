// From key and mouse events to orders.
#include <gtest/gtest.h>

#include "tests/client/client_fixture.hpp"

namespace ironwake::client {
namespace {

constexpr Vec2 open_water = ClientFixture::middle + Vec2{-200, 0};

Order only_order(ClientFixture& test) {
  const std::vector<Order> orders = test.orders();
  EXPECT_EQ(orders.size(), 1);
  return orders.at(0);
}

TEST(Input, SeesEveryOneOfManyClicksBetweenTwoFramesWhereItWasMade) {
  InputQueue queue;
  for (const float x : {10.0F, 20.0F, 30.0F}) {
    for (const bool down : {true, false}) queue.push(MouseButtonEvent{MouseButton::Left, down, {x, 0}});
  }
  std::vector<float> clicks;
  for (int frame = 0; frame < 10; ++frame) {
    const Input& input = queue.next_frame(1);
    if (input.clicked && input.held(MouseButton::Left)) clicks.push_back(input.mouse.x);
  }
  EXPECT_EQ(clicks, (std::vector<float>{10, 20, 30}));
}

TEST(Input, ClicksFollowTheInterfacesScale) {
  InputQueue queue;
  queue.push(MouseButtonEvent{MouseButton::Left, true, {800, 600}});
  EXPECT_EQ(queue.next_frame(2).mouse, Point(400, 300));
}

TEST(Input, LosingFocusReleasesEverything) {
  InputQueue queue;
  queue.push(KeyEvent{Key::W, true});
  queue.push(MouseButtonEvent{MouseButton::Left, true, {1, 1}});
  queue.push(FocusEvent{false});
  queue.next_frame(1);
  EXPECT_TRUE(queue.next_frame(1).held(Key::W));
  const Input& input = queue.next_frame(1);
  EXPECT_TRUE(input.keys.none() && input.buttons.none());
}

TEST(Input, AHeldKeyIsPressedOnlyOnce) {
  InputQueue queue;
  for (const Key key : {Key::Space, Key::Space, Key::Unknown}) queue.push(KeyEvent{key, true});
  EXPECT_EQ(queue.next_frame(1).pressed, Key::Space);
  EXPECT_EQ(queue.next_frame(1).pressed, Key::Unknown);
}

TEST(Input, AShortcutGoesByItsLetterWhereverTheLayoutHasIt) {
  KeyboardLayout::Characters french{};
  french[index(Key::Q)] = {U'a', U'A'};
  french[index(Key::W)] = {U'z', U'Z'};
  InputQueue queue;
  queue.push(LayoutEvent{KeyboardLayout(french)});
  queue.push(FocusEvent{false});
  for (const Key key : {Key::LControl, Key::Z, Key::W}) queue.push(KeyEvent{key, true});
  queue.next_frame(1);
  EXPECT_FALSE(queue.next_frame(1).shortcut(Key::Z));
  EXPECT_TRUE(queue.next_frame(1).shortcut(Key::Z));
}

TEST(Bindings, EachActionHasAKeyOfItsOwn) {
  const Bindings keys;
  for (const ActionInfo& info : all_actions()) EXPECT_EQ(keys.action(keys.key(info.action)), info.action);
}

TEST(Bindings, TakingAKeyInUseSwapsTheTwo) {
  Bindings keys;
  keys.bind(Action::stop, Key::S);
  EXPECT_EQ(keys.key(Action::stop), Key::S);
  EXPECT_EQ(keys.key(Action::astern), Key::B);
}

TEST(Orders, ARightClickMovesToWaterAndAttacksAnEnemy) {
  ClientFixture test;
  test.click(open_water, MouseButton::Right);
  const Order move = only_order(test);
  EXPECT_EQ(move.verb, Verb::move);
  EXPECT_EQ(move.ships, whole_fleet);
  EXPECT_LT(distance(move.point, open_water), 2);

  test.hold(Key::LShift, true);
  test.click(test.ship(ClientFixture::enemy).position(), MouseButton::Right);
  const Order attack = only_order(test);
  EXPECT_EQ(attack.verb, Verb::attack);
  EXPECT_EQ(attack.target, ClientFixture::enemy);
  EXPECT_TRUE(attack.queued);
}

TEST(Orders, ABoxSelectsOwnShipsAndShiftAddsOne) {
  ClientFixture test;
  test.mouse(ClientFixture::middle + Vec2{-80, -160}, MouseButton::Left, true);
  test.mouse(ClientFixture::middle + Vec2{260, 40}, MouseButton::Left, false);
  EXPECT_EQ(test.battle_input.orders().selection(), Slots{0b011});
  test.hold(Key::LShift, true);
  test.tap(Key::Num3);
  EXPECT_EQ(test.battle_input.orders().selection(), whole_fleet);
}

TEST(Orders, AKeyWaitsForAClickAndARightClickCancelsIt) {
  ClientFixture test;
  for (const auto& [key, verb] : {std::pair{Key::F, Verb::attack_move},
                                  {Key::R, Verb::patrol},
                                  {Key::T, Verb::orbit},
                                  {Key::V, Verb::evade}}) {
    test.tap(key);
    test.click(open_water, MouseButton::Right);
    EXPECT_TRUE(test.orders().empty());
    test.tap(key);
    test.click(open_water, MouseButton::Left);
    EXPECT_EQ(only_order(test).verb, verb);
  }
}

TEST(Orders, ShipsFollowTheCursorUntilTheirNextOrder) {
  ClientFixture test;
  // A camera that follows the ships would move the sea under the cursor.
  test.battle_input.look_at(ClientFixture::middle);
  test.play(ticks(1));
  test.tap(Key::G);
  test.click(open_water, MouseButton::Left);
  test.orders();
  test.hover(open_water + Vec2{0, 80});
  test.play(ticks(1));
  EXPECT_LT(distance(only_order(test).point, open_water + Vec2{0, 80}), 5);
  test.tap(Key::B);
  test.hover(open_water);
  test.play(ticks(1));
  EXPECT_EQ(only_order(test).verb, Verb::stop);
}

TEST(Orders, ASunkShipGetsNone) {
  ClientFixture test;
  test.own(0).presence = Presence::sinking;
  test.play();
  test.tap(Key::H);
  EXPECT_EQ(only_order(test), (Order{.verb = Verb::hold_fire, .ships = {0b110}}));
}

TEST(Orders, AnAbilityKeyWorksTheLeadShip) {
  ClientFixture test;
  test.tap(Key::Z);
  const Order order = only_order(test);
  EXPECT_EQ(order.verb, Verb::use);
  EXPECT_EQ(test.match.rules()[test.own(0).ship_class].batteries[order.battery].weapon, test.weapon("smoke"));
}

TEST(Helm, TheThrottleStaysWhereItIsLeftAndRestsAtStop) {
  ClientFixture test;
  test.tap(Key::Space);
  EXPECT_EQ(only_order(test).verb, Verb::helm);
  test.tap(Key::W);
  test.tap(Key::W);
  test.play(5);
  EXPECT_EQ(test.match.helm->helm().controls.throttle, 0.5F);
  test.hold(Key::S, true);
  test.play(ticks(1.5F));
  EXPECT_EQ(test.match.helm->helm().controls.throttle, 0);
}

TEST(Helm, AClickShorterThanATickStillFires) {
  for (int frames = 0; frames < 3; ++frames) {
    ClientFixture test;
    test.tap(Key::Space);
    for (int frame = 0; frame < frames; ++frame) test.hover(open_water);
    test.click(open_water, MouseButton::Left);
    test.play(3);
    const std::vector<Steering>& sent = test.match.steering;
    EXPECT_TRUE(std::ranges::any_of(sent, [](const Steering& input) { return input.helm.triggers.has(0); }));
    EXPECT_TRUE(sent.back().helm.triggers.empty());
  }
}

TEST(Helm, MovesToAnotherShipAndIsLeftWhenThatSinks) {
  ClientFixture test;
  test.tap(Key::Space);
  test.tap(Key::Num3);
  EXPECT_EQ(test.orders().at(1), (Order{.verb = Verb::stop, .ships = Slots::only(0)}));
  EXPECT_EQ(test.battle_input.orders().helm_slot(), 2);
  test.own(2).presence = Presence::sinking;
  test.play();
  EXPECT_FALSE(test.match.helm);
}

TEST(Helm, TheLeadMarkerLiesAheadOfAMovingEnemy) {
  ClientFixture test;
  test.ship(ClientFixture::enemy).motion = {ClientFixture::middle + Vec2{200, -100}, quarter_turn, 20};
  test.tap(Key::Space);
  test.play(10);
  const Lead lead = lead_markers(test.match).at(0);
  EXPECT_GT(lead.point.y, lead.target.y + 10);
  EXPECT_TRUE(lead.in_range);
}

TEST(Helm, AGamepadSteersAimsAndFires) {
  ClientFixture test;
  InputQueue queue;
  queue.push(PadButtonEvent{PadButton::y, true});
  for (const PadAxis axis : {PadAxis::left_x, PadAxis::left_y, PadAxis::right_y})
    queue.push(PadAxisEvent{axis, -1});
  queue.push(PadAxisEvent{PadAxis::right_x, 0.09F});
  queue.push(PadButtonEvent{PadButton::right_trigger, true});
  for (int frame = 0; frame < 2; ++frame)
    test.battle_input.handle(queue.next_frame(1), Bindings(), {}, frame_s);
  const Order& helm = test.match.helm.value().helm();
  EXPECT_EQ(helm.controls, (Controls{HelmInput::notch, -1}));
  EXPECT_LT(separation(bearing(helm.point - test.own(0).position()), Camera::north), 0.01F);
  EXPECT_EQ(helm.triggers, Slots::only(0));
}

}  // namespace
}  // namespace ironwake::client
