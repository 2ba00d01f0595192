// Ships following their routes like boats, among land and each other.
#include <gtest/gtest.h>

#include "server/sim/steering.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

using enum Team;

constexpr std::array<std::string_view, 4> classes{"patrol", "destroyer", "cruiser", "submarine"};

/// A wall down the whole sea, 400 m thick, with one strait through its middle.
std::vector<Island> strait(float width_m) {
  return {{{1848, 0}, {2248, mid_sea.y - width_m / 2}}, {{1848, mid_sea.y + width_m / 2}, {2248, 4096}}};
}

bool has_arrived(const Ship& ship) {
  return ship.task.verb == Verb::stop && ship.contact.motion.speed_mps == 0;
}

/// How far apart two hulls are; negative when they overlap.
float gap_m(const Ship& a, const Ship& b) {
  const Segment link = shortest_link(keel(a.contact.motion, *a.design), keel(b.contact.motion, *b.design));
  return distance(link.from, link.to) - (a.design->beam_m + b.design->beam_m) / 2;
}

TEST(Sailing, ArrivesFromAnyDirectionWithoutCircling) {
  const auto waters = draw_waters();
  Random random(1);
  for (std::size_t trial = 0; trial < 120; ++trial) {
    Scenario sea(waters);
    Ship& ship = sea.place(blue, classes[trial % classes.size()], mid_sea);
    ship.contact.motion.speed_mps = random.between(0, ship.design->speed_mps);
    const Vec2 goal =
        mid_sea + direction(Angle::from_degrees(random.between(0, 360))) * random.between(70, 400);
    sea.order(ship, {.verb = Verb::move, .point = goal});
    float turned_rad = 0;
    ASSERT_TRUE(sea.run_until(70, [&] {
      turned_rad += std::abs(ship.contact.motion.turn_rps) * tick_s;
      return has_arrived(ship);
    })) << trial;
    EXPECT_LT(distance(ship.position(), goal), 30) << trial;
    EXPECT_LT(turned_rad, radians(290)) << trial;
  }
}

TEST(Sailing, RoundsAHeadlandInAnArcWithoutTouchingIt) {
  const auto waters = draw_waters({{mid_sea - Vec2{30, 900}, mid_sea + Vec2{30, 0}}});
  for (const std::string_view class_id : classes) {
    Scenario sea(waters);
    const Ship& ship = sea.place(blue, class_id, mid_sea - Vec2{200, 300}, south);
    sea.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{200, -300}});
    float nearest_m = 1000;
    ASSERT_TRUE(sea.run_until(110, [&] {
      const Segment line = keel(ship.contact.motion, *ship.design);
      for (const Vec2 at : {line.from, ship.position(), line.to})
        nearest_m = std::min(nearest_m, sea.world.sea().shore_m(at));
      EXPECT_GE(ship.contact.motion.speed_mps, 0);
      return has_arrived(ship);
    }));
    EXPECT_GT(nearest_m, ship.design->beam_m / 2 + 2) << class_id;
  }
}

TEST(Sailing, AnOrderOntoLandOrIntoALakeGoesToTheNearestOpenWater) {
  const Vec2 corner = mid_sea;
  const auto waters = draw_waters({{corner, corner + Vec2{600, 100}},
                                   {corner, corner + Vec2{100, 600}},
                                   {corner + Vec2{500, 0}, corner + Vec2{600, 600}},
                                   {corner + Vec2{0, 500}, corner + Vec2{600, 600}}});
  for (const float inland_m : {40.0F, 200.0F}) {
    Scenario sea(waters);
    const Ship& ship = sea.place(blue, "destroyer", corner - Vec2{300, 0});
    sea.order(ship, {.verb = Verb::move, .point = corner + Vec2{inland_m, 300}});
    ASSERT_TRUE(sea.run_until(60, [&] { return has_arrived(ship); }));
    EXPECT_LT(distance(ship.position(), corner + Vec2{-40, 300}), 25);
  }
}

TEST(Sailing, AShipDrivenAtTheShoreNeverGoesAground) {
  Random random(2);
  int touched = 0;
  for (std::size_t trial = 0; trial < 16; ++trial) {
    Scenario sea(bot_match(trial, 1).waters);
    const Ship& ship = sea.place(blue, classes[trial % classes.size()], sea.world.sea().size_m() / 2);
    float nearest_m = 1000;
    for (int leg = 0; leg < 20; ++leg) {
      sea.order(ship, {.verb = Verb::helm,
                       .controls = {leg % 5 == 4 ? -1.0F : 1.0F, leg % 2 == 0 ? random.between(-1, 1) : 0}});
      ASSERT_NO_THROW(sea.run(8));
      if (ship.afloat()) nearest_m = std::min(nearest_m, sea.world.sea().clearance_m(ship.position()));
    }
    EXPECT_GT(nearest_m, 2);
    touched += nearest_m < ship.design->length_m / 2 ? 1 : 0;
  }
  EXPECT_GT(touched, 8);
}

TEST(Sailing, BacksOutOfACreekTooNarrowToTurnIn) {
  const auto waters = draw_waters({{mid_sea - Vec2{0, 300}, mid_sea + Vec2{500, -24}},
                                   {mid_sea + Vec2{0, 24}, mid_sea + Vec2{500, 300}},
                                   {mid_sea + Vec2{300, -300}, mid_sea + Vec2{500, 300}}});
  for (const std::string_view class_id : classes) {
    Scenario sea(waters);
    const Ship& ship = sea.place(blue, class_id, mid_sea + Vec2{240, 0});
    sea.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{700, 0}});
    EXPECT_TRUE(sea.run_until(240, [&] { return has_arrived(ship); })) << class_id;
    EXPECT_LT(distance(ship.position(), mid_sea + Vec2{700, 0}), 30) << class_id;
    EXPECT_EQ(sea.inspector.stuck, 0) << class_id;
  }
}

TEST(Sailing, ACruiserLyingAcrossAStraitNarrowerThanItsLengthGetsOutEitherWay) {
  const auto waters = draw_waters(strait(80));
  for (const float heading_deg : {-125.0F, -55.0F, 55.0F, 125.0F}) {
    for (const float way : {-1.0F, 1.0F}) {
      Scenario sea(waters);
      const Ship& ship = sea.place(blue, "cruiser", mid_sea, Angle::from_degrees(heading_deg));
      sea.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{way * 500, 0}});
      EXPECT_TRUE(sea.run_until(90, [&] { return has_arrived(ship); })) << heading_deg << " " << way;
      EXPECT_EQ(sea.inspector.stuck, 0) << heading_deg << " " << way;
    }
  }
}

TEST(Sailing, AShipWithItsBowBetweenTwoRocksDrawsItOut) {
  Scenario sea(draw_waters(
      {{mid_sea + Vec2{0, -32}, mid_sea + Vec2{8, -8}}, {mid_sea + Vec2{-8, 8}, mid_sea + Vec2{16, 200}}}));
  const Ship& ship = sea.place(blue, "submarine", mid_sea - Vec2{12, 2}, Angle::from_degrees(10));
  sea.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{-150, -300}});
  EXPECT_TRUE(sea.run_until(70, [&] { return has_arrived(ship); }));
  EXPECT_EQ(sea.inspector.stuck, 0);
}

TEST(Sailing, ACruiserGoingAboutAmongRocksIsNeverStuck) {
  Random random(3);
  for (int field = 0; field < 6; ++field) {
    std::vector<Island> rocks{{mid_sea + Vec2{-400, 120}, mid_sea + Vec2{400, 400}}};
    for (int rock = 0; rock < 12; ++rock) {
      const Vec2 at = mid_sea + Vec2{random.between(-300, 300), random.between(60, 112)};
      rocks.push_back({at, at + Vec2{16, 16}});
    }
    const auto waters = draw_waters(rocks);
    for (int trial = 0; trial < 100; ++trial) {
      Scenario sea(waters);
      Ship& ship = sea.place(blue, "cruiser", mid_sea + Vec2{random.between(-250, 250), 10},
                             Angle::from_degrees(random.between(30, 150)));
      ship.contact.motion.speed_mps = ship.design->speed_mps;
      sea.order(ship, {.verb = Verb::helm, .controls = {1, 0}});
      sea.run(random.between(0.1F, 3));
      sea.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{trial % 2 == 0 ? -700.0F : 700.0F, 60}});
      sea.run(30);
      EXPECT_EQ(sea.inspector.findings, std::vector<std::string>{}) << field << " " << trial;
    }
  }
}

TEST(Sailing, AShipSlidesOnThroughAGapThatItsBowHasPassed) {
  for (const float heading_deg : {-30.0F, -18.0F, 0.0F, 18.0F}) {
    Scenario sea(draw_waters({{mid_sea + Vec2{-8, -32}, mid_sea + Vec2{16, -8}},
                              {mid_sea + Vec2{16, 8}, mid_sea + Vec2{24, 200}}}));
    const Ship& ship = sea.place(blue, "destroyer", mid_sea + Vec2{6, 0}, Angle::from_degrees(heading_deg));
    sea.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{240, -80}});
    EXPECT_TRUE(sea.run_until(40, [&] { return has_arrived(ship); })) << heading_deg;
    EXPECT_EQ(sea.inspector.stuck, 0) << heading_deg;
  }
}

TEST(Sailing, ShipsMeetingHeadOnInAStraitPassPortToPort) {
  Scenario sea(draw_waters(strait(130)));
  const Ship& eastbound = sea.place(blue, "cruiser", mid_sea - Vec2{500, 0}, east);
  const Ship& westbound = sea.place(blue, "cruiser", mid_sea + Vec2{500, 0}, west);
  sea.order(eastbound, {.verb = Verb::move, .point = westbound.position()});
  sea.order(westbound, {.verb = Verb::move, .point = eastbound.position()});
  float closest_m = 1000;
  ASSERT_TRUE(sea.run_until(45, [&] {
    closest_m = std::min(closest_m, gap_m(eastbound, westbound));
    return eastbound.position().x > westbound.position().x;
  }));
  EXPECT_GT(closest_m, 1);
  EXPECT_GT(eastbound.position().y, westbound.position().y);
}

TEST(Sailing, ShipsCannotPassThroughEachOther) {
  Scenario sea;
  const Ship& rammer = sea.place(blue, "patrol", mid_sea - Vec2{200, 0});
  const Ship& rammed = sea.place(red, "cruiser", mid_sea, south);
  sea.order(rammer, {.verb = Verb::helm, .controls = {1, 0}});
  float closest_m = 1000;
  sea.run_until(14, [&] {
    closest_m = std::min(closest_m, gap_m(rammer, rammed));
    return false;
  });
  EXPECT_NEAR(closest_m, 0, 1);
}

TEST(Sailing, TwentyFourShipsCrossOneStraitBothWaysAndNoneIsStuck) {
  for (const float width_m : {96.0F, 130.0F, 200.0F}) {
    const auto waters = draw_waters(strait(width_m));
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      Scenario sea(waters, stock_rules(), 4, seed);
      Random random(seed);
      std::vector<std::pair<const Ship*, Vec2>> voyages;
      for (int number = 0; number < 24; ++number) {
        const int rank = number / 8;
        const int file = number / 2 % 4;
        const float side = number % 2 == 0 ? -1 : 1;
        const Vec2 offset{side * static_cast<float>(400 + 130 * rank),
                          90 * (static_cast<float>(file) - 1.5F) + random.between(-20, 20)};
        const Team team = (seed % 2 == 0 ? number : file) % 2 == 0 ? blue : red;
        const Ship& ship =
            sea.place(team, classes[random.below(classes.size())], mid_sea + offset, side < 0 ? east : west);
        voyages.emplace_back(&ship, mid_sea + Vec2{-offset.x * 1.4F, offset.y});
        sea.order(ship, {.verb = Verb::move, .point = voyages.back().second});
      }
      EXPECT_TRUE(sea.run_until(300, [&] {
        return std::ranges::all_of(voyages, [](const auto& voyage) { return has_arrived(*voyage.first); });
      }));
      for (const auto& [ship, goal] : voyages) EXPECT_LT(distance(ship->position(), goal), 80);
      EXPECT_EQ(sea.inspector.stuck, 0)
          << width_m << " m, seed " << seed << ": " << sea.inspector.findings.at(0);
    }
  }
}

/// The controls with which a ship would make east at full speed, once it has had time to look about.
Controls eastward(Scenario& sea, Ship& ship, float held_up_s = 0) {
  sea.run(0.4F);
  ship.contact.motion.speed_mps = ship.design->speed_mps;
  ship.passage.route = {ship.position() + Vec2{1000, 0}};
  ship.passage.made_way = sea.world.tick - ticks(held_up_s);
  set_controls(sea.world, ship, {{1, 0}, ship.design->speed_mps});
  return ship.controls;
}

TEST(Steering, GivesWayOnlyToAShipThatItKnowsOfAtItsOwnDepth) {
  const auto gives_way = [](Team team, bool dived, bool other_dived) {
    Scenario sea;
    Ship& ship = sea.place(blue, "submarine", mid_sea);
    ship.contact.dived = dived;
    sea.place(team, "submarine", mid_sea + Vec2{90, 0}, west).contact.dived = other_dived;
    return eastward(sea, ship).rudder > 0.1F;
  };
  EXPECT_TRUE(gives_way(red, false, false));
  EXPECT_TRUE(gives_way(blue, true, true));
  EXPECT_FALSE(gives_way(blue, true, false));
  EXPECT_FALSE(gives_way(red, true, true)) << "a swerve would tell of a ship in the fog";
}

TEST(Steering, AShipHeldUpAddsThrustersAndThenStopsGivingWay) {
  const auto waters = draw_waters();
  for (const auto& [held_up_s, thrust_mps, gives_way] :
       {std::tuple(3.9F, 0.0F, true), {4.1F, 2.5F, true}, {5.1F, 3.2F, false}, {30.0F, 20.0F, false}}) {
    Scenario sea(waters);
    Ship& ship = sea.place(blue, "destroyer", mid_sea);
    sea.place(blue, "destroyer", mid_sea + Vec2{100, 0}, west);
    EXPECT_EQ(eastward(sea, ship, held_up_s).rudder > 0.1F, gives_way) << held_up_s;
    EXPECT_NEAR(ship.thrust.x, thrust_mps, 0.1) << held_up_s;
  }
}

TEST(Steering, HoldsBackBehindASlowerShipGoingItsWay) {
  Scenario sea;
  Ship& ship = sea.place(blue, "destroyer", mid_sea);
  sea.place(blue, "cruiser", mid_sea + Vec2{80, 0}).contact.motion.speed_mps = 8;
  EXPECT_LT(eastward(sea, ship).throttle, 0.6F);
}

TEST(Steering, ShiesFromAShoreThatItWouldGraze) {
  Scenario sea(draw_waters({{mid_sea + Vec2{40, 8}, mid_sea + Vec2{400, 200}}}));
  EXPECT_LT(eastward(sea, sea.place(blue, "destroyer", mid_sea)).rudder, -0.1F);
}

TEST(Sailing, AShipCarriedBehindLandFindsItsRouteAgainAtOnce) {
  Scenario sea(draw_waters({{mid_sea + Vec2{100, 100}, mid_sea + Vec2{200, 500}}}));
  Ship& ship = sea.place(blue, "patrol", mid_sea);
  sea.order(ship, {.verb = Verb::move, .point = mid_sea + Vec2{600, 0}});
  sea.run(1);
  ship.contact.motion.position = mid_sea + Vec2{0, 300};
  sea.run(1);
  EXPECT_TRUE(sea.world.sea().open_water(ship.position(), ship.status.route[0]));
}

TEST(Steering, SlowsForLandDeadAhead) {
  Scenario sea(draw_waters({{mid_sea + Vec2{48, -200}, mid_sea + Vec2{400, 200}}}));
  EXPECT_LE(eastward(sea, sea.place(blue, "destroyer", mid_sea)).throttle, 0.5F);
}

}  // namespace
}  // namespace ironwake
