// Settlements, warp, dialogue and the inbox, as the player meets them.
#include <gtest/gtest.h>

#include "client/ui/widgets/rich_text.hpp"
#include "tests/client/client_fixture.hpp"

namespace ironwake::client {
namespace {

constexpr SiteId town{0};
constexpr Vec2 west{100, 100};
constexpr Vec2 enemy_waters{1900, 1024};

Dialogue two_lines() {
  return {{{"Admiral", Portrait::admiral, "One."}, {"Admiral", Portrait::admiral, "Two."}}};
}

/// Plays the server's part in pausing, and returns what was asked of it.
std::vector<bool> pauses_while_listening(ClientMatch& match) {
  std::vector<bool> asked;
  for (int frame = 0; frame < 4; ++frame) {
    match.pause_for_reading(match.listening());
    for (const Request& request : match.requests)
      asked.push_back(match.roster.paused = std::get<Pause>(request).paused);
    match.requests.clear();
    match.conversation.advance(1, false);
    match.conversation.skip();
  }
  return asked;
}

TEST(Conversation, PausesALonePlayerAndLeavesTheGameAsItFoundIt) {
  ClientFixture test;
  test.match.roster.can_pause = true;
  test.match.receive(two_lines());
  EXPECT_EQ(pauses_while_listening(test.match), (std::vector{true, false}));

  test.match.roster.paused = true;
  test.match.receive(two_lines());
  EXPECT_TRUE(pauses_while_listening(test.match).empty());
}

TEST(Conversation, WithOthersItLeavesTheControlsAloneAndGoesOnByItself) {
  ClientFixture test;
  Conversation& talk = test.match.conversation;
  test.match.receive(two_lines());
  test.match.pause_for_reading(test.match.listening());
  EXPECT_TRUE(test.match.requests.empty());
  test.click(ClientFixture::middle + Vec2{-200, 0}, MouseButton::Right);
  EXPECT_EQ(test.orders().size(), 1);
  EXPECT_TRUE(talk.has_more());
  talk.advance(10, true);
  EXPECT_EQ(talk.line()->text, "Two.");
  talk.advance(10, true);
  EXPECT_EQ(talk.line(), nullptr);
}

TEST(Conversation, AClickMeantForTheBattleSkipsNothing) {
  Conversation talk;
  talk.hear(two_lines());
  talk.skip();
  EXPECT_EQ(talk.line()->text, "One.");
}

TEST(RichText, NamesTheKeyThatIsBoundAndLeavesOtherBracesAlone) {
  Bindings keys;
  keys.bind(Action::scan, Key::K);
  EXPECT_EQ(ui::words_of(" Press {Scan}, {no} {", keys),
            (std::vector<ui::Word>{{"Press"}, {"K", true}, {",", false, true}, {"{no}"}, {"{"}}));
}

TEST(Bulletins, AnEnemyInSightIsReportedOnceAndThenGoesStale) {
  ClientFixture test;
  ASSERT_EQ(test.match.inbox.bulletins().size(), 1);
  EXPECT_EQ(test.match.inbox.bulletins()[0].topic, Topic::contact);
  test.play(ticks(40));
  EXPECT_TRUE(test.match.inbox.bulletins().empty());
}

TEST(Bulletins, ADistressCallComesFirstSoundsOnceAndEndsWithTheAttack) {
  ClientFixture test;
  const PlayerInbox& inbox = test.match.inbox;
  test.snapshot.view.sites[0].in_distress = true;
  for (int call = 0; call < 2; ++call) test.match.receive(Report{News::distress, std::nullopt, town});
  test.match.receive(Report{News::won, Team::blue, town});
  EXPECT_EQ(inbox.bulletins()[0].topic, Topic::distress);
  EXPECT_EQ(inbox.calls(), 1);
  test.play(ticks(30));
  EXPECT_EQ(inbox.bulletins().size(), 1);
  test.snapshot.view.sites[0].in_distress = false;
  test.play();
  EXPECT_TRUE(inbox.bulletins().empty());
}

TEST(Bulletins, AnEnemyAboutToArriveIsUrgent) {
  ClientFixture test;
  test.ship(ship_of(SeatId{1}, 1)) = {ship_of(SeatId{1}, 1), Presence::arriving, test.own(1).ship_class};
  test.play(5);
  EXPECT_EQ(test.match.inbox.bulletins()[0].topic, Topic::arrival);
  EXPECT_EQ(test.match.inbox.calls(), 1);
}

TEST(Bulletins, LandingsThatComeTogetherAreAddedUp) {
  ClientFixture test;
  for (const std::size_t slot : {0U, 1U})
    test.match.receive(Report{.news = News::landed, .ship = test.own(slot).id, .number = 20, .seconds = 18});
  EXPECT_EQ(test.match.inbox.bulletins().front().title, "40 people landed");
  EXPECT_EQ(std::ranges::count(test.match.inbox.bulletins(), Topic::landing, &Bulletin::topic), 1);
}

TEST(TownOrders, ARightClickOrbits) {
  ClientFixture test;
  test.battle_input.orders().order({ClientFixture::town, std::nullopt, town}, false);
  test.play();
  const std::vector<Order> orders = test.orders();
  ASSERT_EQ(orders.size(), 1);
  EXPECT_TRUE(orders[0].verb == Verb::orbit && orders[0].site == town);
}

TEST(TownOrders, TheScanKeyAsksEvenFromTooFar) {
  ClientFixture test;
  test.tap(Bindings().key(Action::scan));
  EXPECT_EQ(test.orders().at(0).site, town);
}

TEST(TownOrders, TheScanKeyPassesOverAKnownSettlementThatIsFarOff) {
  ClientFixture test;
  test.snapshot.view.sites[0].scanned = true;
  test.play();
  test.tap(Bindings().key(Action::scan));
  EXPECT_EQ(test.battle_input.orders().site(), std::nullopt);
  test.own(1).motion.position = ClientFixture::town + Vec2{200, 0};
  test.play();
  test.tap(Bindings().key(Action::scan));
  EXPECT_EQ(test.battle_input.orders().site(), town);
}

TEST(TownOrders, ADistressCallIsAnsweredByTheNearestShipThatHasRoom) {
  ClientFixture test;
  test.snapshot.view.sites[0].in_distress = true;
  test.snapshot.fleet[2].passengers = test.match.rules()[test.own(2).ship_class].passengers;
  test.play();
  test.battle_input.orders().send_nearest({ClientFixture::town, std::nullopt, town});
  EXPECT_EQ(test.orders().at(0).ships, Slots::only(1));
}

TEST(TownOrders, AShipThatWarpsToACallIsToldToOrbitAfterwards) {
  ClientFixture test;
  test.battle_input.warp(plan_warp(test.match, Slots::only(2), ClientFixture::town, 1),
                         Mark{ClientFixture::town, std::nullopt, town});
  const std::vector<Order> orders = test.orders();
  ASSERT_EQ(orders.size(), 2);
  EXPECT_EQ(orders[0].verb, Verb::warp);
  EXPECT_TRUE(orders[1].verb == Verb::orbit && orders[1].queued && orders[1].site == town &&
              orders[1].ships == Slots::only(2));
}

TEST(WarpChart, OffersTheFastestSpeedThatEveryShipCanAfford) {
  ClientFixture test;
  for (ShipStatus& status : test.snapshot.fleet) status.energy = 70;
  test.snapshot.fleet[1].energy = 13;
  test.play();
  const WarpPlan plan = plan_warp(test.match, whole_fleet, west, 9);
  EXPECT_EQ(plan.obstacle, WarpObstacle::too_little_energy);
  EXPECT_EQ(std::tuple(plan.distance, plan.energy, plan.days, plan.fastest), std::tuple(4, 36, 5, 3));
  EXPECT_EQ(plan_warp(test.match, whole_fleet, west, 3).obstacle, WarpObstacle::none);
}

TEST(WarpChart, SaysWhyShipsCannotGoAndLeavesAColdDriveBehind) {
  ClientFixture test;
  test.snapshot.fleet[0].warp.ready = ticks(60);
  test.play();
  EXPECT_EQ(plan_warp(test.match, whole_fleet, enemy_waters, 1).obstacle, WarpObstacle::jammed);
  EXPECT_EQ(plan_warp(test.match, Slots::only(1), ClientFixture::middle, 1).obstacle,
            WarpObstacle::already_there);
  EXPECT_EQ(plan_warp(test.match, Slots::only(0), west, 1).obstacle, WarpObstacle::drive_not_ready);
  EXPECT_EQ(plan_warp(test.match, whole_fleet, west, 1).ships, Slots{0b110});
}

TEST(WarpTrip, TheSkyFollowsTheShipAndTheOthersAreOneKeyAway) {
  ClientFixture test;
  const Sky& sky = test.match.scene.sky;
  const ClassId cruiser = test.own(2).ship_class;
  test.battle_input.warp(plan_warp(test.match, Slots::only(2), west, 1));
  const Tick now = test.snapshot.view.tick;
  test.snapshot.fleet[2].warp = {WarpPhase::in_transit, {4, 4}, {0, 0}, now, now + ticks(10)};
  test.own(2) = {test.own(2).id};
  test.play(ticks(3));
  EXPECT_TRUE(sky.cover == 1 && sky.stretch == 1);
  EXPECT_EQ(test.match.own_class(2), cruiser);

  test.tap(Key::Num1);
  test.play(ticks(1));
  EXPECT_EQ(sky.cover, 0);
  test.tap(Key::Num3);
  test.orders();
  test.tap(Bindings().key(Action::stop));
  EXPECT_EQ(test.orders().at(0), (Order{.verb = Verb::stop, .ships = Slots::only(2)}));
  test.play(ticks(5.5F));
  EXPECT_TRUE(sky.sea_scale < 1 && sky.cover < 1);
}

}  // namespace
}  // namespace ironwake::client
