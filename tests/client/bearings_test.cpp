// What keeps a player from getting lost: dialogue that can be obeyed, signposts, and a camera that keeps up.
#include <glm/glm.hpp>
#include <gtest/gtest.h>

#include "client/match/dangers.hpp"
#include "client/ui/widgets/theme.hpp"
#include "tests/client/client_fixture.hpp"

namespace ironwake::client {
namespace {

constexpr Vec2 clear_water = ClientFixture::middle + Vec2{-200, 0};
constexpr Vec2 harbour{300, 1024};

/// Leaves a lone player at the first of two lines, with time to have read it.
void interrupt(ClientFixture& test) {
  test.match.roster.can_pause = true;
  test.match.receive(
      Dialogue{{{"Mate", Portrait::officer, "Listen."}, {"Mate", Portrait::officer, "Do it."}}});
  test.match.conversation.advance(1, false);
}

void read_on(ClientFixture& test) {
  test.match.conversation.skip();
  test.match.conversation.advance(1, false);
}

TEST(Conversation, AnOrderOnItsLastLineEndsItAndIsCarriedOut) {
  ClientFixture test;
  interrupt(test);
  read_on(test);
  test.click(clear_water, MouseButton::Right);
  EXPECT_FALSE(test.match.listening());
  EXPECT_EQ(test.orders().at(0).verb, Verb::move);
}

TEST(Conversation, TheHelmIsNeverTakenBehindIt) {
  ClientFixture test;
  interrupt(test);
  test.tap(Key::Space);
  EXPECT_FALSE(test.match.helm);
  read_on(test);
  test.tap(Key::Num3);
  EXPECT_TRUE(test.match.listening());
  test.tap(Key::Space);
  EXPECT_FALSE(test.match.listening());
  EXPECT_EQ(test.battle_input.orders().helm_slot(), 2);
}

TEST(Conversation, ItsPauseIsNeverTakenForThePlayers) {
  ClientFixture test;
  ClientMatch& match = test.match;
  match.roster.can_pause = true;
  match.pause_for_reading(true);
  match.roster.paused = true;
  match.pause_for_reading(false);
  EXPECT_FALSE(match.paused_by_player()) << "the server has yet to answer";
  match.roster.paused = false;
  match.pause_for_reading(false);
  match.roster.paused = true;
  EXPECT_TRUE(match.paused_by_player());
}

TEST(Signposts, StandForWhatTheyPointTo) {
  ClientFixture test;
  test.battle_input.set_signposts(
      {{test.battle_input.lens().project(clear_water), {ClientFixture::town, std::nullopt, SiteId{0}}}});
  test.click(clear_water, MouseButton::Right);
  const Order order = test.orders().at(0);
  EXPECT_TRUE(order.verb == Verb::orbit && order.site == SiteId{0});
  test.click(clear_water, MouseButton::Left);
  test.play(ticks(1));
  EXPECT_LT(distance(test.battle_input.camera().focus(), ClientFixture::town), 5);
}

TEST(Following, AShipThatReturnsDoesNotTakeTheCameraFromTheOthers) {
  ClientFixture test;
  test.own(0).motion.position = harbour;
  test.play(ticks(3));
  EXPECT_LT(distance(test.battle_input.camera().focus(), ClientFixture::middle), 200);
}

TEST(Following, OutlastsAKeyThatChoosesShipsInSightButNotOneForAShipFarOff) {
  ClientFixture test;
  test.own(2).motion.position = harbour;
  test.play(ticks(1));
  for (const Key key : {Key::Num1, Key::Num4}) test.tap(key);
  EXPECT_TRUE(test.battle_input.following());
  test.tap(Key::Num3);
  EXPECT_FALSE(test.battle_input.following());
}

TEST(Following, GoesFromAWreckToTheShipsThatAreLeft) {
  ClientFixture test;
  test.tap(Key::Space);
  test.own(0).presence = Presence::absent;
  test.own(1).motion.position = test.own(2).motion.position = harbour;
  test.play(ticks(2));
  EXPECT_GT(distance(test.battle_input.camera().focus(), harbour), 500) << "the wreck is shown first";
  test.play(ticks(4));
  EXPECT_EQ(test.battle_input.orders().selection(), Slots{0b110});
  EXPECT_LT(distance(test.battle_input.camera().focus(), harbour), 100);
}

TEST(Following, WithNoShipLeftItShowsTheFightingUntilOneReturns) {
  constexpr Vec2 far_off{1700, 300};
  ClientFixture test;
  for (const std::size_t slot : slots_in(whole_fleet)) test.own(slot).presence = Presence::absent;
  test.ship(ClientFixture::enemy).motion.position = far_off;
  test.play(ticks(6));
  EXPECT_LT(distance(test.battle_input.camera().focus(), far_off), 100);
  test.own(1).presence = Presence::afloat;
  test.own(1).motion.position = harbour;
  test.play(ticks(2));
  EXPECT_LT(distance(test.battle_input.camera().focus(), harbour), 100);
}

TEST(Hits, AreMarkedOnTheShipThatTookThemAndFade) {
  ClientFixture test;
  test.snapshot.fleet[1].last_hit = test.snapshot.view.tick;
  test.play();
  EXPECT_GT(sting(test.match, 1), 0.9F);
  EXPECT_EQ(sting(test.match, 0), 0);
  test.play(ticks(2));
  EXPECT_EQ(sting(test.match, 1), 0);
}

TEST(Recaps, ShipsSunkTogetherAreEachExplainedInTurn) {
  ClientFixture test;
  for (const std::size_t slot : {2U, 1U}) test.match.receive(Recap{test.own(slot).id});
  test.play(ticks(5));
  EXPECT_EQ(test.match.recaps.at(0).news.ship, test.own(2).id);
  test.play(ticks(10));
  EXPECT_EQ(test.match.recaps.at(0).news.ship, test.own(1).id);
}

TEST(Orders, ToGoOrToStopAreAlsoGivenToASunkShipThatIsSelected) {
  ClientFixture test;
  test.own(2).presence = Presence::absent;
  test.play();
  test.battle_input.orders().order({clear_water}, false);
  EXPECT_EQ(test.orders().at(0).ships, whole_fleet);
  test.tap(Key::B);
  EXPECT_EQ(test.orders().at(0).ships, whole_fleet);
}

TEST(Bulletins, AFullShipSaysSoOnceAndUntilItHasLandedItsPeople) {
  ClientFixture test;
  const auto told = [&] {
    test.play();
    return std::ranges::count(test.match.inbox.bulletins(), Topic::full, &Bulletin::topic);
  };
  int& aboard = test.snapshot.fleet[0].passengers;
  aboard = test.match.rules()[test.own(0).ship_class].passengers - 1;
  EXPECT_EQ(told(), 0);
  ++aboard;
  EXPECT_EQ(told(), 1);
  aboard = 0;
  EXPECT_EQ(told(), 0);
}

TEST(Bulletins, AForceNearTheBaseIsUrgentBeforeItFires) {
  ClientFixture test;
  const auto told = [&](std::size_t slot) {
    const UnitId id = ship_of(SeatId{1}, slot);
    test.ship(id) = test.own(1);
    test.ship(id).id = id;
    test.ship(id).motion.position = harbour + Vec2{500, 0};
    test.play();
    return test.match.inbox.bulletins().at(0).topic == Topic::siege;
  };
  EXPECT_FALSE(told(0));
  EXPECT_TRUE(told(1));
}

TEST(Bulletins, TheWearIsToldOnceAsItPassesFour) {
  ClientFixture test;
  while (base_wear(test.match.rules(), test.snapshot.view.tick + ticks(5)) < 4) ++test.snapshot.view.tick;
  test.play(ticks(4));
  EXPECT_EQ(test.match.inbox.calls(), 0);
  test.play(ticks(10));
  EXPECT_EQ(test.match.inbox.calls(), 1);
  EXPECT_EQ(test.match.inbox.bulletins().at(0).topic, Topic::wear);
}

TEST(Palettes, KeepTheTwoSidesApartForTheEyesThatTheyAreFor) {
  // Rows that turn linear red, green and blue into what is seen without one kind of cone.
  const glm::mat3 no_red{0.15F, 1.05F, -0.2F, 0.11F, 0.79F, 0.1F, 0, -0.05F, 1.05F};
  const glm::mat3 no_green{0.37F, 0.86F, -0.23F, 0.28F, 0.67F, 0.05F, -0.01F, 0.04F, 0.97F};
  const glm::mat3 no_blue{1.26F, -0.08F, -0.18F, -0.08F, 0.93F, 0.15F, 0, 0.69F, 0.31F};
  for (const auto& [vision, eye] : {std::pair{Vision::standard, no_green},
                                    {Vision::red_green, no_red},
                                    {Vision::red_green, no_green},
                                    {Vision::blue_yellow, no_blue}}) {
    const PerFaction<glm::vec3> colours = ui::team_colours(vision);
    const glm::vec3 blue = glm::pow(colours[index(Team::blue)], glm::vec3(2.2F)) * eye;
    const glm::vec3 red = glm::pow(colours[index(Team::red)], glm::vec3(2.2F)) * eye;
    EXPECT_GT(glm::distance(blue, red), 0.5F) << vision_names[index(vision)];
  }
}

TEST(WarpChart, KnowsWhichQuadrantsHaveABeacon) {
  constexpr Quadrant mid_sea{4, 1};
  ClientFixture test;
  EXPECT_FALSE(is_blind(test.match, quadrant_at(test.match.map(), harbour)));
  EXPECT_TRUE(is_blind(test.match, mid_sea));
}

TEST(Commands, ARightClickFollowsAFriendAndOnlySailsToARazedSettlement) {
  ClientFixture test;
  test.snapshot.view.sites[0].razed = true;
  test.play();
  test.tap(Key::Num1);
  test.battle_input.orders().order({ClientFixture::middle, test.own(1).id}, false);
  test.battle_input.orders().order({ClientFixture::town, std::nullopt, SiteId{0}}, false);
  const std::vector<Order> orders = test.orders();
  EXPECT_TRUE(orders.at(0).verb == Verb::follow && orders.at(0).target == test.own(1).id);
  EXPECT_EQ(orders.at(1).verb, Verb::move);
}

TEST(Commands, HoldFireIsAToggle) {
  ClientFixture test;
  for (const bool holding : {false, true}) {
    for (ShipStatus& status : test.snapshot.fleet) status.holding_fire = holding;
    test.play();
    test.tap(Bindings().key(Action::hold_fire));
    EXPECT_EQ(test.orders().at(0).verb, holding ? Verb::fire_at_will : Verb::hold_fire);
  }
}

TEST(Commands, AQueuedOrderWaitsForAnotherClick) {
  ClientFixture test;
  OrderController& orders = test.battle_input.orders();
  orders.perform(Action::attack_move, false);
  orders.confirm({clear_water}, true);
  orders.confirm({harbour}, false);
  EXPECT_EQ(test.orders().size(), 2);
  EXPECT_FALSE(orders.intent());
}

TEST(Commands, AnErrandSparesTheShipAtTheHelm) {
  ClientFixture test;
  test.battle_input.perform(Action::helm, false);
  test.battle_input.orders().send_nearest({test.own(0).position()});
  EXPECT_EQ(test.orders().back().ships, Slots::only(1));
}

TEST(Commands, AHelmThatTheServerNeverConfirmsIsLeft) {
  ClientFixture test;
  test.battle_input.perform(Action::helm, false);
  test.play(ticks(2));
  EXPECT_TRUE(test.match.helm);
  test.play(ticks(2));
  EXPECT_FALSE(test.match.helm);
}

TEST(Commands, AShipThatReturnsDoesNotTakeTheFleetBackFromTheBotOfAnAbsentPlayer) {
  ClientFixture test;
  test.own(2).presence = Presence::absent;
  test.play();
  test.battle_input.orders().order({clear_water}, false);
  test.orders();
  test.match.roster.commanders[index(ClientFixture::seat)].away = true;
  test.own(2).presence = Presence::afloat;
  test.play(3);
  EXPECT_TRUE(test.orders().empty());
}

TEST(Commands, AGamepadsAimJumpsToALeadMarkerNearIt) {
  ClientFixture test;
  test.battle_input.perform(Action::helm, false);
  Input input;
  input.pad.right_stick = {0.7F, 0.1F};
  test.battle_input.handle(input, Bindings(), {}, frame_s);
  EXPECT_LT(distance(test.match.helm->helm().point, test.ship(ClientFixture::enemy).position()), 1);
}

TEST(Panning, AMiddleDragTakesTheSeaWithIt) {
  ClientFixture test;
  const Vec2 before = test.battle_input.camera().focus();
  test.mouse(clear_water, MouseButton::Middle, true);
  test.hover(clear_water + Vec2{100, 0});
  EXPECT_NEAR(test.battle_input.camera().focus().x, before.x - 100, 5);
}

TEST(Panning, TheScreensEdgeScrollsOnlyWhenAllowed) {
  for (const bool allowed : {false, true}) {
    ClientFixture test;
    Input input;
    input.mouse = {0, test_screen.y / 2};
    input.mouse_inside = true;
    test.battle_input.handle(input, Bindings(), {.edge_scroll = allowed}, 0.5F);
    EXPECT_EQ(test.battle_input.camera().focus().x < ClientFixture::middle.x - 200, allowed);
  }
}

TEST(Panning, ABlastShakesTheCameraOnlyAsMuchAsThePlayerAllows) {
  for (const float shake : {0.0F, 1.0F}) {
    ClientFixture test;
    test.match.scene.effects = {{EffectKind::destroyed, in_world(ClientFixture::middle)}};
    test.battle_input.frame_scene(test_screen, shake);
    EXPECT_EQ(test.match.scene.viewpoint.focus == test.battle_input.camera().focus(), shake == 0);
  }
}

}  // namespace
}  // namespace ironwake::client
