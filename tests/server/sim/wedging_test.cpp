// Ships getting out of the tightest places, and out of crowds.
#include <gtest/gtest.h>

#include "server/nav/poses.hpp"
#include "server/sim/manoeuvre.hpp"
#include "server/sim/route_following.hpp"
#include "shared/map/generate.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

constexpr std::array<std::string_view, 4> wedged_classes{"patrol", "destroyer", "cruiser", "submarine"};

std::shared_ptr<const NavMap> generated_nav_map(std::uint64_t seed, int cells = 256) {
  return std::make_shared<const NavMap>(generate_map(seed, cells));
}

/// Orders a ship away, and expects it to get well on its way without being stuck.
void expect_to_leave(Scenario& map, const Unit& ship, Vec2 goal) {
  const Vec2 start = ship.position();
  map.order(ship, {.verb = Verb::move, .point = goal});
  EXPECT_TRUE(map.run_until(60, [&] { return !within(ship.position(), start, 150); }));
  EXPECT_EQ(map.checker.findings, std::vector<std::string>{});
}

TEST(Wedging, ShipsLeaveCovesAndGapsThatTheyWereDrivenInto) {
  struct Plight {
    std::uint64_t map;
    std::string_view class_id;
    Vec2 at;
    float heading_deg;
    float speed_mps;
    Vec2 goal;
  };
  const std::vector<Plight> plights{
      {114, "submarine", {1908.51F, 627.95F}, -138.76F, 5.98F, {1052, 68}},
      {114, "submarine", {113.25F, 1425.24F}, -13.32F, 18.00F, {1188, 1596}},
      {121, "destroyer", {284.54F, 455.88F}, 154.21F, -7.03F, {428, 1500}},
      {178, "destroyer", {204.46F, 1864.67F}, 157.06F, 7.03F, {332, 780}},
      {188, "destroyer", {555.10F, 1777.32F}, -17.31F, 7.05F, {620, 1012}},
      {214, "destroyer", {229.01F, 1758.47F}, -168.05F, 7.07F, {612, 116}},
      {227, "destroyer", {1524.39F, 1728.19F}, 152.90F, 7.13F, {1140, 836}},
      {256, "submarine", {269.49F, 592.66F}, 8.47F, 7.04F, {700, 92}},
      {256, "patrol", {1726.60F, 1510.86F}, -81.41F, 10.50F, {1868, 1356}},
      {257, "destroyer", {1685.17F, 321.05F}, -162.12F, 7.05F, {1524, 180}},
      {320, "submarine", {432.23F, 299.94F}, -166.13F, 5.97F, {1420, 628}},
      {379, "destroyer", {940.33F, 1240.30F}, -150.73F, 7.08F, {1932, 444}},
      {19, "destroyer", {841.11F, 175.60F}, -135.58F, 0.00F, {1068, 1508}},
      {19, "submarine", {845.23F, 179.91F}, -124.31F, 0.00F, {1940, 972}},
      {19, "cruiser", {1197.90F, 1860.22F}, 55.82F, 0.00F, {1772, 220}},
      {19, "cruiser", {850.64F, 180.22F}, -136.46F, 0.00F, {420, 116}},
  };
  for (const Plight& plight : plights) {
    SCOPED_TRACE(testing::Message() << plight.class_id << " on map " << plight.map);
    Scenario map(generated_nav_map(plight.map));
    Unit& ship = map.place(blue, plight.class_id, plight.at, Angle::from_degrees(plight.heading_deg));
    ship.contact.motion.speed_mps = plight.speed_mps;
    expect_to_leave(map, ship, plight.goal);
  }
}

TEST(Wedging, ASubmarineLeavesADiagonalGapOfOneCellHoweverItLies) {
  const auto nav_map = generated_nav_map(12000328, 512);
  const ShipClass& submarine = (*stock_rules())[find_class(*stock_rules(), "submarine").value()];
  Random random(1);
  for (int staged = 0; staged < 60;) {
    const Motion pose{Vec2{1778, 1305} + Vec2{random.between(-10, 10), random.between(-10, 10)},
                      Angle::from_degrees(random.between(0, 360))};
    if (aground(pose, submarine, nav_map->map()) || keel_clearance_m(nav_map->map(), pose, submarine) < 1)
      continue;
    SCOPED_TRACE(++staged);
    Scenario map(nav_map);
    const Vec2 goal = nav_map->map().base(staged % 2 == 0 ? blue : red);
    expect_to_leave(map, map.place(blue, "submarine", pose.position, pose.heading), goal);
  }
}

TEST(Wedging, NoManoeuvreTakesAShipOutOfALake) {
  const Vec2 corner = mid_sea;
  Scenario map(draw_nav_map({{corner, corner + Vec2{80, 8}},
                             {corner, corner + Vec2{8, 80}},
                             {corner + Vec2{72, 0}, corner + Vec2{80, 80}},
                             {corner + Vec2{0, 72}, corner + Vec2{80, 80}}}));
  const Unit& ship = map.place(blue, "patrol", corner + Vec2{40, 40});
  map.order(ship, {.verb = Verb::move, .point = corner + Vec2{500, 40}});
  map.run(12);
  EXPECT_TRUE(within(ship.position(), corner + Vec2{40, 40}, 45));
  EXPECT_EQ(ship.task.verb, Verb::move);
}

TEST(Wedging, TakingTheHelmEndsAManoeuvre) {
  Scenario map(generated_nav_map(178));
  const Unit& ship = map.place(blue, "destroyer", {204.5F, 1864.7F}, Angle::from_degrees(157));
  map.order(ship, {.verb = Verb::move, .point = {332, 780}});
  ASSERT_TRUE(map.run_until(15, [&] { return !ship.route_state.manoeuvre.poses.empty(); }));
  map.order(ship, {.verb = Verb::helm});
  map.run(6);
  const Vec2 at_rest = ship.position();
  map.run(2);
  EXPECT_EQ(ship.position(), at_rest);
}

TEST(Wedging, ACrowdSentThroughItsOwnMiddleComesOutAgain) {
  const auto nav_map = draw_nav_map();
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Scenario map(nav_map, stock_rules(), 4, seed);
    Random random(seed);
    std::vector<const Unit*> ships;
    for (int number = 0; number < 24; ++number) {
      const Angle around = Angle::from_degrees(15 * static_cast<float>(number));
      const Vec2 out = direction(around) * random.between(170, 230);
      ships.push_back(&map.place(number % 2 == 0 ? blue : red,
                                 wedged_classes[random.below(wedged_classes.size())], mid_sea + out,
                                 around + half_turn));
      map.order(*ships.back(), {.verb = Verb::move, .point = mid_sea - out * 2});
    }
    float nearest_m = 1000;
    EXPECT_TRUE(map.run_until(150, [&] {
      for (const Unit* ship : ships) {
        for (const UnitId id : ship->neighbours) {
          const Unit& other = map.world[id];
          const Segment link = shortest_link(keel(ship->contact.motion, *ship->design),
                                             keel(other.contact.motion, *other.design));
          nearest_m = std::min(nearest_m, distance(link.from, link.to));
        }
      }
      return std::ranges::all_of(ships, [](const Unit* ship) { return ship->task.verb == Verb::stop; });
    })) << seed;
    EXPECT_GT(nearest_m, 0) << "keels crossed with seed " << seed;
    EXPECT_EQ(map.checker.findings, std::vector<std::string>{}) << seed;
  }
}

/// A dived submarine that lies along a shore, `off_m` from it, with a route ahead.
struct Inshore : Scenario {
  static std::shared_ptr<const NavMap> coast() {
    static const auto nav_map = draw_nav_map({{mid_sea - Vec2{400, 0}, mid_sea + Vec2{400, 200}}});
    return nav_map;
  }

  explicit Inshore(float off_m, std::optional<Team> alongside = {})
      : Scenario(coast()), ship(submerge(blue, off_m)) {
    if (alongside) submerge(*alongside, off_m + 9);
    run(0.4F);
    plan_route(world, ship, mid_sea + Vec2{600, -60});
  }

  Unit& submerge(Team team, float off_m) {
    Unit& boat = place(team, "submarine", mid_sea - Vec2{0, off_m});
    boat.contact.layer = Layer::submerged;
    return boat;
  }

  bool manoeuvres_after(float held_up_s) {
    ship.route_state.made_way = world.tick - ticks(held_up_s);
    return work_clear(world, ship);
  }

  Unit& ship;
};

TEST(Wedging, AShipManoeuvresSoonerOnTheShoreAndLaterBesideAShipThatItKnowsOf) {
  struct Case {
    float off_m;
    std::optional<Team> alongside;
    float wait_s;
  };
  for (const auto& [off_m, alongside, wait_s] :
       {Case{6, {}, 3}, Case{24, {}, 7}, Case{6, blue, 6}, Case{24, blue, 13}, Case{24, red, 7}}) {
    Inshore map(off_m, alongside);
    EXPECT_FALSE(map.manoeuvres_after(wait_s - 0.1F)) << wait_s;
    EXPECT_TRUE(map.manoeuvres_after(wait_s)) << wait_s;
  }
}

TEST(Wedging, AManoeuvreEndsOnceTheShipIsClearAndOnCourse) {
  Inshore map(24);
  ASSERT_TRUE(map.manoeuvres_after(7));
  EXPECT_TRUE(map.manoeuvres_after(5));
  EXPECT_FALSE(map.manoeuvres_after(1));
}

TEST(Poses, GoRoundAShipInTheWay) {
  const ShipClass& patrol = (*stock_rules())[find_class(*stock_rules(), "patrol").value()];
  const Obstruction other{{mid_sea + Vec2{35, -6}, mid_sea + Vec2{35, 6}}, 4};
  const auto deepest_m = [&](std::span<const Obstruction> known) {
    float least_m = 1000;
    for (const Motion& pose :
         find_poses(draw_nav_map()->map(), known, patrol, {mid_sea}, mid_sea + Vec2{70, 0})) {
      const Segment link = shortest_link(keel(pose, patrol), other.keel);
      least_m = std::min(least_m, distance(link.from, link.to));
    }
    return other.radius_m + patrol.beam_m / 2 - least_m;
  };
  EXPECT_EQ(deepest_m({}), 8);
  EXPECT_NEAR(deepest_m({&other, 1}), 0, 6);
}

TEST(Poses, AreNeverAgroundAmongRocks) {
  Random random(1);
  Coast rocks(128, 128);
  for (Ground& cell : rocks.cells()) cell = random.chance(0.12F) ? Ground::land : Ground::water;
  const Map map(rocks, {}, 1);
  const ShipClass& patrol = (*stock_rules())[find_class(*stock_rules(), "patrol").value()];
  int poses = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const Motion from{{random.between(200, 800), random.between(200, 800)}};
    if (aground(from, patrol, map)) continue;
    for (const Motion& pose : find_poses(map, {}, patrol, from, from.position + Vec2{0, 60})) {
      ASSERT_FALSE(aground(pose, patrol, map)) << trial;
      ++poses;
    }
  }
  EXPECT_GT(poses, 3000);
}

TEST(Wedging, AShipPushedFarFromItsManoeuvreDoesNotLeapTheLandBetween) {
  Inshore map(24);
  const Vec2 start = map.ship.contact.motion.position = mid_sea - Vec2{0, 0.1F};
  map.ship.route_state.manoeuvre.poses = {{mid_sea + Vec2{0, 230}}};
  follow_manoeuvre(map.world, map.ship);
  EXPECT_EQ(map.ship.position(), start);
  EXPECT_FALSE(is_manoeuvring(map.ship));
}

}  // namespace
}  // namespace ironwake::server
