// What the player is told to do or to look out for.
#include "client/ui/hud/hints.hpp"

#include <set>

#include <gmock/gmock.h>

#include "tests/client/client_fixture.hpp"

namespace ironwake::client {
namespace {

using testing::HasSubstr;

/// With the enemy out of sight.
struct Lull : ClientFixture {
  Lull() { ship(enemy).presence = Presence::absent; }

  std::optional<Hint> advice() {
    play();
    return hint(match);
  }
};

TEST(Hint, IdleShipsAreSentToAFreeSettlementAndThenAgainstTheEnemy) {
  Lull test;
  test.snapshot.fleet[0].task = Verb::patrol;
  const Hint first = test.advice().value();
  EXPECT_EQ(first.ships, Slots{0b110});
  test.battle_input.orders().send(first.ships, first.mark);
  const Order order = test.orders().at(0);
  EXPECT_TRUE(order.verb == Verb::orbit && order.site == SiteId{0} && order.ships == first.ships);

  test.snapshot.view.sites[0].owner = Team::blue;
  EXPECT_EQ(test.advice().value().mark.point, test.match.map().base(Team::red));
}

TEST(Hint, AShipThatCirclesASettlementAlreadyWonIsIdleOnceSheIsMended) {
  Lull test;
  for (ShipStatus& status : test.snapshot.fleet) status.task = Verb::orbit;
  test.own(1).motion.position = ClientFixture::town + Vec2{125, 0};
  EXPECT_FALSE(test.advice());
  test.snapshot.view.sites[0].owner = Team::blue;
  EXPECT_EQ(test.advice().value().ships, Slots::only(1));
  test.own(1).hull /= 4;
  EXPECT_FALSE(test.advice());
}

TEST(Hint, AHurtOrLadenShipIsSentHome) {
  Lull test;
  test.own(2).hull /= 4;
  EXPECT_THAT(test.advice().value().words, HasSubstr("Cruiser (3) can be repaired"));
  test.snapshot.fleet[1].passengers = 5;
  const Hint advice = test.advice().value();
  EXPECT_EQ(advice.ships, Slots::only(1));
  EXPECT_EQ(advice.mark.point, test.match.map().base(Team::blue));
}

TEST(Hint, ShipsThatFightOrLieInWaitAreLeftAlone) {
  EXPECT_FALSE(hint(ClientFixture().match));
  Lull test;
  for (ShipStatus& status : test.snapshot.fleet) status.holding_fire = true;
  EXPECT_FALSE(test.advice());
}

TEST(Hint, OnAQuietVoyageAFightElsewhereIsOfferedToWatch) {
  ClientFixture test;
  for (ShipStatus& status : test.snapshot.fleet) status.task = Verb::move;
  test.ship(ClientFixture::enemy).motion.position = test.match.map().base(Team::blue) + Vec2{0, 300};
  test.play();
  const Hint advice = hint(test.match).value();
  EXPECT_TRUE(advice.ships.empty());
  EXPECT_EQ(advice.mark.point, test.match.map().base(Team::blue));
}

TEST(Tips, TeachOrdersUntilTwoAreGivenAndThenEachIsShownOnce) {
  Lull test;
  test.play();
  EXPECT_THAT(opening_tip(test.match, {}, 1), HasSubstr("Space takes the helm"));
  std::vector<std::string> shown;
  for (Tick& now = test.match.latest.view.tick; now < ticks(300); now += tip_ticks) {
    if (const std::string tip = opening_tip(test.match, {}, 2); !tip.empty()) shown.push_back(tip);
  }
  EXPECT_EQ(shown.size(), 5);
  EXPECT_EQ(std::set(shown.begin(), shown.end()).size(), shown.size());
}

TEST(Tips, StopForAFight) {
  ClientFixture test;
  test.match.latest.view.tick = tip_ticks;
  EXPECT_EQ(opening_tip(test.match, {}, 2), "");
  test.match.latest.view.units[index(ClientFixture::enemy)].presence = Presence::absent;
  EXPECT_NE(opening_tip(test.match, {}, 2), "");
}

TEST(WarpChart, BlamesNoEnemyBaseInAMissionThatHasNone) {
  ClientFixture test;
  MatchInfo mission = *test.match.match_info;
  mission.mode.co_op = true;
  ClientMatch match(std::make_shared<const MatchInfo>(mission));
  match.latest = test.snapshot;
  const Vec2 far_side = match.map().base(Team::red);
  EXPECT_EQ(plan_warp(match, whole_fleet, far_side, 1).obstacle, WarpObstacle::jammed);
  match.latest.view.units[index(base_of(Team::red))].presence = Presence::absent;
  EXPECT_EQ(plan_warp(match, whole_fleet, far_side, 1).obstacle, WarpObstacle::beyond_guidance);
}

TEST(Markings, AMineInSightIsRinged) {
  ClientFixture test;
  const Vec2 place = ClientFixture::middle + Vec2{-150, 0};
  test.snapshot.view.shots = {{.fate = Fate::live,
                               .weapon = test.weapon("mines"),
                               .team = Team::red,
                               .motion = {place},
                               .ends = ticks(100)}};
  test.play(10);
  const float radius_m = test.match.rules()[test.weapon("mines")].radius_m;
  EXPECT_TRUE(std::ranges::any_of(test.match.scene.lines, [&](const WaterLine& line) {
    return std::ranges::all_of(line.points,
                               [&](Vec2 at) { return std::abs(distance(at, place) - radius_m) < 1; });
  }));
}

TEST(Markings, AnEnemyThatHasYetToArriveHasNoLeadMarker) {
  ClientFixture test;
  test.tap(Bindings().key(Action::helm));
  ASSERT_FALSE(lead_markers(test.match).empty());
  test.ship(ClientFixture::enemy).presence = Presence::arriving;
  test.play(10);
  ASSERT_TRUE(test.match.helm);
  EXPECT_TRUE(lead_markers(test.match).empty());
}

}  // namespace
}  // namespace ironwake::client
