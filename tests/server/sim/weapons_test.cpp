// Each weapon hitting, and its counter defeating it.
#include <gtest/gtest.h>

#include "server/sim/projectiles.hpp"
#include "shared/view/gunnery.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

using enum Team;
using enum WeaponKind;

/// A wall of high land across the middle, between ships that lie 150 m to its north and south.
const std::vector<Island> ridge{{mid_sea - Vec2{600, 90}, mid_sea + Vec2{600, 90}}};
const std::vector<Island> sandbar{{mid_sea - Vec2{600, 10}, mid_sea + Vec2{600, 10}}};

/// Keeps ordering a weapon to fire at a ship until it has.
void salvo(Scenario& sea, const Ship& ship, WeaponKind kind, Vec2 point) {
  const std::size_t slot = find_battery(*sea.world.rules, *ship.design, kind).value();
  sea.run_until(6, [&] {
    const bool fired = ship.status.batteries[slot].ready > sea.world.tick;
    if (!fired) sea.fire(ship, kind, point);
    return fired;
  });
}

TEST(Gun, HitsWithEveryTurretThatBears) {
  Scenario sea;
  const Ship& cruiser = sea.place(blue, "cruiser", mid_sea);
  const Ship& abeam = sea.place(red, "cruiser", mid_sea + Vec2{0, 200});
  sea.run(3);
  salvo(sea, cruiser, gun, abeam.position());
  sea.run(3);
  EXPECT_EQ(sea.damage(abeam), 3 * (*sea.world.rules)[cruiser.design->batteries[0].weapon].damage);
}

TEST(Gun, HasFewerTurretsBearingAhead) {
  Scenario sea;
  const Ship& cruiser = sea.place(blue, "cruiser", mid_sea);
  salvo(sea, cruiser, gun, mid_sea + Vec2{200, 0});
  EXPECT_EQ(sea.world.projectiles.size(), 2U);
}

TEST(Gun, WaitsForItsTurretsToTraverse) {
  Scenario sea;
  const Ship& cruiser = sea.place(blue, "cruiser", mid_sea);
  salvo(sea, cruiser, gun, mid_sea + Vec2{0, 200});
  EXPECT_NEAR(seconds(sea.world.tick), 90.0 / 40, 0.3);
}

TEST(Gun, ArcsOverASandbarButNotOverAHill) {
  const auto damage_across = [](const std::vector<Island>& land, std::string_view shooter, float apart_m) {
    Scenario sea(draw_waters(land));
    const Ship& ship = sea.place(blue, shooter, mid_sea - Vec2{0, apart_m / 2});
    const Ship& target = sea.place(red, "cruiser", mid_sea + Vec2{0, apart_m / 2});
    salvo(sea, ship, gun, target.position());
    EXPECT_FALSE(sea.world.projectiles.empty());
    sea.run(3);
    return sea.damage(target);
  };
  EXPECT_GT(damage_across(sandbar, "destroyer", 240), 0);
  EXPECT_EQ(damage_across(ridge, "destroyer", 240), 0);
}

TEST(Gun, CannotFindAShipBehindSmoke) {
  const auto damage_taken = [](bool with_smoke) {
    Scenario sea;
    const Ship& destroyer = sea.place(blue, "destroyer", mid_sea);
    const Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{0, 220});
    if (with_smoke) sea.use(boat, smoke);
    sea.run(1);
    sea.order(destroyer, {.verb = Verb::fire_at_will});
    sea.run(10);
    return sea.damage(boat);
  };
  EXPECT_GT(damage_taken(false), 0);
  EXPECT_EQ(damage_taken(true), 0);
}

TEST(Gun, PassesThroughFriends) {
  Scenario sea;
  const Ship& boat = sea.place(blue, "patrol", mid_sea);
  const Ship& in_the_way = sea.place(blue, "cruiser", mid_sea + Vec2{80, 0}, south);
  const Ship& enemy = sea.place(red, "cruiser", mid_sea + Vec2{160, 0}, south);
  salvo(sea, boat, gun, enemy.position());
  sea.run(2);
  EXPECT_EQ(sea.damage(in_the_way), 0);
  EXPECT_GT(sea.damage(enemy), 0);
}

TEST(Autocannon, StrikesTheUprightPlaneOnItsWayPast) {
  Scenario sea;
  const Ship& boat = sea.place(blue, "patrol", mid_sea);
  const Ship& enemy = sea.place(red, "destroyer", mid_sea + Vec2{100, 0}, south);
  salvo(sea, boat, gun, mid_sea + Vec2{220, 0});
  sea.run(2);
  EXPECT_GT(sea.damage(enemy), 0);
}

TEST(Projectile, AtTheFastestSpeedAllowedNeverPassesThroughTheSmallestShip) {
  const auto rules = rules_with("speed_mps = 300", "speed_mps = 2000");
  const auto waters = draw_waters();
  Random random(5);
  for (int trial = 0; trial < 300; ++trial) {
    Scenario sea(waters, rules);
    Ship& shooter = sea.place(blue, "patrol", mid_sea);
    const Vec2 line = direction(Angle{static_cast<std::uint32_t>(random.next())});
    const Angle heading =
        bearing(line) + Angle::from_degrees(random.between(20, 160) + (random.chance(0.5F) ? 180.0F : 0.0F));
    Ship& target = sea.place(red, "patrol", mid_sea + line * random.between(50, 200), heading);
    target.contact.motion.speed_mps = random.between(0, 30);
    sea.order(target, {.verb = Verb::helm, .controls = {1, random.between(-1, 1)}});
    launch_shot(sea.world, shooter, shooter.design->batteries[0].weapon, mid_sea, mid_sea + line * 230);
    sea.run(0.5F);
    ASSERT_GT(sea.damage(target), 0) << "trial " << trial;
  }
}

struct TorpedoRun {
  TorpedoRun(std::string_view target_class, Vec2 offset, Angle heading, const std::vector<Island>& land = {})
      : sea(draw_waters(land)),
        boat(sea.place(blue, "patrol", mid_sea - Vec2{0, 140}, south)),
        target(sea.place(red, target_class, mid_sea + offset, heading)) {}

  void launch() {
    const Weapon& weapon = (*sea.world.rules)[boat.design->batteries[1].weapon];
    salvo(sea, boat, torpedo, lead_point(weapon, boat.position(), target.contact.motion));
    ASSERT_EQ(sea.shots_seen(blue, torpedo), 1);
  }

  float damage() {
    sea.run(10);
    return sea.damage(target);
  }

  Scenario sea;
  Ship& boat;
  Ship& target;
};

TEST(Torpedo, HitsAShipThatHoldsItsCourseAndMissesOneThatTurnsHard) {
  for (const float rudder : {0.0F, 1.0F}) {
    TorpedoRun run("destroyer", {-110, 100}, east);
    run.target.contact.motion.speed_mps = run.target.design->speed_mps;
    run.sea.order(run.target, {.verb = Verb::helm, .controls = {1, 0}});
    run.launch();
    run.sea.run(0.5F);
    run.sea.order(run.target, {.verb = Verb::helm, .controls = {1, rudder}});
    EXPECT_EQ(run.damage() > 0, rudder == 0);
  }
}

TEST(Torpedo, IsDrawnOffByADecoy) {
  for (const bool with_decoy : {false, true}) {
    TorpedoRun run("submarine", {-50, 100}, east);
    run.target.contact.motion.speed_mps = run.target.design->speed_mps;
    run.sea.order(run.target, {.verb = Verb::helm, .controls = {1, 0}});
    run.launch();
    run.sea.run(1);
    if (with_decoy) run.sea.use(run.target, decoy);
    EXPECT_EQ(run.damage() > 0, !with_decoy);
  }
}

TEST(Torpedo, IsStoppedByASandbar) {
  TorpedoRun run("cruiser", {0, 100}, east, sandbar);
  run.launch();
  EXPECT_EQ(run.damage(), 0);
}

TEST(Missile, HomesOnATurningShipBeyondAHill) {
  Scenario sea(draw_waters(ridge));
  const Ship& destroyer = sea.place(blue, "destroyer", mid_sea - Vec2{0, 150});
  sea.place(blue, "patrol", mid_sea + Vec2{-300, 300});
  const Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{0, 150});
  sea.order(boat, {.verb = Verb::helm, .controls = {1, 0.5F}});
  sea.run(1);
  salvo(sea, destroyer, missile, boat.position());
  sea.run(7);
  EXPECT_GT(sea.damage(boat), 0);
}

TEST(Missile, IsShotDownByPointDefenceBesideItsTarget) {
  Scenario sea;
  const Ship& destroyer = sea.place(blue, "destroyer", mid_sea);
  const Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{300, 0});
  sea.place(red, "cruiser", mid_sea + Vec2{300, 100});
  sea.run(1);
  salvo(sea, destroyer, missile, boat.position());
  EXPECT_TRUE(sea.run_until(5, [&] { return sea.view(blue).shots.at(0).fate == Fate::shot_down; }));
  sea.run(3);
  EXPECT_EQ(sea.damage(boat), 0);
}

TEST(Beam, BurnsAtOnceAndDrainsEnergyUntilSmokeBreaksIt) {
  Scenario sea;
  const Ship& cruiser = sea.place(blue, "cruiser", mid_sea);
  const Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{0, 140});
  sea.run(1);
  salvo(sea, cruiser, beam, boat.position());
  EXPECT_GT(sea.damage(boat), 0);
  sea.run(1);
  EXPECT_LT(cruiser.status.energy, cruiser.design->energy - 5);
  EXPECT_EQ(sea.view(red)[cruiser.id()].beam_target, boat.id());

  sea.use(boat, smoke);
  sea.step();
  const float before = sea.damage(boat);
  sea.run(1);
  EXPECT_EQ(sea.damage(boat), before);
}

TEST(Beam, IsBlockedByASandbarAndNeedsEnergy) {
  for (const bool blocked : {true, false}) {
    Scenario sea(draw_waters(blocked ? sandbar : std::vector<Island>{}));
    Ship& cruiser = sea.place(blue, "cruiser", mid_sea - Vec2{0, 70});
    sea.place(blue, "patrol", mid_sea + Vec2{200, 200});
    const Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{0, 70});
    if (!blocked) cruiser.status.energy = 0;
    salvo(sea, cruiser, beam, boat.position());
    EXPECT_EQ(sea.damage(boat), 0);
  }
}

TEST(Submarine, DivedIsFoundBySonarAndHarmedOnlyByDepthChargesNearBy) {
  for (const float apart_m : {100.0F, 200.0F}) {
    Scenario sea;
    const Ship& destroyer = sea.place(blue, "destroyer", mid_sea);
    const Ship& submarine = sea.place(red, "submarine", mid_sea + Vec2{0, apart_m});
    sea.use(submarine, dive);
    sea.order(destroyer, {.verb = Verb::fire_at_will});
    sea.run(3);
    salvo(sea, destroyer, gun, submarine.position());
    sea.run(3);
    EXPECT_TRUE(sea.sees(blue, submarine));
    EXPECT_EQ(sea.damage(submarine) > 0, apart_m == 100);
    for (const Harm& harm : submarine.harms) EXPECT_EQ((*sea.world.rules)[harm.weapon].kind, depth_charge);
  }
}

TEST(Submarine, DivedIsHiddenFromAShipWithoutSonarUntilItsAirRunsOut) {
  Scenario sea;
  sea.place(blue, "cruiser", mid_sea);
  const Ship& submarine = sea.place(red, "submarine", mid_sea + Vec2{0, 60});
  sea.use(submarine, dive);
  EXPECT_TRUE(sea.run_until(60, [&] { return sea.sees(blue, submarine); }));
  EXPECT_NEAR(seconds(sea.world.tick), 45, 1);
}

TEST(Mine, HarmsAShipThatCannotSeeItAndIsSailedRoundByOneWithSonar) {
  for (const std::string_view sweeper : {"cruiser", "destroyer"}) {
    Scenario sea;
    const Ship& layer = sea.place(red, "submarine", mid_sea + Vec2{0, 20}, south);
    const Ship& ship = sea.place(blue, sweeper, mid_sea - Vec2{190, 0});
    sea.use(layer, mine);
    sea.order(layer, {.verb = Verb::move, .point = mid_sea + Vec2{0, 900}});
    sea.run(10);
    EXPECT_EQ(sea.shots_seen(blue, mine), sweeper == "destroyer" ? 1 : 0);
    sea.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{300, 0}});
    sea.run(45);
    EXPECT_EQ(sea.damage(ship) > 0, sweeper == "cruiser");
    EXPECT_GT(ship.position().x, mid_sea.x + 250);
  }
}

TEST(Trigger, HeldDownFiresNoFasterAndNoFartherThanTheGunCan) {
  Scenario sea;
  const Ship& destroyer = sea.place(blue, "destroyer", mid_sea);
  const Battery& battery = destroyer.design->batteries[0];
  const Weapon& weapon = (*sea.world.rules)[battery.weapon];
  sea.order(destroyer, {.verb = Verb::helm, .point = mid_sea + Vec2{0, 1500}, .triggers = Slots::only(0)});
  float farthest_m = 0;
  while (sea.world.tick < 4 * weapon.reload_ticks) {
    sea.step();
    for (const Projectile& flying : sea.world.projectiles)
      farthest_m = std::max(farthest_m, distance(flying.shot.motion.position, mid_sea));
  }
  EXPECT_LE(sea.world.launches, 4 * battery.mounts.size());
  EXPECT_NEAR(farthest_m, weapon.range_m, 0.1F * weapon.range_m);
}

TEST(Ammunition, RunsOutAtSea) {
  Scenario sea;
  const Ship& layer = sea.place(blue, "submarine", mid_sea);
  const int carried = layer.status.batteries[*find_battery(*sea.world.rules, *layer.design, mine)].ammo;
  sea.before_step = [&] { sea.use(layer, mine); };
  sea.run(60);
  EXPECT_EQ(sea.world.launches, carried);
}

TEST(Submarine, WithADeckGunFiresItOnlyOnTheSurface) {
  for (const bool dived : {false, true}) {
    Scenario sea(draw_waters(), rules_with(R"({ weapon = "mines" })", R"({ weapon = "autocannon" })"));
    const Ship& submarine = sea.place(blue, "submarine", mid_sea);
    if (dived) sea.use(submarine, dive);
    sea.fire(submarine, gun, mid_sea + Vec2{100, 0});
    sea.run(1);
    EXPECT_EQ(sea.world.launches == 0, dived);
  }
}

TEST(Missile, LosesAShipThatHidesInSmoke) {
  Scenario sea;
  const Ship& destroyer = sea.place(blue, "destroyer", mid_sea);
  const Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{380, 0});
  sea.run(1);
  salvo(sea, destroyer, missile, boat.position());
  ASSERT_EQ(sea.world.projectiles.at(0).lock, boat.id());
  sea.use(boat, smoke);
  sea.run(0.5F);
  EXPECT_FALSE(sea.world.projectiles.at(0).lock);
}

TEST(Shield, IsGivenUpByFiring) {
  Scenario sea;
  Ship& destroyer = sea.place(blue, "destroyer", mid_sea);
  destroyer.shielded_until = ticks(60);
  sea.step();
  ASSERT_TRUE(destroyer.contact.shielded);
  salvo(sea, destroyer, gun, mid_sea + Vec2{200, 0});
  EXPECT_FALSE(destroyer.contact.shielded);
}

TEST(Duel, BetweenEqualShipsTakesAboutHalfAMinute) {
  const auto waters = draw_waters();
  for (const std::string_view class_id : {"patrol", "destroyer", "cruiser", "submarine"}) {
    std::vector<float> lengths_s;
    for (std::uint64_t seed = 0; seed < 9; ++seed) {
      Scenario sea(waters, stock_rules(), 1, seed);
      const Ship& a = sea.place(blue, class_id, mid_sea);
      const Ship& b = sea.place(red, class_id, mid_sea + Vec2{300, 20 * static_cast<float>(seed)}, west);
      sea.run(0.5F);
      for (const auto& [ship, enemy] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        sea.order(*ship, {.verb = Verb::fire_at_will});
        sea.order(*ship, {.verb = Verb::attack, .target = enemy->id()});
      }
      sea.run_until(120, [&] { return !a.afloat() || !b.afloat(); });
      lengths_s.push_back(seconds(sea.world.tick));
    }
    std::ranges::sort(lengths_s);
    EXPECT_GE(lengths_s[4], 20) << class_id;
    EXPECT_LE(lengths_s[4], 40) << class_id;
  }
}

TEST(Submarine, CannotDiveAgainUntilItHasAQuarterOfItsAir) {
  for (const float air : {0.2F, 0.3F}) {
    Scenario sea;
    Ship& boat = sea.place(blue, "submarine", mid_sea);
    boat.status.air = air;
    sea.use(boat, dive);
    sea.step();
    EXPECT_EQ(boat.contact.dived, air > 0.25F);
  }
}

TEST(Torpedo, IgnoresItsOwnSidesDecoy) {
  TorpedoRun run("cruiser", {0, 100}, east);
  run.sea.use(run.sea.place(blue, "submarine", mid_sea + Vec2{-80, -60}), decoy);
  run.launch();
  EXPECT_GT(run.damage(), 0);
}

TEST(Missile, GetsPastPointDefenceThatIsBusyWithAnother) {
  Scenario sea(draw_waters(), rules_with("range_m = 170\nreload_s = 1.5", "range_m = 170\nreload_s = 5"));
  const Ship& cruiser = sea.place(red, "cruiser", mid_sea, south);
  const std::array attackers{&sea.place(blue, "destroyer", mid_sea + Vec2{300, 0}),
                             &sea.place(blue, "destroyer", mid_sea - Vec2{300, 0})};
  sea.run(1);
  for (const Ship* attacker : attackers) salvo(sea, *attacker, missile, mid_sea);
  sea.run(6);
  EXPECT_EQ(sea.damage(cruiser), (*sea.world.rules)[attackers[0]->design->batteries[1].weapon].damage);
}

TEST(Gunnery, OffersNoShotThatLandWouldStop) {
  const auto can_hit = [](const std::vector<Island>& land, std::string_view shooter, std::size_t battery) {
    Scenario sea(draw_waters(land));
    const Ship& ship = sea.place(blue, shooter, mid_sea - Vec2{0, 110}, south);
    const Ship& target = sea.place(red, "cruiser", mid_sea + Vec2{0, 110});
    return firing_solution(*sea.world.rules, sea.world.sea(), ship.contact, ship.design->batteries[battery],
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
  Scenario sea;
  Ship& boat = sea.place(red, "patrol", mid_sea);
  sea.order(boat, {.verb = Verb::helm, .controls = {1, 1}});
  sea.run(6);
  const Weapon shell{.speed_mps = 200};
  const Vec2 from = boat.position() + Vec2{300, 0};
  const Vec2 point = lead_point(shell, from, boat.contact.motion);
  sea.run(distance(from, point) / shell.speed_mps);
  EXPECT_LT(distance(boat.position(), point), 8);
}

TEST(Gun, WaitsAMomentForATurretThatIsNearlyOnTarget) {
  Scenario sea;
  Ship& ship = sea.place(blue, "destroyer", mid_sea);
  ship.turrets[0].train_rad = {radians(90), radians(-60)};
  sea.fire(ship, gun, mid_sea + Vec2{0, 200});
  sea.run(0.6F);
  EXPECT_EQ(sea.world.launches, 2U);
}

}  // namespace
}  // namespace ironwake
