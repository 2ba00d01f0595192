// Where each weapon's effect ends: in range, in bearing and in depth.
#include <gtest/gtest.h>

#include "server/sim/projectiles.hpp"
#include "shared/view/gunnery.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

using enum Team;
using enum WeaponKind;

const Battery& battery(const Scenario& sea, const Ship& ship, WeaponKind kind) {
  return ship.design->batteries[find_battery(*sea.world.rules, *ship.design, kind).value()];
}

void dive_at_once(Scenario& sea, const Ship& submarine) {
  sea.use(submarine, dive);
  sea.run(1);
  ASSERT_TRUE(submarine.contact.dived);
}

TEST(DepthCharge, HarmsOnlyADivedHullWithinItsRadius) {
  const auto harms = [](bool dived, float abeam_m) {
    Scenario sea;
    Ship& destroyer = sea.place(blue, "destroyer", mid_sea - Vec2{0, 150});
    const Ship& submarine = sea.place(red, "submarine", mid_sea);
    if (dived) dive_at_once(sea, submarine);
    launch_shot(sea.world, destroyer, battery(sea, destroyer, depth_charge).weapon, destroyer.position(),
                mid_sea + Vec2{0, abeam_m});
    sea.run(5);
    return sea.damage(submarine) > 0;
  };
  EXPECT_TRUE(harms(true, 30));
  EXPECT_FALSE(harms(true, 40));
  EXPECT_FALSE(harms(false, 30));
}

TEST(Missile, NeedsAShipOnTheSurfaceNearItsAimPoint) {
  const auto is_fired = [](bool dived, float aside_m) {
    Scenario sea;
    const Ship& destroyer = sea.place(blue, "destroyer", mid_sea - Vec2{0, 200});
    const Ship& submarine = sea.place(red, "submarine", mid_sea);
    if (dived) dive_at_once(sea, submarine);
    sea.before_step = [&] { sea.fire(destroyer, missile, mid_sea + Vec2{aside_m, 0}); };
    return sea.run_until(3, [&] { return sea.shots_seen(blue, missile) > 0; });
  };
  EXPECT_TRUE(is_fired(false, 80));
  EXPECT_FALSE(is_fired(false, 100));
  EXPECT_FALSE(is_fired(true, 0));
}

TEST(Missile, PassesPointDefenceThatIsOutOfRange) {
  Scenario sea;
  Ship& destroyer = sea.place(blue, "destroyer", mid_sea);
  const Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{300, 0});
  sea.place(red, "cruiser", mid_sea + Vec2{300, 200});
  sea.run(1);
  launch_shot(sea.world, destroyer, battery(sea, destroyer, missile).weapon, mid_sea, boat.position(),
              boat.id());
  sea.run(5);
  EXPECT_GT(sea.damage(boat), 0);
}

TEST(Beam, IsNotSpentWithoutEnergy) {
  Scenario sea;
  Ship& cruiser = sea.place(blue, "cruiser", mid_sea);
  const Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{0, 140});
  cruiser.status.energy = 0;
  sea.before_step = [&] { sea.fire(cruiser, beam, boat.position()); };
  sea.run(3);
  EXPECT_EQ(cruiser.status.batteries[*find_battery(*sea.world.rules, *cruiser.design, beam)].ready, 0);
}

TEST(Torpedo, DoesNotTurnForAShipAbeam) {
  Scenario sea;
  Ship& boat = sea.place(blue, "patrol", mid_sea);
  sea.place(red, "patrol", mid_sea + Vec2{0, 80});
  sea.run(1);
  launch_shot(sea.world, boat, battery(sea, boat, torpedo).weapon, mid_sea, mid_sea + Vec2{200, 0});
  sea.run(2);
  EXPECT_LT(separation(sea.world.projectiles.at(0).shot.motion.heading, east), radians(1));
}

TEST(Sonar, TakesOnlyAMineForAMine) {
  Scenario sea;
  sea.place(blue, "destroyer", mid_sea);
  const Ship& layer = sea.place(red, "submarine", mid_sea + Vec2{0, 150});
  sea.use(layer, decoy);
  sea.use(layer, mine);
  sea.run(1);
  ASSERT_EQ(sea.world.projectiles.size(), 2U);
  EXPECT_EQ(sea.world.mines_found[index(blue)].size(), 1U);
}

TEST(Gunnery, OffersNoShotThatCouldNotHarm) {
  Scenario sea;
  const Ship& cruiser = sea.place(blue, "cruiser", mid_sea);
  const Battery& guns = battery(sea, cruiser, gun);
  const float range_m = (*sea.world.rules)[guns.weapon].range_m;
  Contact shooter = cruiser.contact;
  const Contact sitting = sea.place(red, "patrol", mid_sea + Vec2{0, range_m - 10}, south).contact;
  const auto offered = [&](const Contact& target) {
    return firing_solution(*sea.world.rules, sea.world.sea(), shooter, guns, target).has_value();
  };
  EXPECT_TRUE(offered(sitting));

  Contact fleeing = sitting;
  fleeing.motion.speed_mps = 30;
  EXPECT_FALSE(offered(fleeing));
  EXPECT_EQ(lead_point((*sea.world.rules)[battery(sea, cruiser, beam).weapon], mid_sea, fleeing.motion),
            fleeing.position());

  Contact shielded = sitting;
  shielded.shielded = true;
  EXPECT_FALSE(offered(shielded));

  shooter.dived = true;
  EXPECT_FALSE(offered(sitting));
}

TEST(Turret, ThatTurnsRightRoundGoesTheShortWay) {
  const Mount mount{.half_arc_rad = pi};
  const Weapon weapon{.traverse_rps = radians(10)};
  EXPECT_NEAR(train(radians(160), {}, mount, weapon, Angle::from_degrees(-160), 1), radians(170), 0.01);
}

TEST(Weapon, ThatAShipDoesNotHaveIsNotFired) {
  Scenario sea;
  const Ship& boat = sea.place(blue, "patrol", mid_sea);
  for (const Verb verb : {Verb::fire, Verb::use})
    sea.order(boat, {.verb = verb, .point = mid_sea + Vec2{100, 0}, .battery = max_batteries - 1});
  sea.run(2);
  EXPECT_EQ(sea.world.launches, 0U);
}

}  // namespace
}  // namespace ironwake
