// Orders that wait behind others, orders whose target goes away, and ships that are sent together.
#include <gtest/gtest.h>

#include "server/sim/damage.hpp"
#include "server/sim/settlements.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

constexpr SiteId nearer_town{0};
constexpr SiteId second_town{1};
constexpr Vec2 second_place = mid_sea + Vec2{900, 0};
constexpr Vec2 far_south = mid_sea + Vec2{0, 900};

Island islet(Vec2 centre, Vec2 half = {40, 40}) { return {centre - half, centre + half}; }

Scenario two_towns() {
  return Scenario(draw_nav_map({islet(mid_sea), islet(second_place)}, {mid_sea, second_place}));
}

bool lies_idle(const Unit& ship) {
  return ship.task.verb == Verb::stop && ship.queue.empty() && ship.contact.motion.speed_mps == 0;
}

bool ends_at(Scenario& map, const Unit& ship, Vec2 place, float within_m = 40) {
  map.run(1);
  return map.run_until(200, [&] { return lies_idle(ship); }) && within(ship.position(), place, within_m);
}

void sink(Scenario& map, Unit& ship) {
  apply_damage(map.world, ship, {{opponent(ship.team)}, {}, 100000}, ship.position());
}

TEST(RallyPoint, SendsASunkShipOnItsReturnUnlessItIsStopped) {
  constexpr Vec2 rally{900, 900};
  for (const bool stopped : {false, true}) {
    Scenario map;
    Unit& ship = map.place(blue, "patrol", mid_sea);
    sink(map, ship);
    map.order(ship, {.verb = Verb::move, .point = far_south});
    map.order(ship, {.verb = Verb::move, .point = rally});
    map.run(10);
    ASSERT_EQ(ship.status.queued.size(), 1U);
    if (stopped) map.order(ship, {.verb = Verb::stop});
    ASSERT_TRUE(map.run_until(60, [&] { return ship.afloat(); }));
    EXPECT_EQ(ends_at(map, ship, rally), !stopped);
  }
}

TEST(RallyPoint, OfAShipInWarpIsKeptUnlessTheTripIsBrokenOff) {
  for (const bool broken_off : {false, true}) {
    Scenario map = two_towns();
    map.world.mode.attrition = false;
    Unit& ship = map.place(blue, "destroyer", {700, 700});
    map.order(ship, {.verb = Verb::warp, .point = mid_sea, .warp_speed = 3});
    map.order(ship, {.verb = Verb::orbit, .queued = true, .site = nearer_town});
    ASSERT_TRUE(map.run_until(10, [&] { return !ship.afloat(); }));
    if (broken_off) map.order(ship, {.verb = Verb::stop});
    ASSERT_TRUE(map.run_until(120, [&] { return ship.afloat(); }));
    map.run(1);
    EXPECT_EQ(ship.task.site == nearer_town, !broken_off);
  }
}

TEST(QueuedOrders, TwoSettlementsAreScannedAndWonInTurnAndTheLastIsKept) {
  Scenario map = two_towns();
  const Unit& ship = map.place(blue, "destroyer", mid_sea - Vec2{600, 0});
  map.order(ship, {.verb = Verb::orbit, .site = nearer_town});
  map.order(ship, {.verb = Verb::orbit, .queued = true, .site = second_town});
  EXPECT_TRUE(map.run_until(150, [&] { return map.world[second_town].owner == blue; }));
  EXPECT_EQ(map.world[nearer_town].owner, blue);
  map.run(60);
  EXPECT_EQ(ship.task.site, second_town);
}

TEST(QueuedOrders, WaitUntilAShipThatEvacuatesIsFull) {
  Scenario map = two_towns();
  const Unit& ship = map.place(blue, "destroyer", mid_sea - Vec2{600, 0});
  map.world[nearer_town] = {.people = 500, .stores = 100, .scanned = {true, false}, .owner = blue};
  raise_distress(map.world, nearer_town, never);
  map.order(ship, {.verb = Verb::orbit, .site = nearer_town});
  map.order(ship, {.verb = Verb::move, .queued = true, .point = far_south});
  EXPECT_TRUE(ends_at(map, ship, far_south));
  EXPECT_EQ(ship.status.passengers, ship.design->passengers);
}

TEST(QueuedOrders, FollowEveryOrderThatHasNoEndOfItsOwn) {
  const Vec2 place = mid_sea - Vec2{0, 700};
  const UnitId mate = ship_of(SeatId{0}, 1);
  for (const Order& endless :
       {Order{.verb = Verb::patrol, .point = place}, Order{.verb = Verb::orbit, .point = place},
        Order{.verb = Verb::follow, .point = place}, Order{.verb = Verb::orbit, .target = mate},
        Order{.verb = Verb::follow, .target = mate}}) {
    SCOPED_TRACE(index(endless.verb));
    Scenario map;
    const Unit& ship = map.place(blue, "destroyer", mid_sea);
    map.place(blue, "cruiser", endless.target ? place : mid_sea + Vec2{900, 0});
    map.order(ship, endless);
    map.order(ship, {.verb = Verb::move, .queued = true, .point = far_south});
    EXPECT_TRUE(map.run_until(60, [&] { return within(ship.position(), place, 200); }));
    EXPECT_TRUE(ends_at(map, ship, far_south));
  }
}

TEST(QueuedOrders, WaitForAWarpAndDoNotCancelIt) {
  Scenario map;
  Unit& ship = map.place(blue, "destroyer", mid_sea);
  ship.status.warp.ready = 0;
  const Vec2 onward{1100, 500};
  map.order(ship, {.verb = Verb::warp, .point = {700, 700}, .warp_speed = 3});
  map.order(ship, {.verb = Verb::move, .queued = true, .point = onward});
  EXPECT_TRUE(map.run_until(10, [&] { return !ship.afloat(); }));
  EXPECT_TRUE(ends_at(map, ship, onward));
}

TEST(LostTarget, ShipsSentToASettlementThatIsRazedFinishTheVoyage) {
  Scenario map = two_towns();
  const Unit& ship = map.place(blue, "destroyer", mid_sea - Vec2{1200, 0});
  map.order(ship, {.verb = Verb::orbit, .site = nearer_town});
  map.run(5);
  map.world[nearer_town] = {};
  EXPECT_TRUE(ends_at(map, ship, mid_sea, 160));
}

TEST(LostTarget, ARazedSettlementIsPassedOverWhenAnotherOrderWaits) {
  Scenario map = two_towns();
  const Unit& ship = map.place(blue, "destroyer", far_south - Vec2{600, 0});
  map.order(ship, {.verb = Verb::orbit, .site = nearer_town});
  map.order(ship, {.verb = Verb::orbit, .queued = true, .site = second_town});
  map.order(ship, {.verb = Verb::move, .queued = true, .point = far_south});
  map.step();
  map.world[nearer_town] = map.world[second_town] = {};
  EXPECT_TRUE(map.run_until(45, [&] { return within(ship.position(), far_south, 40); }));
}

TEST(LostTarget, ShipsSentAfterAShipThatSinksFinishTheVoyage) {
  for (const Verb verb : {Verb::attack, Verb::follow, Verb::orbit}) {
    SCOPED_TRACE(index(verb));
    Scenario map;
    const Unit& ship = map.place(blue, "destroyer", mid_sea - Vec2{1200, 0});
    map.place(blue, "patrol", mid_sea + Vec2{200, 0});
    Unit& target = map.place(red, "cruiser", mid_sea);
    map.run(1);
    map.order(ship, {.verb = verb, .target = target.id()});
    map.run(5);
    sink(map, target);
    EXPECT_TRUE(ends_at(map, ship, mid_sea));
  }
}

TEST(LostTarget, ASinkingInTheFogChangesNothing) {
  const auto track_of_hunter = [](bool sunk) {
    Scenario map;
    const Unit& ship = map.place(blue, "destroyer", mid_sea);
    Unit& target = map.place(red, "cruiser", mid_sea + Vec2{300, 0});
    map.run(1);
    map.order(ship, {.verb = Verb::move, .point = mid_sea - Vec2{600, 0}});
    map.order(ship, {.verb = Verb::attack, .queued = true, .target = target.id()});
    EXPECT_TRUE(map.run_until(60, [&] { return !map.sees(blue, target); }));
    if (sunk) sink(map, target);
    EXPECT_TRUE(map.run_until(60, [&] { return ship.queue.empty(); }));
    map.run(10);
    return ship.contact.motion;
  };
  EXPECT_EQ(track_of_hunter(true), track_of_hunter(false));
}

/// Sends three ships from one side of a round island to the other. Each outer one has its own shortest way.
void expect_one_route(const std::function<void(Scenario&, const Unit&)>& send, Vec2 goal) {
  Scenario map(draw_nav_map({islet(mid_sea, {200, 200}), islet(goal + Vec2{200, 0})}, {goal + Vec2{200, 0}}));
  const std::array ships{&map.place(blue, "patrol", mid_sea + Vec2{-900, -70}),
                         &map.place(blue, "cruiser", mid_sea + Vec2{-900, 5}),
                         &map.place(blue, "destroyer", mid_sea + Vec2{-900, 70})};
  send(map, *ships[0]);
  float widest_m = 0;
  EXPECT_TRUE(map.run_until(200, [&] {
    for (const Unit* ship : ships)
      widest_m = std::max(widest_m, distance(ship->position(), ships[1]->position()));
    return within(ships[1]->position(), goal, 200);
  }));
  EXPECT_LT(widest_m, 220);
}

TEST(GroupOrder, TakesOneRouteRoundAnIslandAndArrivesTogether) {
  for (const Verb verb : {Verb::move, Verb::attack_move, Verb::patrol, Verb::orbit, Verb::follow}) {
    SCOPED_TRACE(index(verb));
    expect_one_route(
        [&](Scenario& map, const Unit& ship) {
          map.order(ship, {.verb = verb,
                           .ships = whole_fleet,
                           .point = second_place,
                           .site = verb == Verb::orbit ? std::optional(nearer_town) : std::nullopt});
        },
        second_place);
  }
}

TEST(GroupOrder, TakesOneRouteWhenItWasQueued) {
  expect_one_route(
      [&](Scenario& map, const Unit& ship) {
        map.order(ship, {.verb = Verb::move, .ships = whole_fleet, .point = mid_sea - Vec2{600, 0}});
        map.order(ship, {.verb = Verb::move, .ships = whole_fleet, .queued = true, .point = second_place});
      },
      second_place);
}

TEST(GroupOrder, DoesNotSendAShipRoundALongWallToJoinTheOthers) {
  Scenario map(draw_nav_map({islet(mid_sea, {900, 30})}));
  map.place(blue, "destroyer", mid_sea - Vec2{0, 150});
  const Unit& beyond = map.place(blue, "destroyer", mid_sea + Vec2{0, 150});
  map.order(beyond, {.verb = Verb::move, .ships = {0b011}, .point = mid_sea + Vec2{0, 600}});
  map.run(1);
  EXPECT_EQ(beyond.status.route.size(), 1);
}

TEST(GroupOrder, AdvancesTogetherOnAFarBaseAndFightsWhatItMeets) {
  Scenario map;
  const Unit& boat = map.place(blue, "patrol", mid_sea, south);
  const Unit& cruiser = map.place(blue, "cruiser", mid_sea + Vec2{70, -70}, south);
  const Unit& picket = map.place(red, "patrol", mid_sea + Vec2{900, 600});
  map.order(boat, {.verb = Verb::fire_at_will, .ships = {0b011}});
  map.order(boat, {.verb = Verb::attack, .ships = {0b011}, .target = base_of(red)});
  map.run(25);
  EXPECT_LT(distance(boat.position(), cruiser.position()), 150);
  EXPECT_TRUE(map.run_until(120, [&] { return !picket.afloat(); }));
  EXPECT_TRUE(map.run_until(200, [&] { return map.damage(map.world[base_of(red)]) > 0; }));
}

}  // namespace
}  // namespace ironwake::server
