// Bases, sinking, returning and victory.
#include <gtest/gtest.h>

#include "server/sim/damage.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

const Vec2 red_base{3696, 3696};

TEST(Base, FiresOnAShipInItsReach) {
  Scenario map;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
    map.place(red, "patrol", mid_sea + Vec2{0, 50.0F * static_cast<float>(slot)});
  const Unit& raider = map.place(blue, "cruiser", red_base - Vec2{380, 0}, south);
  map.run(15);
  EXPECT_GT(map.damage(raider), 0);
}

TEST(Base, CannotBeHitFromBeyondItsOwnReach) {
  for (const float range_m : {400.0F, 600.0F}) {
    Scenario map(draw_nav_map(), rules_with("range_m = 385", "range_m = 800"));
    const Unit& cruiser = map.place(blue, "cruiser", red_base - Vec2{0, range_m}, south);
    map.fire(cruiser, weapon_kind("gun"), red_base);
    map.run(5);
    EXPECT_EQ(map.damage(map.world[base_of(red)]) > 0, range_m == 400);
  }
}

TEST(Base, RepairsAndRearmsItsShipsButNotItself) {
  Scenario map;
  Unit& base = map.world[base_of(red)];
  Unit& near = map.place(red, "destroyer", red_base + Vec2{200, 0});
  Unit& far = map.place(red, "destroyer", mid_sea);
  for (Unit* ship : {&base, &near, &far}) {
    ship->contact.hull -= 400;
    ship->status.batteries[1].ammo = 0;
  }
  map.run(30);
  EXPECT_EQ(map.damage(near), 0);
  EXPECT_EQ(near.status.batteries[1].ammo, 5);
  EXPECT_EQ(map.damage(far), 400);
  EXPECT_EQ(far.status.batteries[1].ammo, 0);
  EXPECT_EQ(map.damage(base), 400);
}

TEST(Base, HasMoreHullForALargerTeam) {
  EXPECT_GT(Scenario(draw_nav_map(), stock_rules(), 8).world[base_of(red, 8)].contact.hull,
            Scenario().world[base_of(red)].contact.hull);
}

TEST(SunkShip, IsReportedAndReturnsShieldedInTheClassChosen) {
  Scenario map;
  const Unit& hunter = map.place(blue, "cruiser", mid_sea);
  Unit& boat = map.place(red, "patrol", mid_sea + Vec2{0, 150});
  const ClassId submarine = find_class(*map.world.rules, "submarine").value();
  map.order(boat, {.verb = Verb::choose_class, .ship_class = submarine});
  map.order(hunter, {.verb = Verb::fire_at_will});
  ASSERT_TRUE(map.run_until(30, [&] { return !boat.afloat(); }));
  const Tick sunk = map.world.tick;
  EXPECT_EQ(std::get<Sinking>(map.notices.at(0)).by, hunter.owner());
  float total = 0;
  for (const Damage& apply_damage : std::get<Recap>(map.notices.at(1)).damage_taken)
    total += apply_damage.damage;
  EXPECT_NEAR(total, boat.design->hull, 0.01);
  EXPECT_EQ(map.world.scores[0].sunk, 1);

  ASSERT_TRUE(map.run_until(30, [&] { return boat.afloat(); }));
  EXPECT_EQ(map.world.tick - sunk, map.world.rules->match.respawn_ticks);
  EXPECT_EQ(boat.contact.ship_class, submarine);
  EXPECT_LT(distance(boat.position(), red_base), 300);
  EXPECT_FALSE(apply_damage(map.world, boat, {hunter.owner(), {}, 10}, mid_sea));
  map.run(7);
  EXPECT_TRUE(apply_damage(map.world, boat, {hunter.owner(), {}, 10}, mid_sea));
}

TEST(Refit, IsAtOnceInHarbourButNeverMendsAShip) {
  for (const float damage : {0.0F, 50.0F}) {
    Scenario map;
    Unit& ship = map.world[ship_of(SeatId{0}, 0)];
    const ClassId cruiser = find_class(*map.world.rules, "cruiser").value();
    ship.contact.hull -= damage;
    map.order(ship, {.verb = Verb::choose_class, .ship_class = cruiser});
    map.step();
    EXPECT_EQ(ship.contact.ship_class == cruiser, damage == 0);
  }
}

TEST(Refit, NeverRearmsAShipNorMakesItANeutralOne) {
  Scenario map;
  Unit& ship = map.world[ship_of(SeatId{0}, 0)];
  const ClassId first = ship.contact.ship_class;
  map.order(ship, {.verb = Verb::choose_class, .ship_class = (*map.world.rules)[harvesters].ship});
  map.step();
  EXPECT_EQ(ship.status.next_class, first);

  for (BatteryStatus& battery : ship.status.batteries) battery.ammo = 0;
  map.order(ship, {.verb = Verb::choose_class, .ship_class = *find_class(*map.world.rules, "cruiser")});
  map.step();
  EXPECT_EQ(ship.contact.ship_class, first);
}

TEST(Match, IsWonBySinkingTheBase) {
  Scenario map;
  map.world[base_of(red)].contact.hull = 100;
  const Unit& cruiser = map.place(blue, "cruiser", red_base - Vec2{350, 0}, south);
  map.order(cruiser, {.verb = Verb::fire_at_will});
  map.order(cruiser, {.verb = Verb::attack, .target = base_of(red)});
  ASSERT_TRUE(map.run_until(30, [&] { return map.world.outcome.has_value(); }));
  EXPECT_EQ(map.world.outcome->winner, blue);
  EXPECT_EQ(map.world.outcome->ending, Ending::base);
}

TEST(Match, GoesToTheHealthierBaseWhenTimeRunsOut) {
  for (const float damage : {0.0F, 1.0F}) {
    Scenario map(draw_nav_map(), rules_with("time_limit_s = 1200", "time_limit_s = 10"));
    map.world[base_of(blue)].contact.hull -= damage;
    map.run(10);
    EXPECT_EQ(map.world.outcome.value().winner, damage > 0 ? std::optional(red) : std::nullopt);
    EXPECT_EQ(map.world.outcome.value().ending, Ending::time);
  }
}

TEST(Base, DoesNotRepairAShipThatIsUnderFire) {
  Scenario map;
  Unit& ship = map.place(red, "destroyer", red_base + Vec2{200, 0});
  map.step();
  apply_damage(map.world, ship, {{blue}, {}, 100}, mid_sea);
  map.run(2.5F);
  EXPECT_EQ(map.damage(ship), 100);
  map.run(2);
  EXPECT_LT(map.damage(ship), 100);
}

TEST(SunkShip, LosesItsPassengersAndItsRecapHasTheWorstHarmFirst) {
  Scenario map;
  Unit& boat = map.place(red, "patrol", mid_sea);
  boat.status.passengers = 10;
  for (const auto& [slot, damage] : {std::pair(0U, 20.0F), {1U, 200.0F}, {2U, 200.0F}})
    apply_damage(map.world, boat, {owner_at(SeatId{0}), static_cast<WeaponId>(slot), damage}, mid_sea);
  EXPECT_EQ(boat.status.passengers, 0);
  const std::vector<Damage>& damage_taken = std::get<Recap>(map.world.notices.back()).damage_taken;
  EXPECT_EQ(damage_taken.front().weapon, WeaponId{1});
  EXPECT_EQ(damage_taken.back().weapon, WeaponId{0});
}

TEST(Refit, WaitsUntilThePassengersAreAshore) {
  Scenario map;
  Unit& ship = map.world[ship_of(SeatId{0}, 0)];
  ship.status.passengers = 10;
  map.order(ship, {.verb = Verb::choose_class, .ship_class = *find_class(*map.world.rules, "cruiser")});
  map.run(1);
  EXPECT_EQ(map.world.landed[index(blue)], 10);
}

TEST(Match, OnceOverLetsNoShotStillInTheAirDoHarm) {
  Scenario map;
  Unit& ship = map.place(red, "patrol", mid_sea);
  conclude(map.world, blue, Ending::time);
  EXPECT_FALSE(apply_damage(map.world, ship, {{blue}, {}, 100}, mid_sea));
}

TEST(Guns, FallSilentOnAWreckAndWhenTheMatchIsOver) {
  for (const bool over : {false, true}) {
    Scenario map;
    Unit& ship = map.place(blue, "destroyer", mid_sea);
    map.place(blue, "patrol", mid_sea + Vec2{200, 0});
    map.place(red, "cruiser", mid_sea + Vec2{0, 200});
    map.order(ship, {.verb = Verb::fire_at_will});
    ASSERT_TRUE(map.run_until(5, [&] { return map.world.launches > 0; }));
    const std::uint32_t fired = map.world.launches;
    if (over) {
      conclude(map.world, red, Ending::time);
    } else {
      apply_damage(map.world, ship, {{red}, {}, 10000}, mid_sea);
    }
    map.run(4);
    EXPECT_EQ(map.world.launches, fired) << over;
  }
}

}  // namespace
}  // namespace ironwake::server
