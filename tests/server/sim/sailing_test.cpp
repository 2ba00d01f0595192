// Ships following their routes like boats, among land and each other.
#include <gtest/gtest.h>

#include "server/sim/steering.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

constexpr std::array<std::string_view, 4> classes{"patrol", "destroyer", "cruiser", "submarine"};

/// A wall down the whole sea, 400 m thick, with one strait through its middle.
std::vector<Island> strait(float width_m) {
  return {{{1848, 0}, {2248, mid_sea.y - width_m / 2}}, {{1848, mid_sea.y + width_m / 2}, {2248, 4096}}};
}

bool has_arrived(const Unit& ship) {
  return ship.task.verb == Verb::stop && ship.contact.motion.speed_mps == 0;
}

/// How far apart two hulls are; negative when they overlap.
float gap_m(const Unit& a, const Unit& b) {
  const Segment link = shortest_link(keel(a.contact.motion, *a.design), keel(b.contact.motion, *b.design));
  return distance(link.from, link.to) - (a.design->beam_m + b.design->beam_m) / 2;
}

TEST(Sailing, ArrivesFromAnyDirectionWithoutCircling) {
  const auto nav_map = draw_nav_map();
  Random random(1);
  for (std::size_t trial = 0; trial < 120; ++trial) {
    Scenario map(nav_map);
    Unit& ship = map.place(blue, classes[trial % classes.size()], mid_sea);
    ship.contact.motion.speed_mps = random.between(0, ship.design->speed_mps);
    const Vec2 goal =
        mid_sea + direction(Angle::from_degrees(random.between(0, 360))) * random.between(70, 400);
    map.order(ship, {.verb = Verb::move, .point = goal});
    float turned_rad = 0;
    ASSERT_TRUE(map.run_until(70, [&] {
      turned_rad += std::abs(ship.contact.motion.turn_rps) * tick_s;
      return has_arrived(ship);
    })) << trial;
    EXPECT_LT(distance(ship.position(), goal), 30) << trial;
    EXPECT_LT(turned_rad, radians(290)) << trial;
  }
}

TEST(Sailing, RoundsAHeadlandInAnArcWithoutTouchingIt) {
  const auto nav_map = draw_nav_map({{mid_sea - Vec2{30, 900}, mid_sea + Vec2{30, 0}}});
  for (const std::string_view class_id : classes) {
    Scenario map(nav_map);
    const Unit& ship = map.place(blue, class_id, mid_sea - Vec2{200, 300}, south);
    map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{200, -300}});
    float nearest_m = 1000;
    ASSERT_TRUE(map.run_until(110, [&] {
      const Segment line = keel(ship.contact.motion, *ship.design);
      for (const Vec2 at : {line.from, ship.position(), line.to})
        nearest_m = std::min(nearest_m, map.world.map().shore_m(at));
      EXPECT_GE(ship.contact.motion.speed_mps, 0);
      return has_arrived(ship);
    }));
    EXPECT_GT(nearest_m, ship.design->beam_m / 2 + 2) << class_id;
  }
}

TEST(Sailing, AnOrderOntoLandOrIntoALakeGoesToTheNearestOpenWater) {
  const Vec2 corner = mid_sea;
  const auto nav_map = draw_nav_map({{corner, corner + Vec2{600, 100}},
                                     {corner, corner + Vec2{100, 600}},
                                     {corner + Vec2{500, 0}, corner + Vec2{600, 600}},
                                     {corner + Vec2{0, 500}, corner + Vec2{600, 600}}});
  for (const float inland_m : {40.0F, 200.0F}) {
    Scenario map(nav_map);
    const Unit& ship = map.place(blue, "destroyer", corner - Vec2{300, 0});
    map.order(ship, {.verb = Verb::move, .point = corner + Vec2{inland_m, 300}});
    ASSERT_TRUE(map.run_until(60, [&] { return has_arrived(ship); }));
    EXPECT_LT(distance(ship.position(), corner + Vec2{-40, 300}), 25);
  }
}

TEST(Sailing, AShipDrivenAtTheShoreNeverGoesAground) {
  Random random(2);
  int touched = 0;
  for (std::size_t trial = 0; trial < 16; ++trial) {
    Scenario map(bot_match(trial, 1).nav_map);
    const Unit& ship = map.place(blue, classes[trial % classes.size()], map.world.map().size_m() / 2);
    float nearest_m = 1000;
    for (int leg = 0; leg < 20; ++leg) {
      map.order(ship, {.verb = Verb::helm,
                       .controls = {leg % 5 == 4 ? -1.0F : 1.0F, leg % 2 == 0 ? random.between(-1, 1) : 0}});
      ASSERT_NO_THROW(map.run(8));
      if (ship.afloat()) nearest_m = std::min(nearest_m, map.world.map().clearance_m(ship.position()));
    }
    EXPECT_GT(nearest_m, 2);
    touched += nearest_m < ship.design->length_m / 2 ? 1 : 0;
  }
  EXPECT_GT(touched, 8);
}

TEST(Sailing, BacksOutOfACreekTooNarrowToTurnIn) {
  const auto nav_map = draw_nav_map({{mid_sea - Vec2{0, 300}, mid_sea + Vec2{500, -24}},
                                     {mid_sea + Vec2{0, 24}, mid_sea + Vec2{500, 300}},
                                     {mid_sea + Vec2{300, -300}, mid_sea + Vec2{500, 300}}});
  for (const std::string_view class_id : classes) {
    Scenario map(nav_map);
    const Unit& ship = map.place(blue, class_id, mid_sea + Vec2{240, 0});
    map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{700, 0}});
    EXPECT_TRUE(map.run_until(240, [&] { return has_arrived(ship); })) << class_id;
    EXPECT_LT(distance(ship.position(), mid_sea + Vec2{700, 0}), 30) << class_id;
    EXPECT_EQ(map.checker.stuck, 0) << class_id;
  }
}

TEST(Sailing, ACruiserLyingAcrossAStraitNarrowerThanItsLengthGetsOutEitherWay) {
  const auto nav_map = draw_nav_map(strait(80));
  for (const float heading_deg : {-125.0F, -55.0F, 55.0F, 125.0F}) {
    for (const float way : {-1.0F, 1.0F}) {
      Scenario map(nav_map);
      const Unit& ship = map.place(blue, "cruiser", mid_sea, Angle::from_degrees(heading_deg));
      map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{way * 500, 0}});
      EXPECT_TRUE(map.run_until(90, [&] { return has_arrived(ship); })) << heading_deg << " " << way;
      EXPECT_EQ(map.checker.stuck, 0) << heading_deg << " " << way;
    }
  }
}

TEST(Sailing, AShipWithItsBowBetweenTwoRocksDrawsItOut) {
  Scenario map(draw_nav_map(
      {{mid_sea + Vec2{0, -32}, mid_sea + Vec2{8, -8}}, {mid_sea + Vec2{-8, 8}, mid_sea + Vec2{16, 200}}}));
  const Unit& ship = map.place(blue, "submarine", mid_sea - Vec2{12, 2}, Angle::from_degrees(10));
  map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{-150, -300}});
  EXPECT_TRUE(map.run_until(70, [&] { return has_arrived(ship); }));
  EXPECT_EQ(map.checker.stuck, 0);
}

TEST(Sailing, ACruiserGoingAboutAmongRocksIsNeverStuck) {
  Random random(3);
  for (int field = 0; field < 6; ++field) {
    std::vector<Island> rocks{{mid_sea + Vec2{-400, 120}, mid_sea + Vec2{400, 400}}};
    for (int rock = 0; rock < 12; ++rock) {
      const Vec2 at = mid_sea + Vec2{random.between(-300, 300), random.between(60, 112)};
      rocks.push_back({at, at + Vec2{16, 16}});
    }
    const auto nav_map = draw_nav_map(rocks);
    for (int trial = 0; trial < 100; ++trial) {
      Scenario map(nav_map);
      Unit& ship = map.place(blue, "cruiser", mid_sea + Vec2{random.between(-250, 250), 10},
                             Angle::from_degrees(random.between(30, 150)));
      ship.contact.motion.speed_mps = ship.design->speed_mps;
      map.order(ship, {.verb = Verb::helm, .controls = {1, 0}});
      map.run(random.between(0.1F, 3));
      map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{trial % 2 == 0 ? -700.0F : 700.0F, 60}});
      map.run(30);
      EXPECT_EQ(map.checker.findings, std::vector<std::string>{}) << field << " " << trial;
    }
  }
}

TEST(Sailing, AShipSlidesOnThroughAGapThatItsBowHasPassed) {
  for (const float heading_deg : {-30.0F, -18.0F, 0.0F, 18.0F}) {
    Scenario map(draw_nav_map({{mid_sea + Vec2{-8, -32}, mid_sea + Vec2{16, -8}},
                               {mid_sea + Vec2{16, 8}, mid_sea + Vec2{24, 200}}}));
    const Unit& ship = map.place(blue, "destroyer", mid_sea + Vec2{6, 0}, Angle::from_degrees(heading_deg));
    map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{240, -80}});
    EXPECT_TRUE(map.run_until(40, [&] { return has_arrived(ship); })) << heading_deg;
    EXPECT_EQ(map.checker.stuck, 0) << heading_deg;
  }
}

TEST(Sailing, ShipsMeetingHeadOnInAStraitPassPortToPort) {
  Scenario map(draw_nav_map(strait(130)));
  const Unit& eastbound = map.place(blue, "cruiser", mid_sea - Vec2{500, 0}, east);
  const Unit& westbound = map.place(blue, "cruiser", mid_sea + Vec2{500, 0}, west);
  map.order(eastbound, {.verb = Verb::move, .point = westbound.position()});
  map.order(westbound, {.verb = Verb::move, .point = eastbound.position()});
  float closest_m = 1000;
  ASSERT_TRUE(map.run_until(45, [&] {
    closest_m = std::min(closest_m, gap_m(eastbound, westbound));
    return eastbound.position().x > westbound.position().x;
  }));
  EXPECT_GT(closest_m, 1);
  EXPECT_GT(eastbound.position().y, westbound.position().y);
}

TEST(Sailing, ShipsCannotPassThroughEachOther) {
  Scenario map;
  const Unit& rammer = map.place(blue, "patrol", mid_sea - Vec2{200, 0});
  const Unit& rammed = map.place(red, "cruiser", mid_sea, south);
  map.order(rammer, {.verb = Verb::helm, .controls = {1, 0}});
  float closest_m = 1000;
  map.run_until(14, [&] {
    closest_m = std::min(closest_m, gap_m(rammer, rammed));
    return false;
  });
  EXPECT_NEAR(closest_m, 0, 1);
}

TEST(Sailing, TwentyFourShipsCrossOneStraitBothWaysAndNoneIsStuck) {
  for (const float width_m : {96.0F, 130.0F, 200.0F}) {
    const auto nav_map = draw_nav_map(strait(width_m));
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      Scenario map(nav_map, stock_rules(), 4, seed);
      Random random(seed);
      std::vector<std::pair<const Unit*, Vec2>> voyages;
      for (int number = 0; number < 24; ++number) {
        const int rank = number / 8;
        const int file = number / 2 % 4;
        const float side = number % 2 == 0 ? -1 : 1;
        const Vec2 offset{side * static_cast<float>(400 + 130 * rank),
                          90 * (static_cast<float>(file) - 1.5F) + random.between(-20, 20)};
        const Team team = (seed % 2 == 0 ? number : file) % 2 == 0 ? blue : red;
        const Unit& ship =
            map.place(team, classes[random.below(classes.size())], mid_sea + offset, side < 0 ? east : west);
        voyages.emplace_back(&ship, mid_sea + Vec2{-offset.x * 1.4F, offset.y});
        map.order(ship, {.verb = Verb::move, .point = voyages.back().second});
      }
      EXPECT_TRUE(map.run_until(300, [&] {
        return std::ranges::all_of(voyages, [](const auto& voyage) { return has_arrived(*voyage.first); });
      }));
      for (const auto& [ship, goal] : voyages) EXPECT_LT(distance(ship->position(), goal), 80);
      EXPECT_EQ(map.checker.stuck, 0) << width_m << " m, seed " << seed << ": " << map.checker.findings.at(0);
    }
  }
}

/// The controls with which a ship would make east at full speed, once it has had time to look about.
Controls eastward(Scenario& map, Unit& ship, float held_up_s = 0) {
  map.run(0.4F);
  ship.contact.motion.speed_mps = ship.design->speed_mps;
  ship.route_state.route = {ship.position() + Vec2{1000, 0}};
  ship.route_state.made_way = map.world.tick - ticks(held_up_s);
  set_controls(map.world, ship, {{1, 0}, ship.design->speed_mps});
  return ship.controls;
}

TEST(Steering, GivesWayOnlyToAShipThatItKnowsOfAtItsOwnDepth) {
  const auto gives_way = [](Team team, bool dived, bool other_dived) {
    Scenario map;
    Unit& ship = map.place(blue, "submarine", mid_sea);
    ship.contact.layer = dived ? Layer::submerged : Layer::surface;
    map.place(team, "submarine", mid_sea + Vec2{90, 0}, west).contact.layer =
        other_dived ? Layer::submerged : Layer::surface;
    return eastward(map, ship).rudder > 0.1F;
  };
  EXPECT_TRUE(gives_way(red, false, false));
  EXPECT_TRUE(gives_way(blue, true, true));
  EXPECT_FALSE(gives_way(blue, true, false));
  EXPECT_FALSE(gives_way(red, true, true)) << "a swerve would tell of a ship in the fog";
}

TEST(Steering, AShipHeldUpAddsThrustersAndThenStopsGivingWay) {
  const auto nav_map = draw_nav_map();
  for (const auto& [held_up_s, thrust_mps, gives_way] :
       {std::tuple(3.9F, 0.0F, true), {4.1F, 2.5F, true}, {5.1F, 3.2F, false}, {30.0F, 20.0F, false}}) {
    Scenario map(nav_map);
    Unit& ship = map.place(blue, "destroyer", mid_sea);
    map.place(blue, "destroyer", mid_sea + Vec2{100, 0}, west);
    EXPECT_EQ(eastward(map, ship, held_up_s).rudder > 0.1F, gives_way) << held_up_s;
    EXPECT_NEAR(ship.thrust.x, thrust_mps, 0.1) << held_up_s;
  }
}

TEST(Steering, HoldsBackBehindASlowerShipGoingItsWay) {
  Scenario map;
  Unit& ship = map.place(blue, "destroyer", mid_sea);
  map.place(blue, "cruiser", mid_sea + Vec2{80, 0}).contact.motion.speed_mps = 8;
  EXPECT_LT(eastward(map, ship).throttle, 0.6F);
}

TEST(Steering, ShiesFromAShoreThatItWouldGraze) {
  Scenario map(draw_nav_map({{mid_sea + Vec2{40, 8}, mid_sea + Vec2{400, 200}}}));
  EXPECT_LT(eastward(map, map.place(blue, "destroyer", mid_sea)).rudder, -0.1F);
}

TEST(Sailing, AShipCarriedBehindLandFindsItsRouteAgainAtOnce) {
  Scenario map(draw_nav_map({{mid_sea + Vec2{100, 100}, mid_sea + Vec2{200, 500}}}));
  Unit& ship = map.place(blue, "patrol", mid_sea);
  map.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{600, 0}});
  map.run(1);
  ship.contact.motion.position = mid_sea + Vec2{0, 300};
  map.run(1);
  EXPECT_TRUE(map.world.map().open_water(ship.position(), ship.status.route[0]));
}

TEST(Steering, SlowsForLandDeadAhead) {
  Scenario map(draw_nav_map({{mid_sea + Vec2{48, -200}, mid_sea + Vec2{400, 200}}}));
  EXPECT_LE(eastward(map, map.place(blue, "destroyer", mid_sea)).throttle, 0.5F);
}

}  // namespace
}  // namespace ironwake::server
