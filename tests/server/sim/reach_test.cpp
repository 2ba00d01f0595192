// Where each weapon's effect ends: in range, in bearing and in depth.
#include <gtest/gtest.h>

#include "server/sim/projectiles.hpp"
#include "shared/view/gunnery.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;
using namespace weapon_kinds;

const Battery& battery(const Scenario& map, const Unit& ship, WeaponKind kind) {
  return ship.design->batteries[find_battery(*map.world.rules, *ship.design, kind).value()];
}

void dive_at_once(Scenario& map, const Unit& submarine) {
  map.use(submarine, dive);
  map.run(1);
  ASSERT_TRUE(submarine.contact.dived());
}

TEST(DepthCharge, HarmsOnlyADivedHullWithinItsRadius) {
  const auto damage_taken = [](bool dived, float abeam_m) {
    Scenario map;
    Unit& destroyer = map.place(blue, "destroyer", mid_sea - Vec2{0, 150});
    const Unit& submarine = map.place(red, "submarine", mid_sea);
    if (dived) dive_at_once(map, submarine);
    launch_shot(map.world, destroyer, battery(map, destroyer, depth_charge).weapon, destroyer.position(),
                mid_sea + Vec2{0, abeam_m});
    map.run(5);
    return map.damage(submarine) > 0;
  };
  EXPECT_TRUE(damage_taken(true, 30));
  EXPECT_FALSE(damage_taken(true, 40));
  EXPECT_FALSE(damage_taken(false, 30));
}

TEST(Missile, NeedsAShipOnTheSurfaceNearItsAimPoint) {
  const auto is_fired = [](bool dived, float aside_m) {
    Scenario map;
    const Unit& destroyer = map.place(blue, "destroyer", mid_sea - Vec2{0, 200});
    const Unit& submarine = map.place(red, "submarine", mid_sea);
    if (dived) dive_at_once(map, submarine);
    map.before_step = [&] { map.fire(destroyer, missile, mid_sea + Vec2{aside_m, 0}); };
    return map.run_until(3, [&] { return map.shots_seen(blue, missile) > 0; });
  };
  EXPECT_TRUE(is_fired(false, 80));
  EXPECT_FALSE(is_fired(false, 100));
  EXPECT_FALSE(is_fired(true, 0));
}

TEST(Missile, PassesPointDefenceThatIsOutOfRange) {
  Scenario map;
  Unit& destroyer = map.place(blue, "destroyer", mid_sea);
  const Unit& boat = map.place(red, "patrol", mid_sea + Vec2{300, 0});
  map.place(red, "cruiser", mid_sea + Vec2{300, 200});
  map.run(1);
  launch_shot(map.world, destroyer, battery(map, destroyer, missile).weapon, mid_sea, boat.position(),
              boat.id());
  map.run(5);
  EXPECT_GT(map.damage(boat), 0);
}

TEST(Beam, IsNotSpentWithoutEnergy) {
  Scenario map;
  Unit& cruiser = map.place(blue, "cruiser", mid_sea);
  const Unit& boat = map.place(red, "patrol", mid_sea + Vec2{0, 140});
  cruiser.status.energy = 0;
  map.before_step = [&] { map.fire(cruiser, beam, boat.position()); };
  map.run(3);
  EXPECT_EQ(cruiser.status.batteries[*find_battery(*map.world.rules, *cruiser.design, beam)].ready, 0);
}

TEST(Torpedo, DoesNotTurnForAShipAbeam) {
  Scenario map;
  Unit& boat = map.place(blue, "patrol", mid_sea);
  map.place(red, "patrol", mid_sea + Vec2{0, 80});
  map.run(1);
  launch_shot(map.world, boat, battery(map, boat, torpedo).weapon, mid_sea, mid_sea + Vec2{200, 0});
  map.run(2);
  EXPECT_LT(separation(map.world.projectiles.at(0).shot.motion.heading, east), radians(1));
}

TEST(Sonar, TakesOnlyAMineForAMine) {
  Scenario map;
  map.place(blue, "destroyer", mid_sea);
  const Unit& layer = map.place(red, "submarine", mid_sea + Vec2{0, 150});
  map.use(layer, decoy);
  map.use(layer, mine);
  map.run(1);
  ASSERT_EQ(map.world.projectiles.size(), 2U);
  EXPECT_EQ(map.world.mines_found[index(blue)].size(), 1U);
}

TEST(Gunnery, OffersNoShotThatCouldNotHarm) {
  Scenario map;
  const Unit& cruiser = map.place(blue, "cruiser", mid_sea);
  const Battery& guns = battery(map, cruiser, gun);
  const float range_m = (*map.world.rules)[guns.weapon].range_m;
  Contact shooter = cruiser.contact;
  const Contact sitting = map.place(red, "patrol", mid_sea + Vec2{0, range_m - 10}, south).contact;
  const auto offered = [&](const Contact& target) {
    return firing_solution(*map.world.rules, map.world.map(), shooter, guns, target).has_value();
  };
  EXPECT_TRUE(offered(sitting));

  Contact fleeing = sitting;
  fleeing.motion.speed_mps = 30;
  EXPECT_FALSE(offered(fleeing));
  EXPECT_EQ(lead_point((*map.world.rules)[battery(map, cruiser, beam).weapon], mid_sea, fleeing.motion),
            fleeing.position());

  Contact shielded = sitting;
  shielded.shielded = true;
  EXPECT_FALSE(offered(shielded));

  shooter.layer = Layer::submerged;
  EXPECT_FALSE(offered(sitting));
}

TEST(Turret, ThatTurnsRightRoundGoesTheShortWay) {
  const Mount mount{.half_arc_rad = pi};
  const Weapon weapon{.traverse_rps = radians(10)};
  EXPECT_NEAR(train(radians(160), {}, mount, weapon, Angle::from_degrees(-160), 1), radians(170), 0.01);
}

TEST(Weapon, ThatAShipDoesNotHaveIsNotFired) {
  Scenario map;
  const Unit& boat = map.place(blue, "patrol", mid_sea);
  for (const Verb verb : {Verb::fire, Verb::use})
    map.order(boat, {.verb = verb, .point = mid_sea + Vec2{100, 0}, .battery = max_batteries - 1});
  map.run(2);
  EXPECT_EQ(map.world.launches, 0U);
}

}  // namespace
}  // namespace ironwake::server
