// Each weapon hitting, and its counter defeating it.
#include <gtest/gtest.h>

#include "server/sim/projectiles.hpp"
#include "shared/view/gunnery.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;
using namespace weapon_kinds;

/// A wall of high land across the middle, between ships that lie 150 m to its north and south.
const std::vector<Island> ridge{{mid_sea - Vec2{600, 90}, mid_sea + Vec2{600, 90}}};
const std::vector<Island> sandbar{{mid_sea - Vec2{600, 10}, mid_sea + Vec2{600, 10}}};

/// Keeps ordering a weapon to fire at a ship until it has.
void salvo(Scenario& map, const Unit& ship, WeaponKind kind, Vec2 point) {
  const std::size_t slot = find_battery(*map.world.rules, *ship.design, kind).value();
  map.run_until(6, [&] {
    const bool fired = ship.status.batteries[slot].ready > map.world.tick;
    if (!fired) map.fire(ship, kind, point);
    return fired;
  });
}

TEST(Gun, HitsWithEveryTurretThatBears) {
  Scenario map;
  const Unit& cruiser = map.place(blue, "cruiser", mid_sea);
  const Unit& abeam = map.place(red, "cruiser", mid_sea + Vec2{0, 200});
  map.run(3);
  salvo(map, cruiser, gun, abeam.position());
  map.run(3);
  EXPECT_EQ(map.damage(abeam), 3 * (*map.world.rules)[cruiser.design->batteries[0].weapon].damage);
}

TEST(Gun, HasFewerTurretsBearingAhead) {
  Scenario map;
  const Unit& cruiser = map.place(blue, "cruiser", mid_sea);
  salvo(map, cruiser, gun, mid_sea + Vec2{200, 0});
  EXPECT_EQ(map.world.projectiles.size(), 2U);
}

TEST(Gun, WaitsForItsTurretsToTraverse) {
  Scenario map;
  const Unit& cruiser = map.place(blue, "cruiser", mid_sea);
  salvo(map, cruiser, gun, mid_sea + Vec2{0, 200});
  EXPECT_NEAR(seconds(map.world.tick), 90.0 / 40, 0.3);
}

TEST(Gun, ArcsOverASandbarButNotOverAHill) {
  const auto damage_across = [](const std::vector<Island>& land, std::string_view shooter, float apart_m) {
    Scenario map(draw_nav_map(land));
    const Unit& ship = map.place(blue, shooter, mid_sea - Vec2{0, apart_m / 2});
    const Unit& target = map.place(red, "cruiser", mid_sea + Vec2{0, apart_m / 2});
    salvo(map, ship, gun, target.position());
    EXPECT_FALSE(map.world.projectiles.empty());
    map.run(3);
    return map.damage(target);
  };
  EXPECT_GT(damage_across(sandbar, "destroyer", 240), 0);
  EXPECT_EQ(damage_across(ridge, "destroyer", 240), 0);
}

TEST(Gun, CannotFindAShipBehindSmoke) {
  const auto damage_taken = [](bool with_smoke) {
    Scenario map;
    const Unit& destroyer = map.place(blue, "destroyer", mid_sea);
    const Unit& boat = map.place(red, "patrol", mid_sea + Vec2{0, 220});
    if (with_smoke) map.use(boat, smoke);
    map.run(1);
    map.order(destroyer, {.verb = Verb::fire_at_will});
    map.run(10);
    return map.damage(boat);
  };
  EXPECT_GT(damage_taken(false), 0);
  EXPECT_EQ(damage_taken(true), 0);
}

TEST(Gun, PassesThroughFriends) {
  Scenario map;
  const Unit& boat = map.place(blue, "patrol", mid_sea);
  const Unit& in_the_way = map.place(blue, "cruiser", mid_sea + Vec2{80, 0}, south);
  const Unit& enemy = map.place(red, "cruiser", mid_sea + Vec2{160, 0}, south);
  salvo(map, boat, gun, enemy.position());
  map.run(2);
  EXPECT_EQ(map.damage(in_the_way), 0);
  EXPECT_GT(map.damage(enemy), 0);
}

TEST(Autocannon, StrikesTheUprightPlaneOnItsWayPast) {
  Scenario map;
  const Unit& boat = map.place(blue, "patrol", mid_sea);
  const Unit& enemy = map.place(red, "destroyer", mid_sea + Vec2{100, 0}, south);
  salvo(map, boat, gun, mid_sea + Vec2{220, 0});
  map.run(2);
  EXPECT_GT(map.damage(enemy), 0);
}

TEST(Projectile, AtTheFastestSpeedAllowedNeverPassesThroughTheSmallestShip) {
  const auto rules = rules_with("speed_mps = 300", "speed_mps = 2000");
  const auto nav_map = draw_nav_map();
  Random random(5);
  for (int trial = 0; trial < 300; ++trial) {
    Scenario map(nav_map, rules);
    Unit& shooter = map.place(blue, "patrol", mid_sea);
    const Vec2 line = direction(Angle{static_cast<std::uint32_t>(random.next())});
    const Angle heading =
        bearing(line) + Angle::from_degrees(random.between(20, 160) + (random.chance(0.5F) ? 180.0F : 0.0F));
    Unit& target = map.place(red, "patrol", mid_sea + line * random.between(50, 200), heading);
    target.contact.motion.speed_mps = random.between(0, 30);
    map.order(target, {.verb = Verb::helm, .controls = {1, random.between(-1, 1)}});
    launch_shot(map.world, shooter, shooter.design->batteries[0].weapon, mid_sea, mid_sea + line * 230);
    map.run(0.5F);
    ASSERT_GT(map.damage(target), 0) << "trial " << trial;
  }
}

struct TorpedoRun {
  TorpedoRun(std::string_view target_class, Vec2 offset, Angle heading, const std::vector<Island>& land = {})
      : map(draw_nav_map(land)),
        boat(map.place(blue, "patrol", mid_sea - Vec2{0, 140}, south)),
        target(map.place(red, target_class, mid_sea + offset, heading)) {}

  void launch() {
    const Weapon& weapon = (*map.world.rules)[boat.design->batteries[1].weapon];
    salvo(map, boat, torpedo, lead_point(weapon, boat.position(), target.contact.motion));
    ASSERT_EQ(map.shots_seen(blue, torpedo), 1);
  }

  float damage() {
    map.run(10);
    return map.damage(target);
  }

  Scenario map;
  Unit& boat;
  Unit& target;
};

TEST(Torpedo, HitsAShipThatHoldsItsCourseAndMissesOneThatTurnsHard) {
  for (const float rudder : {0.0F, 1.0F}) {
    TorpedoRun run("destroyer", {-110, 100}, east);
    run.target.contact.motion.speed_mps = run.target.design->speed_mps;
    run.map.order(run.target, {.verb = Verb::helm, .controls = {1, 0}});
    run.launch();
    run.map.run(0.5F);
    run.map.order(run.target, {.verb = Verb::helm, .controls = {1, rudder}});
    EXPECT_EQ(run.damage() > 0, rudder == 0);
  }
}

TEST(Torpedo, IsDrawnOffByADecoy) {
  for (const bool with_decoy : {false, true}) {
    TorpedoRun run("submarine", {-50, 100}, east);
    run.target.contact.motion.speed_mps = run.target.design->speed_mps;
    run.map.order(run.target, {.verb = Verb::helm, .controls = {1, 0}});
    run.launch();
    run.map.run(1);
    if (with_decoy) run.map.use(run.target, decoy);
    EXPECT_EQ(run.damage() > 0, !with_decoy);
  }
}

TEST(Torpedo, IsStoppedByASandbar) {
  TorpedoRun run("cruiser", {0, 100}, east, sandbar);
  run.launch();
  EXPECT_EQ(run.damage(), 0);
}

TEST(Missile, HomesOnATurningShipBeyondAHill) {
  Scenario map(draw_nav_map(ridge));
  const Unit& destroyer = map.place(blue, "destroyer", mid_sea - Vec2{0, 150});
  map.place(blue, "patrol", mid_sea + Vec2{-300, 300});
  const Unit& boat = map.place(red, "patrol", mid_sea + Vec2{0, 150});
  map.order(boat, {.verb = Verb::helm, .controls = {1, 0.5F}});
  map.run(1);
  salvo(map, destroyer, missile, boat.position());
  map.run(7);
  EXPECT_GT(map.damage(boat), 0);
}

TEST(Missile, IsShotDownByPointDefenceBesideItsTarget) {
  Scenario map;
  const Unit& destroyer = map.place(blue, "destroyer", mid_sea);
  const Unit& boat = map.place(red, "patrol", mid_sea + Vec2{300, 0});
  map.place(red, "cruiser", mid_sea + Vec2{300, 100});
  map.run(1);
  salvo(map, destroyer, missile, boat.position());
  EXPECT_TRUE(map.run_until(5, [&] { return map.view(blue).shots.at(0).fate == Fate::shot_down; }));
  map.run(3);
  EXPECT_EQ(map.damage(boat), 0);
}

TEST(Beam, BurnsAtOnceAndDrainsEnergyUntilSmokeBreaksIt) {
  Scenario map;
  const Unit& cruiser = map.place(blue, "cruiser", mid_sea);
  const Unit& boat = map.place(red, "patrol", mid_sea + Vec2{0, 140});
  map.run(1);
  salvo(map, cruiser, beam, boat.position());
  EXPECT_GT(map.damage(boat), 0);
  map.run(1);
  EXPECT_LT(cruiser.status.energy, cruiser.design->energy - 5);
  EXPECT_EQ(map.view(red)[cruiser.id()].beam_target, boat.id());

  map.use(boat, smoke);
  map.step();
  const float before = map.damage(boat);
  map.run(1);
  EXPECT_EQ(map.damage(boat), before);
}

TEST(Beam, IsBlockedByASandbarAndNeedsEnergy) {
  for (const bool blocked : {true, false}) {
    Scenario map(draw_nav_map(blocked ? sandbar : std::vector<Island>{}));
    Unit& cruiser = map.place(blue, "cruiser", mid_sea - Vec2{0, 70});
    map.place(blue, "patrol", mid_sea + Vec2{200, 200});
    const Unit& boat = map.place(red, "patrol", mid_sea + Vec2{0, 70});
    if (!blocked) cruiser.status.energy = 0;
    salvo(map, cruiser, beam, boat.position());
    EXPECT_EQ(map.damage(boat), 0);
  }
}

TEST(Submarine, DivedIsFoundBySonarAndHarmedOnlyByDepthChargesNearBy) {
  for (const float apart_m : {100.0F, 200.0F}) {
    Scenario map;
    const Unit& destroyer = map.place(blue, "destroyer", mid_sea);
    const Unit& submarine = map.place(red, "submarine", mid_sea + Vec2{0, apart_m});
    map.use(submarine, dive);
    map.order(destroyer, {.verb = Verb::fire_at_will});
    map.run(3);
    salvo(map, destroyer, gun, submarine.position());
    map.run(3);
    EXPECT_TRUE(map.sees(blue, submarine));
    EXPECT_EQ(map.damage(submarine) > 0, apart_m == 100);
    for (const Damage& apply_damage : submarine.damage_taken)
      EXPECT_EQ((*map.world.rules)[apply_damage.weapon].kind, depth_charge);
  }
}

TEST(Submarine, DivedIsHiddenFromAShipWithoutSonarUntilItsAirRunsOut) {
  Scenario map;
  map.place(blue, "cruiser", mid_sea);
  const Unit& submarine = map.place(red, "submarine", mid_sea + Vec2{0, 60});
  map.use(submarine, dive);
  EXPECT_TRUE(map.run_until(60, [&] { return map.sees(blue, submarine); }));
  EXPECT_NEAR(seconds(map.world.tick), 45, 1);
}

TEST(Mine, HarmsAShipThatCannotSeeItAndIsSailedRoundByOneWithSonar) {
  for (const std::string_view sweeper : {"cruiser", "destroyer"}) {
    Scenario map;
    const Unit& layer = map.place(red, "submarine", mid_sea + Vec2{0, 20}, south);
    const Unit& ship = map.place(blue, sweeper, mid_sea - Vec2{190, 0});
    map.use(layer, mine);
    map.order(layer, {.verb = Verb::move, .point = mid_sea + Vec2{0, 900}});
    map.run(10);
    EXPECT_EQ(map.shots_seen(blue, mine), sweeper == "destroyer" ? 1 : 0);
    map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{300, 0}});
    map.run(45);
    EXPECT_EQ(map.damage(ship) > 0, sweeper == "cruiser");
    EXPECT_GT(ship.position().x, mid_sea.x + 250);
  }
}

TEST(Trigger, HeldDownFiresNoFasterAndNoFartherThanTheGunCan) {
  Scenario map;
  const Unit& destroyer = map.place(blue, "destroyer", mid_sea);
  const Battery& battery = destroyer.design->batteries[0];
  const Weapon& weapon = (*map.world.rules)[battery.weapon];
  map.order(destroyer, {.verb = Verb::helm, .point = mid_sea + Vec2{0, 1500}, .triggers = Slots::only(0)});
  float farthest_m = 0;
  while (map.world.tick < 4 * weapon.reload_ticks) {
    map.step();
    for (const Projectile& flying : map.world.projectiles)
      farthest_m = std::max(farthest_m, distance(flying.shot.motion.position, mid_sea));
  }
  EXPECT_LE(map.world.launches, 4 * battery.mounts.size());
  EXPECT_NEAR(farthest_m, weapon.range_m, 0.1F * weapon.range_m);
}

TEST(Ammunition, RunsOutAtSea) {
  Scenario map;
  const Unit& layer = map.place(blue, "submarine", mid_sea);
  const int carried = layer.status.batteries[*find_battery(*map.world.rules, *layer.design, mine)].ammo;
  map.before_step = [&] { map.use(layer, mine); };
  map.run(60);
  EXPECT_EQ(map.world.launches, carried);
}

TEST(Submarine, WithADeckGunFiresItOnlyOnTheSurface) {
  for (const bool dived : {false, true}) {
    Scenario map(draw_nav_map(), rules_with(R"({ weapon = "mines" })", R"({ weapon = "autocannon" })"));
    const Unit& submarine = map.place(blue, "submarine", mid_sea);
    if (dived) map.use(submarine, dive);
    map.fire(submarine, gun, mid_sea + Vec2{100, 0});
    map.run(1);
    EXPECT_EQ(map.world.launches == 0, dived);
  }
}

TEST(Missile, LosesAShipThatHidesInSmoke) {
  Scenario map;
  const Unit& destroyer = map.place(blue, "destroyer", mid_sea);
  const Unit& boat = map.place(red, "patrol", mid_sea + Vec2{380, 0});
  map.run(1);
  salvo(map, destroyer, missile, boat.position());
  ASSERT_EQ(map.world.projectiles.at(0).lock, boat.id());
  map.use(boat, smoke);
  map.run(0.5F);
  EXPECT_FALSE(map.world.projectiles.at(0).lock);
}

TEST(Shield, IsGivenUpByFiring) {
  Scenario map;
  Unit& destroyer = map.place(blue, "destroyer", mid_sea);
  destroyer.shielded_until = ticks(60);
  map.step();
  ASSERT_TRUE(destroyer.contact.shielded);
  salvo(map, destroyer, gun, mid_sea + Vec2{200, 0});
  EXPECT_FALSE(destroyer.contact.shielded);
}

TEST(Duel, BetweenEqualShipsTakesAboutHalfAMinute) {
  const auto nav_map = draw_nav_map();
  for (const std::string_view class_id : {"patrol", "destroyer", "cruiser", "submarine"}) {
    std::vector<float> lengths_s;
    for (std::uint64_t seed = 0; seed < 9; ++seed) {
      Scenario map(nav_map, stock_rules(), 1, seed);
      const Unit& a = map.place(blue, class_id, mid_sea);
      const Unit& b = map.place(red, class_id, mid_sea + Vec2{300, 20 * static_cast<float>(seed)}, west);
      map.run(0.5F);
      for (const auto& [ship, enemy] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        map.order(*ship, {.verb = Verb::fire_at_will});
        map.order(*ship, {.verb = Verb::attack, .target = enemy->id()});
      }
      map.run_until(120, [&] { return !a.afloat() || !b.afloat(); });
      lengths_s.push_back(seconds(map.world.tick));
    }
    std::ranges::sort(lengths_s);
    EXPECT_GE(lengths_s[4], 20) << class_id;
    EXPECT_LE(lengths_s[4], 40) << class_id;
  }
}

TEST(Submarine, CannotDiveAgainUntilItHasAQuarterOfItsAir) {
  for (const float air : {0.2F, 0.3F}) {
    Scenario map;
    Unit& boat = map.place(blue, "submarine", mid_sea);
    boat.status.air = air;
    map.use(boat, dive);
    map.step();
    EXPECT_EQ(boat.contact.dived(), air > 0.25F);
  }
}

TEST(Torpedo, IgnoresItsOwnSidesDecoy) {
  TorpedoRun run("cruiser", {0, 100}, east);
  run.map.use(run.map.place(blue, "submarine", mid_sea + Vec2{-80, -60}), decoy);
  run.launch();
  EXPECT_GT(run.damage(), 0);
}

TEST(Missile, GetsPastPointDefenceThatIsBusyWithAnother) {
  Scenario map(draw_nav_map(), rules_with("range_m = 170\nreload_s = 1.5", "range_m = 170\nreload_s = 5"));
  const Unit& cruiser = map.place(red, "cruiser", mid_sea, south);
  const std::array attackers{&map.place(blue, "destroyer", mid_sea + Vec2{300, 0}),
                             &map.place(blue, "destroyer", mid_sea - Vec2{300, 0})};
  map.run(1);
  for (const Unit* attacker : attackers) salvo(map, *attacker, missile, mid_sea);
  map.run(6);
  EXPECT_EQ(map.damage(cruiser), (*map.world.rules)[attackers[0]->design->batteries[1].weapon].damage);
}

TEST(Gunnery, OffersNoShotThatLandWouldStop) {
  const auto can_hit = [](const std::vector<Island>& land, std::string_view shooter, std::size_t battery) {
    Scenario map(draw_nav_map(land));
    const Unit& ship = map.place(blue, shooter, mid_sea - Vec2{0, 110}, south);
    const Unit& target = map.place(red, "cruiser", mid_sea + Vec2{0, 110});
    return firing_solution(*map.world.rules, map.world.map(), ship.contact, ship.design->batteries[battery],
                           target.contact)
        .has_value();
  };
  EXPECT_TRUE(can_hit({}, "submarine", 0));
  EXPECT_FALSE(can_hit(sandbar, "submarine", 0));
  EXPECT_TRUE(can_hit(sandbar, "destroyer", 0));
  EXPECT_FALSE(can_hit(ridge, "destroyer", 0));
  EXPECT_TRUE(can_hit(ridge, "destroyer", 1));
}

TEST(Gunnery, LeadsAShipRoundItsTurn) {
  Scenario map;
  Unit& boat = map.place(red, "patrol", mid_sea);
  map.order(boat, {.verb = Verb::helm, .controls = {1, 1}});
  map.run(6);
  const Weapon shell{.speed_mps = 200};
  const Vec2 from = boat.position() + Vec2{300, 0};
  const Vec2 point = lead_point(shell, from, boat.contact.motion);
  map.run(distance(from, point) / shell.speed_mps);
  EXPECT_LT(distance(boat.position(), point), 8);
}

TEST(Gun, WaitsAMomentForATurretThatIsNearlyOnTarget) {
  Scenario map;
  Unit& ship = map.place(blue, "destroyer", mid_sea);
  ship.turrets[0].train_rad = {radians(90), radians(-60)};
  map.fire(ship, gun, mid_sea + Vec2{0, 200});
  map.run(0.6F);
  EXPECT_EQ(map.world.launches, 2U);
}

}  // namespace
}  // namespace ironwake::server
