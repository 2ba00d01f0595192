// Bases, sinking, returning and victory.
#include <gtest/gtest.h>

#include "server/sim/damage.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

using enum Team;

const Vec2 red_base{3696, 3696};

TEST(Base, FiresOnAShipInItsReach) {
  Scenario sea;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
    sea.place(red, "patrol", mid_sea + Vec2{0, 50.0F * static_cast<float>(slot)});
  const Ship& raider = sea.place(blue, "cruiser", red_base - Vec2{380, 0}, south);
  sea.run(15);
  EXPECT_GT(sea.damage(raider), 0);
}

TEST(Base, CannotBeHitFromBeyondItsOwnReach) {
  for (const float range_m : {400.0F, 600.0F}) {
    Scenario sea(draw_waters(), rules_with("range_m = 385", "range_m = 800"));
    const Ship& cruiser = sea.place(blue, "cruiser", red_base - Vec2{0, range_m}, south);
    sea.fire(cruiser, WeaponKind::gun, red_base);
    sea.run(5);
    EXPECT_EQ(sea.damage(sea.world[base_of(red)]) > 0, range_m == 400);
  }
}

TEST(Base, RepairsAndRearmsItsShipsButNotItself) {
  Scenario sea;
  Ship& base = sea.world[base_of(red)];
  Ship& near = sea.place(red, "destroyer", red_base + Vec2{200, 0});
  Ship& far = sea.place(red, "destroyer", mid_sea);
  for (Ship* ship : {&base, &near, &far}) {
    ship->contact.hull -= 400;
    ship->status.batteries[1].ammo = 0;
  }
  sea.run(30);
  EXPECT_EQ(sea.damage(near), 0);
  EXPECT_EQ(near.status.batteries[1].ammo, 5);
  EXPECT_EQ(sea.damage(far), 400);
  EXPECT_EQ(far.status.batteries[1].ammo, 0);
  EXPECT_EQ(sea.damage(base), 400);
}

TEST(Base, HasMoreHullForALargerTeam) {
  EXPECT_GT(Scenario(draw_waters(), stock_rules(), 8).world[base_of(red)].contact.hull,
            Scenario().world[base_of(red)].contact.hull);
}

TEST(SunkShip, IsReportedAndReturnsShieldedInTheClassChosen) {
  Scenario sea;
  const Ship& hunter = sea.place(blue, "cruiser", mid_sea);
  Ship& boat = sea.place(red, "patrol", mid_sea + Vec2{0, 150});
  const ClassId submarine = find_class(*sea.world.rules, "submarine").value();
  sea.order(boat, {.verb = Verb::choose_class, .ship_class = submarine});
  sea.order(hunter, {.verb = Verb::fire_at_will});
  ASSERT_TRUE(sea.run_until(30, [&] { return !boat.afloat(); }));
  const Tick sunk = sea.world.tick;
  EXPECT_EQ(std::get<Sinking>(sea.notices.at(0)).by, hunter.id());
  float total = 0;
  for (const Harm& harm : std::get<Recap>(sea.notices.at(1)).harms) total += harm.damage;
  EXPECT_NEAR(total, boat.design->hull, 0.01);
  EXPECT_EQ(sea.world.scores[0].sunk, 1);

  ASSERT_TRUE(sea.run_until(30, [&] { return boat.afloat(); }));
  EXPECT_EQ(sea.world.tick - sunk, sea.world.rules->match.respawn_ticks);
  EXPECT_EQ(boat.contact.ship_class, submarine);
  EXPECT_LT(distance(boat.position(), red_base), 300);
  EXPECT_FALSE(harm(sea.world, boat, {hunter.id(), {}, 10}, mid_sea));
  sea.run(7);
  EXPECT_TRUE(harm(sea.world, boat, {hunter.id(), {}, 10}, mid_sea));
}

TEST(Refit, IsAtOnceInHarbourButNeverMendsAShip) {
  for (const float damage : {0.0F, 50.0F}) {
    Scenario sea;
    Ship& ship = sea.world[ship_of(SeatId{0}, 0)];
    const ClassId cruiser = find_class(*sea.world.rules, "cruiser").value();
    ship.contact.hull -= damage;
    sea.order(ship, {.verb = Verb::choose_class, .ship_class = cruiser});
    sea.step();
    EXPECT_EQ(ship.contact.ship_class == cruiser, damage == 0);
  }
}

TEST(Refit, NeverRearmsAShipNorMakesItANeutralOne) {
  Scenario sea;
  Ship& ship = sea.world[ship_of(SeatId{0}, 0)];
  const ClassId first = ship.contact.ship_class;
  sea.order(ship, {.verb = Verb::choose_class, .ship_class = (*sea.world.rules)[harvesters].ship});
  sea.step();
  EXPECT_EQ(ship.status.next_class, first);

  for (BatteryStatus& battery : ship.status.batteries) battery.ammo = 0;
  sea.order(ship, {.verb = Verb::choose_class, .ship_class = *find_class(*sea.world.rules, "cruiser")});
  sea.step();
  EXPECT_EQ(ship.contact.ship_class, first);
}

TEST(Match, IsWonBySinkingTheBase) {
  Scenario sea;
  sea.world[base_of(red)].contact.hull = 100;
  const Ship& cruiser = sea.place(blue, "cruiser", red_base - Vec2{350, 0}, south);
  sea.order(cruiser, {.verb = Verb::fire_at_will});
  sea.order(cruiser, {.verb = Verb::attack, .target = base_of(red)});
  ASSERT_TRUE(sea.run_until(30, [&] { return sea.world.outcome.has_value(); }));
  EXPECT_EQ(sea.world.outcome->winner, blue);
  EXPECT_EQ(sea.world.outcome->ending, Ending::base);
}

TEST(Match, GoesToTheHealthierBaseWhenTimeRunsOut) {
  for (const float damage : {0.0F, 1.0F}) {
    Scenario sea(draw_waters(), rules_with("time_limit_s = 1200", "time_limit_s = 10"));
    sea.world[base_of(blue)].contact.hull -= damage;
    sea.run(10);
    EXPECT_EQ(sea.world.outcome.value().winner, damage > 0 ? std::optional(red) : std::nullopt);
    EXPECT_EQ(sea.world.outcome.value().ending, Ending::time);
  }
}

TEST(Base, DoesNotRepairAShipThatIsUnderFire) {
  Scenario sea;
  Ship& ship = sea.place(red, "destroyer", red_base + Vec2{200, 0});
  sea.step();
  harm(sea.world, ship, {base_of(blue), {}, 100}, mid_sea);
  sea.run(2.5F);
  EXPECT_EQ(sea.damage(ship), 100);
  sea.run(2);
  EXPECT_LT(sea.damage(ship), 100);
}

TEST(SunkShip, LosesItsPassengersAndItsRecapHasTheWorstHarmFirst) {
  Scenario sea;
  Ship& boat = sea.place(red, "patrol", mid_sea);
  boat.status.passengers = 10;
  for (const auto& [slot, damage] : {std::pair(0U, 20.0F), {1U, 200.0F}, {2U, 200.0F}})
    harm(sea.world, boat, {ship_of(SeatId{0}, slot), {}, damage}, mid_sea);
  EXPECT_EQ(boat.status.passengers, 0);
  const std::vector<Harm>& harms = std::get<Recap>(sea.world.notices.back()).harms;
  EXPECT_EQ(harms.front().by, ship_of(SeatId{0}, 1));
  EXPECT_EQ(harms.back().by, ship_of(SeatId{0}, 0));
}

TEST(Refit, WaitsUntilThePassengersAreAshore) {
  Scenario sea;
  Ship& ship = sea.world[ship_of(SeatId{0}, 0)];
  ship.status.passengers = 10;
  sea.order(ship, {.verb = Verb::choose_class, .ship_class = *find_class(*sea.world.rules, "cruiser")});
  sea.run(1);
  EXPECT_EQ(sea.world.landed[index(blue)], 10);
}

TEST(Match, OnceOverLetsNoShotStillInTheAirDoHarm) {
  Scenario sea;
  Ship& ship = sea.place(red, "patrol", mid_sea);
  conclude(sea.world, blue, Ending::time);
  EXPECT_FALSE(harm(sea.world, ship, {base_of(blue), {}, 100}, mid_sea));
}

TEST(Guns, FallSilentOnAWreckAndWhenTheMatchIsOver) {
  for (const bool over : {false, true}) {
    Scenario sea;
    Ship& ship = sea.place(blue, "destroyer", mid_sea);
    sea.place(blue, "patrol", mid_sea + Vec2{200, 0});
    sea.place(red, "cruiser", mid_sea + Vec2{0, 200});
    sea.order(ship, {.verb = Verb::fire_at_will});
    ASSERT_TRUE(sea.run_until(5, [&] { return sea.world.launches > 0; }));
    const std::uint32_t fired = sea.world.launches;
    if (over) {
      conclude(sea.world, red, Ending::time);
    } else {
      harm(sea.world, ship, {base_of(red), {}, 10000}, mid_sea);
    }
    sea.run(4);
    EXPECT_EQ(sea.world.launches, fired) << over;
  }
}

}  // namespace
}  // namespace ironwake
