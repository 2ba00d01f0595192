// Each order doing what it says, and bad ones doing nothing.
#include <bit>

#include <gtest/gtest.h>

#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

bool is_idle(const Unit& ship) { return ship.task.verb == Verb::stop && ship.contact.motion.speed_mps == 0; }

TEST(Orders, WaitTheirTurnWhenQueued) {
  Scenario map;
  const Unit& ship = map.place(blue, "destroyer", mid_sea);
  const Vec2 first = mid_sea + Vec2{300, 0};
  const Vec2 second = mid_sea + Vec2{300, 300};
  map.order(ship, {.verb = Verb::move, .point = first});
  map.order(ship, {.verb = Verb::move, .queued = true, .point = second});
  map.step();
  EXPECT_EQ(ship.status.route[0], first);
  EXPECT_EQ(ship.status.queued[0], second);
  EXPECT_TRUE(map.run_until(30, [&] { return within(ship.position(), first, 50); }));
  EXPECT_TRUE(map.run_until(40, [&] { return is_idle(ship); }));
  EXPECT_LT(distance(ship.position(), second), 25);
}

TEST(Orders, StopClearsTheQueue) {
  Scenario map;
  const Unit& ship = map.place(blue, "destroyer", mid_sea);
  for (int leg = 0; leg < 20; ++leg)
    map.order(ship, {.verb = Verb::move, .queued = true, .point = mid_sea + Vec2{900, 0}});
  map.run(5);
  map.order(ship, {.verb = Verb::stop});
  map.run(10);
  EXPECT_TRUE(is_idle(ship));
  EXPECT_TRUE(ship.status.queued.empty());
}

TEST(Formation, KeepsFastShipsLevelWithSlowOnesAndArrivesAbreast) {
  Scenario map;
  const std::array ships{&map.place(blue, "patrol", mid_sea - Vec2{600, 60}),
                         &map.place(blue, "cruiser", mid_sea - Vec2{600, 0}),
                         &map.place(blue, "destroyer", mid_sea - Vec2{600, -60})};
  map.order(*ships[0], {.verb = Verb::move, .ships = whole_fleet, .point = mid_sea + Vec2{600, 0}});
  float widest_m = 0;
  EXPECT_TRUE(map.run_until(100, [&] {
    for (const Unit* ship : ships)
      widest_m = std::max(widest_m, std::abs(ship->position().x - ships[1]->position().x));
    return map.world.tick > 1 && is_idle(*ships[0]) && is_idle(*ships[1]) && is_idle(*ships[2]);
  }));
  EXPECT_LT(widest_m, 60);
  EXPECT_NEAR(ships[0]->position().y, mid_sea.y - 60, 15);
  EXPECT_NEAR(ships[2]->position().y, mid_sea.y + 60, 15);
}

TEST(Attack, ChasesAndSinksItsTarget) {
  Scenario map;
  const Unit& hunter = map.place(blue, "destroyer", mid_sea);
  const Unit& prey = map.place(red, "cruiser", mid_sea + Vec2{430, 0});
  map.run(0.5F);
  map.order(prey, {.verb = Verb::move, .point = mid_sea + Vec2{1500, -500}});
  map.order(hunter, {.verb = Verb::fire_at_will});
  map.order(hunter, {.verb = Verb::attack, .target = prey.id()});
  EXPECT_TRUE(map.run_until(120, [&] { return !prey.afloat(); }));
  map.step();
  EXPECT_EQ(hunter.task.verb, Verb::stop);
}

TEST(Attack, GoesToWhereALostTargetWasLastSeenAndNoFurther) {
  Scenario map;
  const Unit& hunter = map.place(blue, "cruiser", mid_sea);
  const Unit& prey = map.place(red, "patrol", mid_sea + Vec2{400, 0});
  map.run(0.5F);
  map.order(prey, {.verb = Verb::move, .point = mid_sea + Vec2{1500, -900}});
  map.order(hunter, {.verb = Verb::attack, .target = prey.id()});
  ASSERT_TRUE(map.run_until(20, [&] { return !map.sees(blue, prey); }));
  const Vec2 last_seen = prey.position();
  EXPECT_TRUE(map.run_until(60, [&] { return is_idle(hunter); }));
  EXPECT_LT(distance(hunter.position(), last_seen), 30);
}

TEST(AttackMove, StopsToFightAndThenGoesOn) {
  Scenario map;
  const Unit& ship = map.place(blue, "destroyer", mid_sea - Vec2{600, 0});
  const Unit& enemy = map.place(red, "cruiser", mid_sea + Vec2{0, 200});
  map.order(ship, {.verb = Verb::fire_at_will});
  map.order(ship, {.verb = Verb::attack_move, .point = mid_sea + Vec2{900, 0}});
  ASSERT_TRUE(map.run_until(120, [&] { return !enemy.afloat(); }));
  EXPECT_TRUE(map.run_until(90, [&] { return is_idle(ship); }));
  EXPECT_LT(distance(ship.position(), mid_sea + Vec2{900, 0}), 25);
}

TEST(Patrol, GoesThereAndBackForGood) {
  Scenario map;
  const Unit& ship = map.place(blue, "patrol", mid_sea);
  map.order(ship, {.verb = Verb::patrol, .point = mid_sea + Vec2{400, 0}});
  for (int leg = 1; leg <= 4; ++leg) {
    const Vec2 end = mid_sea + Vec2{leg % 2 == 1 ? 400.0F : 0.0F, 0};
    EXPECT_TRUE(map.run_until(30, [&] { return within(ship.position(), end, 40); })) << leg;
  }
}

TEST(HoldFire, KeepsTheGunsQuiet) {
  Scenario map;
  const Unit& ship = map.place(blue, "destroyer", mid_sea);
  map.place(red, "cruiser", mid_sea + Vec2{0, 200});
  map.order(ship, {.verb = Verb::fire_at_will});
  map.run(5);
  const std::uint32_t fired = map.world.launches;
  map.order(ship, {.verb = Verb::hold_fire});
  map.run(20);
  EXPECT_GT(fired, 0U);
  EXPECT_EQ(map.world.launches, fired);
}

TEST(Follow, KeepsNearAShipOrAMovingPoint) {
  Scenario map;
  const Unit& leader = map.place(blue, "cruiser", mid_sea - Vec2{500, 0});
  const Unit& escort = map.place(blue, "patrol", mid_sea + Vec2{-700, 200});
  const Unit& chaser = map.place(blue, "destroyer", mid_sea + Vec2{-500, -600});
  map.order(leader, {.verb = Verb::move, .point = mid_sea + Vec2{900, 300}});
  map.order(escort, {.verb = Verb::follow, .target = leader.id()});
  Vec2 cursor = chaser.position();
  for (int second = 0; second < 60; ++second) {
    map.order(chaser, {.verb = Verb::follow, .point = cursor += Vec2{12, -4}});
    map.run(1);
  }
  EXPECT_LT(distance(escort.position(), leader.position()), 130);
  EXPECT_LT(distance(chaser.position(), cursor), 100);
}

TEST(Orbit, CirclesAPointAtASteadyDistance) {
  Scenario map;
  const Unit& ship = map.place(blue, "destroyer", mid_sea - Vec2{500, 0});
  map.order(ship, {.verb = Verb::orbit, .point = mid_sea});
  map.run(40);
  float swept_rad = 0;
  for (int second = 0; second < 45; ++second) {
    const Angle before = bearing(ship.position() - mid_sea);
    map.run(1);
    swept_rad += (bearing(ship.position() - mid_sea) - before).radians();
    EXPECT_NEAR(distance(ship.position(), mid_sea), 130, 20);
  }
  EXPECT_GT(std::abs(swept_rad), 2 * pi);
}

TEST(Evade, RunsFromAShipUntilItIsWellAway) {
  Scenario map;
  const Unit& ship = map.place(blue, "destroyer", mid_sea);
  const Unit& threat = map.place(red, "cruiser", mid_sea + Vec2{200, 0});
  map.run(0.5F);
  map.order(ship, {.verb = Verb::evade, .target = threat.id()});
  map.run(70);
  EXPECT_TRUE(is_idle(ship));
  EXPECT_LT(ship.position().x, mid_sea.x - 400);
}

TEST(Helm, SteersAndFiresOneShipAtATime) {
  Scenario map;
  const Unit& first = map.place(blue, "patrol", mid_sea);
  const Unit& second = map.place(blue, "destroyer", mid_sea + Vec2{0, 400});
  map.order(first, {.verb = Verb::helm,
                    .point = mid_sea + Vec2{200, 0},
                    .controls = {1, 0.3F},
                    .triggers = Slots::only(0)});
  map.run(3);
  EXPECT_GT(first.contact.motion.heading.radians(), 0.3F);
  EXPECT_GT(map.world.launches, 4U);
  map.order(second, {.verb = Verb::helm});
  map.step();
  EXPECT_EQ(slot_at_helm(map.world, SeatId{0}), 1);
  EXPECT_EQ(first.task.verb, Verb::stop);
}

TEST(BadOrder, IsDroppedAndChangesNothing) {
  const auto course = [](const std::function<Order(const Unit& own, const Unit& hidden)>& make) {
    Scenario map;
    const Unit& ship = map.place(blue, "destroyer", mid_sea);
    const Unit& hidden = map.place(red, "patrol", mid_sea + Vec2{900, 0});
    map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{0, 500}});
    map.fire(ship, weapon_kind("depth_charge"), mid_sea + Vec2{100, 0});
    map.run(1);
    if (make) map.order(ship, make(ship, hidden));
    map.run(5);
    return hash(map.world);
  };
  const std::uint64_t untouched = course({});
  const auto dropped = [&](const Order& order) {
    return course([&](const Unit&, const Unit&) { return order; }) == untouched;
  };
  const float nan = std::nanf("");
  const Vec2 near = mid_sea + Vec2{100, 0};

  EXPECT_FALSE(dropped({.verb = Verb::fire, .point = near}));
  EXPECT_TRUE(dropped({.verb = Verb::move, .point = {nan, 0}}));
  EXPECT_TRUE(dropped({.verb = Verb::move, .point = {0, HUGE_VALF}}));
  EXPECT_TRUE(dropped({.verb = Verb::helm, .controls = {2, 0}}));
  EXPECT_TRUE(dropped({.verb = Verb::helm, .controls = {0, nan}}));
  EXPECT_TRUE(dropped({.verb = Verb::fire, .point = mid_sea + Vec2{500, 0}})) << "out of range";
  EXPECT_TRUE(dropped({.verb = Verb::fire, .point = near, .battery = 2})) << "still reloading";
  EXPECT_TRUE(dropped({.verb = Verb::fire, .point = near, .battery = 200}));
  EXPECT_TRUE(dropped({.verb = Verb::use, .battery = 0})) << "not an ability";
  EXPECT_TRUE(dropped({.verb = Verb::attack}));
  EXPECT_TRUE(dropped({.verb = Verb::attack, .target = base_of(blue)}));
  EXPECT_TRUE(dropped({.verb = Verb::follow, .target = UnitId{60000}}));
  EXPECT_TRUE(dropped({.verb = Verb::choose_class, .ship_class = base_class}));
  for (const Verb verb : {Verb::attack, Verb::follow, Verb::orbit, Verb::evade}) {
    EXPECT_EQ(
        course([&](const Unit&, const Unit& hidden) { return Order{.verb = verb, .target = hidden.id()}; }),
        untouched);
  }
}

TEST(RandomOrders, BreakNoRule) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const MatchSetup setup = bot_match(seed, 1);
    Scenario map(setup.nav_map, setup.rules, 3, seed);
    Random random(seed);
    const auto number = [&](float low, float high) {
      return random.chance(0.05F) ? std::bit_cast<float>(static_cast<std::uint32_t>(random.next()))
                                  : random.between(low, high);
    };
    const auto byte = [&](std::size_t count) { return static_cast<std::uint8_t>(random.below(count)); };
    for (Tick tick = 0; tick < ticks(400); ++tick) {
      Order order{static_cast<Verb>(byte(16)),
                  {byte(16)},
                  random.chance(0.3F),
                  {number(-200, 2300), number(-200, 2300)},
                  {},
                  byte(7),
                  static_cast<ClassId>(byte(6)),
                  {number(-1, 1), number(-1, 1)},
                  {byte(256)}};
      order.warp_speed = byte(11);
      if (random.chance(0.5F)) order.site = static_cast<SiteId>(byte(3));
      if (random.chance(0.5F)) order.target = static_cast<UnitId>(byte(40));
      if (random.chance(0.1F)) map.orders.push_back({static_cast<SeatId>(byte(7)), order});
      ASSERT_NO_THROW(map.step());
    }
    EXPECT_GT(map.world.launches, 0U);
  }
}

TEST(AttackMove, DoesNotStopForAnEnemyWhileHoldingFire) {
  Scenario map;
  const Unit& ship = map.place(blue, "destroyer", mid_sea);
  map.place(red, "cruiser", mid_sea + Vec2{200, 150});
  map.order(ship, {.verb = Verb::attack_move, .point = mid_sea + Vec2{700, 0}});
  EXPECT_TRUE(map.run_until(60, [&] { return is_idle(ship); }));
}

TEST(Follow, FindsItsWayRoundLand) {
  Scenario map(draw_nav_map({{mid_sea - Vec2{30, 400}, mid_sea + Vec2{30, 400}}}));
  const Unit& escort = map.place(blue, "patrol", mid_sea - Vec2{200, 0});
  const Unit& leader = map.place(blue, "cruiser", mid_sea + Vec2{200, 0});
  map.order(escort, {.verb = Verb::follow, .target = leader.id()});
  EXPECT_TRUE(map.run_until(60, [&] { return within(escort.position(), leader.position(), 130); }));
}

TEST(Orbit, GoesAboutWhereLandCrossesTheRing) {
  Scenario map(draw_nav_map({{mid_sea + Vec2{40, -900}, mid_sea + Vec2{400, 900}}}));
  const Unit& ship = map.place(blue, "patrol", mid_sea - Vec2{130, 0}, north);
  map.order(ship, {.verb = Verb::orbit, .point = mid_sea});
  for (const float side : {-1.0F, 1.0F, -1.0F})
    EXPECT_TRUE(map.run_until(30, [&] { return (ship.position().y - mid_sea.y) * side > 90; }));
}

TEST(Formation, DoesNotWaitForAShipThatIsFarAway) {
  Scenario map;
  const Unit& boat = map.place(blue, "patrol", mid_sea);
  map.place(blue, "cruiser", mid_sea - Vec2{900, 0});
  map.order(boat, {.verb = Verb::move, .ships = {0b011}, .point = mid_sea + Vec2{1200, 0}});
  map.run(10);
  EXPECT_NEAR(boat.contact.motion.speed_mps, boat.design->speed_mps, 1);
}

}  // namespace
}  // namespace ironwake::server
