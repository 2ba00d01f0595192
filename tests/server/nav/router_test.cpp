#include "server/nav/router.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>
#include <string_view>
#include <thread>

#include <gmock/gmock.h>

#include "shared/core/random.hpp"
#include "shared/map/generate.hpp"
#include "tests/server/nav/brute_force.hpp"

namespace ironwake::server {

void PrintTo(GridPoint point, std::ostream* out) { *out << '(' << point.x << ", " << point.y << ')'; }

namespace {

using Route = std::vector<GridPoint>;
using testing::IsEmpty;

Coast chart(const std::vector<std::string_view>& rows) {
  Coast coast(static_cast<int>(rows.front().size()), static_cast<int>(rows.size()));
  coast.each_cell([&](Cell cell) {
    if (rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] == '#')
      coast[cell] = Ground::land;
  });
  return coast;
}

Route route(const RouteGraph& graph, GridPoint from, GridPoint to) {
  Route points{{-1, -1}};
  const bool found = Router(graph).route(from, to, points);
  EXPECT_EQ(found, !points.empty());
  return points;
}

Route route(const Coast& coast, GridPoint from, GridPoint to) { return route(RouteGraph(coast), from, to); }

/// Routes between seeded points, with one router.
std::vector<Route> voyages(const RouteGraph& graph, float cells, std::uint64_t seed) {
  Router router(graph);
  Random random(seed);
  const auto anywhere = [&] { return GridPoint{random.between(0, cells), random.between(0, cells)}; };
  std::vector<Route> routes(200);
  for (Route& points : routes) {
    const GridPoint from = anywhere();
    router.route(from, anywhere(), points);
  }
  return routes;
}

TEST(Router, SailsStraightAcrossOpenWater) {
  EXPECT_EQ(route(Coast(8, 8), {0.1, 7.3}, {6.9, 0.2}), (Route{{0.1, 7.3}, {6.9, 0.2}}));
}

TEST(Router, GivesBothEndsWhenAlreadyThere) {
  EXPECT_EQ(route(Coast(1, 1), {0.5, 0.5}, {0.5, 0.5}), (Route{{0.5, 0.5}, {0.5, 0.5}}));
}

TEST(Router, RoundsTheNearerEndOfAnIsland) {
  const Coast coast = chart({".....",  //
                             "..#..",  //
                             "..#..",  //
                             "..#..",  //
                             "....."});
  EXPECT_EQ(route(coast, {0.5, 2.4}, {4.5, 2.4}), (Route{{0.5, 2.4}, {2, 1}, {3, 1}, {4.5, 2.4}}));
  EXPECT_EQ(route(coast, {0.5, 2.6}, {4.5, 2.6}), (Route{{0.5, 2.6}, {2, 4}, {3, 4}, {4.5, 2.6}}));
}

TEST(Router, WindsOutOfASpiral) {
  const Coast coast = chart({".....",  //
                             "####.",  //
                             "...#.",  //
                             ".###.",  //
                             "....."});
  EXPECT_EQ(route(coast, {2.5, 2.5}, {0.5, 0.5}),
            (Route{{2.5, 2.5}, {1, 3}, {1, 4}, {4, 4}, {4, 1}, {0.5, 0.5}}));
}

TEST(Router, GrazesCornersWithoutListingThem) {
  const Coast coast = chart({"....",  //
                             "#.#.",  //
                             "....",  //
                             "..#."});
  EXPECT_EQ(route(coast, {0.5, 0.5}, {3.5, 3.5}), (Route{{0.5, 0.5}, {3.5, 3.5}}));
}

TEST(Router, FollowsADiagonalShoreInOneLeg) {
  Coast coast(11, 11);
  for (int step = 1; step < 9; ++step) coast[{step + 1, step}] = Ground::land;
  EXPECT_EQ(route(coast, {1.5, 0.5}, {7.5, 5.5}), (Route{{1.5, 0.5}, {3, 1}, {7.5, 5.5}}));
}

TEST(Router, DoesNotSlipBetweenCellsThatTouchDiagonally) {
  EXPECT_THAT(route(chart({".#", "#."}), {0.5, 0.5}, {1.5, 1.5}), IsEmpty());
  EXPECT_THAT(route(chart({".#", "#."}), {0.5, 0.5}, {1, 1}), IsEmpty());
}

TEST(Router, FindsNoWayIntoALake) {
  const Coast coast = chart({".....",  //
                             ".###.",  //
                             ".#.#.",  //
                             ".###.",  //
                             "....."});
  EXPECT_THAT(route(coast, {0.5, 0.5}, {2.5, 2.5}), IsEmpty());
}

TEST(Router, RefusesAnEndOnLandOrOffTheGrid) {
  const Coast coast = chart({"..#"});
  for (const GridPoint bad : Route{{2, 0.5},
                                   {3, 0.5},
                                   {-0.01, 0.5},
                                   {0.5, 1},
                                   {1e300, 0.5},
                                   {0.5, std::numeric_limits<double>::quiet_NaN()}}) {
    EXPECT_THAT(route(coast, {0.5, 0.5}, bad), IsEmpty());
    EXPECT_THAT(route(coast, bad, {0.5, 0.5}), IsEmpty());
  }
}

TEST(Router, AcceptsEndsOnTheVeryShore) {
  const GridPoint against_land{std::nextafter(2.0, 0.0), 0.5};
  EXPECT_EQ(route(chart({"..#"}), {0, 0}, against_land), (Route{{0, 0}, against_land}));
}

TEST(Router, FindsNothingWhereThereIsNoWater) {
  EXPECT_THAT(route(Coast(), {0, 0}, {0, 0}), IsEmpty());
  EXPECT_THAT(route(Coast(3, 3, Ground::land), {0.5, 0.5}, {1.5, 1.5}), IsEmpty());
}

TEST(Router, AnswersAlikeWhateverItWasAskedBefore) {
  const RouteGraph graph(generate_map(1, 256).coast());
  for (const Route& points : voyages(graph, 256, 1)) {
    if (points.empty()) continue;
    EXPECT_EQ(route(graph, points.front(), points.back()), points);
  }
}

TEST(RouteGraph, ServesSeveralThreadsAtOnce) {
  const RouteGraph graph(generate_map(2, 256).coast());
  std::vector<Route> theirs;
  std::thread other([&] { theirs = voyages(graph, 256, 2); });
  const std::vector<Route> ours = voyages(graph, 256, 2);
  other.join();
  EXPECT_EQ(ours, theirs);
}

TEST(RouteGraph, SpansTheLargestGridAndRefusesALargerOne) {
  constexpr int side = RouteGraph::max_side;
  Coast coast(side, side);
  for (int y = 1; y < side - 2; ++y) coast[{side - 2, y}] = Ground::land;
  const GridPoint from{0.5, side - 0.5};
  const GridPoint to{side - 0.5, 1.5};
  EXPECT_EQ(route(coast, from, to), (Route{from, {side - 2, 1}, {side - 1, 1}, to}));
  EXPECT_THROW(RouteGraph(Coast(side + 1, 1)), std::length_error);
}

TEST(RouteGraph, StaysSmallAmongThousandsOfRocksThatSeeOneAnother) {
  Coast coast(512, 512);
  coast.each_cell([&](Cell cell) {
    if (cell.x % 8 == 4 && cell.y % 8 == 4) coast[cell] = Ground::land;
  });
  const RouteGraph graph(coast);
  EXPECT_LT(graph.memory_bytes(), 4'000'000U);
  const Route points = route(graph, {0.5, 0.5}, {100.5, 99.5});
  ASSERT_GT(points.size(), 2U);
  for (std::size_t at = 1; at < points.size(); ++at) EXPECT_TRUE(is_clear(coast, points[at - 1], points[at]));
}

}  // namespace
}  // namespace ironwake::server
