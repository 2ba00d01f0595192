// What the player is told to do or to look out for.
#include "client/input/counsel.hpp"

#include <set>

#include <gmock/gmock.h>

#include "tests/client/exercise.hpp"

namespace ironwake {
namespace {

using testing::HasSubstr;

/// With the enemy out of sight.
struct Lull : Exercise {
  Lull() { ship(enemy).presence = Presence::absent; }

  std::optional<Counsel> advice() {
    play();
    return counsel(battle);
  }
};

TEST(Counsel, IdleShipsAreSentToAFreeSettlementAndThenAgainstTheEnemy) {
  Lull test;
  test.snapshot.fleet[0].task = Verb::patrol;
  const Counsel first = test.advice().value();
  EXPECT_EQ(first.ships, Slots{0b110});
  test.bridge.command().send(first.ships, first.mark);
  const Order order = test.orders().at(0);
  EXPECT_TRUE(order.verb == Verb::orbit && order.site == SiteId{0} && order.ships == first.ships);

  test.snapshot.view.sites[0].owner = Team::blue;
  EXPECT_EQ(test.advice().value().mark.point, test.battle.sea().base(Team::red));
}

TEST(Counsel, AShipThatCirclesASettlementAlreadyWonIsIdleOnceSheIsMended) {
  Lull test;
  for (ShipStatus& status : test.snapshot.fleet) status.task = Verb::orbit;
  test.own(1).motion.position = Exercise::town + Vec2{125, 0};
  EXPECT_FALSE(test.advice());
  test.snapshot.view.sites[0].owner = Team::blue;
  EXPECT_EQ(test.advice().value().ships, Slots::only(1));
  test.own(1).hull /= 4;
  EXPECT_FALSE(test.advice());
}

TEST(Counsel, AHurtOrLadenShipIsSentHome) {
  Lull test;
  test.own(2).hull /= 4;
  EXPECT_THAT(test.advice().value().words, HasSubstr("Cruiser (3) can be repaired"));
  test.snapshot.fleet[1].passengers = 5;
  const Counsel advice = test.advice().value();
  EXPECT_EQ(advice.ships, Slots::only(1));
  EXPECT_EQ(advice.mark.point, test.battle.sea().base(Team::blue));
}

TEST(Counsel, ShipsThatFightOrLieInWaitAreLeftAlone) {
  EXPECT_FALSE(counsel(Exercise().battle));
  Lull test;
  for (ShipStatus& status : test.snapshot.fleet) status.holding_fire = true;
  EXPECT_FALSE(test.advice());
}

TEST(Counsel, OnAQuietVoyageAFightElsewhereIsOfferedToWatch) {
  Exercise test;
  for (ShipStatus& status : test.snapshot.fleet) status.task = Verb::move;
  test.ship(Exercise::enemy).motion.position = test.battle.sea().base(Team::blue) + Vec2{0, 300};
  test.play();
  const Counsel advice = counsel(test.battle).value();
  EXPECT_TRUE(advice.ships.empty());
  EXPECT_EQ(advice.mark.point, test.battle.sea().base(Team::blue));
}

TEST(Tips, TeachOrdersUntilTwoAreGivenAndThenEachIsShownOnce) {
  Lull test;
  test.play();
  EXPECT_THAT(opening_tip(test.battle, {}, 1), HasSubstr("Space takes the helm"));
  std::vector<std::string> shown;
  for (Tick& now = test.battle.latest.view.tick; now < ticks(300); now += tip_ticks) {
    if (const std::string tip = opening_tip(test.battle, {}, 2); !tip.empty()) shown.push_back(tip);
  }
  EXPECT_EQ(shown.size(), 5);
  EXPECT_EQ(std::set(shown.begin(), shown.end()).size(), shown.size());
}

TEST(Tips, StopForAFight) {
  Exercise test;
  test.battle.latest.view.tick = tip_ticks;
  EXPECT_EQ(opening_tip(test.battle, {}, 2), "");
  test.battle.latest.view.ships[index(Exercise::enemy)].presence = Presence::absent;
  EXPECT_NE(opening_tip(test.battle, {}, 2), "");
}

TEST(WarpChart, BlamesNoEnemyBaseInAMissionThatHasNone) {
  Exercise test;
  Briefing mission = *test.battle.briefing;
  mission.mission = "tutorial";
  Battle battle(std::make_shared<const Briefing>(mission));
  battle.latest = test.snapshot;
  const Vec2 far_side = battle.sea().base(Team::red);
  EXPECT_EQ(plan_warp(battle, whole_fleet, far_side, 1).hitch, Hitch::jammed);
  battle.latest.view.ships[index(base_of(Team::red))].presence = Presence::absent;
  EXPECT_EQ(plan_warp(battle, whole_fleet, far_side, 1).hitch, Hitch::beyond_guidance);
}

TEST(Markings, AMineInSightIsRinged) {
  Exercise test;
  const Vec2 place = Exercise::middle + Vec2{-150, 0};
  test.snapshot.view.shots = {{.fate = Fate::live,
                               .weapon = test.weapon("mines"),
                               .team = Team::red,
                               .motion = {place},
                               .ends = ticks(100)}};
  test.play(10);
  const float radius_m = test.battle.rules()[test.weapon("mines")].radius_m;
  EXPECT_TRUE(std::ranges::any_of(test.battle.scene.lines, [&](const WaterLine& line) {
    return std::ranges::all_of(line.points,
                               [&](Vec2 at) { return std::abs(distance(at, place) - radius_m) < 1; });
  }));
}

TEST(Markings, AnEnemyThatHasYetToArriveHasNoLeadMarker) {
  Exercise test;
  test.tap(Bindings().key(Action::helm));
  ASSERT_FALSE(lead_markers(test.battle).empty());
  test.ship(Exercise::enemy).presence = Presence::arriving;
  test.play(10);
  ASSERT_TRUE(test.battle.helm);
  EXPECT_TRUE(lead_markers(test.battle).empty());
}

}  // namespace
}  // namespace ironwake
