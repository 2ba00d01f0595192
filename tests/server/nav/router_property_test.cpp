#include <array>
#include <cmath>
#include <ostream>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "server/nav/router.hpp"
#include "shared/core/random.hpp"
#include "tests/server/nav/brute_force.hpp"

namespace ironwake::server {
namespace {

/// A line of land. Diagonal ones make the rows of collinear corners and the pinches that trouble a router.
struct Reef {
  Cell from;
  Cell step;
  int cells = 0;
};

void showValue(const Reef& reef, std::ostream& out) {
  out << fmt::format("{} cells from ({}, {}) by ({}, {})", reef.cells, reef.from.x, reef.from.y, reef.step.x,
                     reef.step.y);
}

rc::Gen<int> any_in(int least, int limit) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, limit));
}

Coast any_coast() {
  const int width = *any_in(1, 17);
  const int height = *any_in(1, 17);
  const auto reefs =
      rc::gen::construct<Reef>(rc::gen::construct<Cell>(any_in(0, width), any_in(0, height)),
                               rc::gen::construct<Cell>(any_in(-1, 2), any_in(-1, 2)), any_in(1, 9));
  Coast coast(width, height);
  for (Reef reef : *rc::gen::resize(width + height, rc::gen::container<std::vector<Reef>>(reefs))) {
    for (; reef.cells > 0 && coast.contains(reef.from); --reef.cells) {
      coast[reef.from] = Ground::land;
      reef.from = {reef.from.x + reef.step.x, reef.from.y + reef.step.y};
    }
  }
  return coast;
}

/// Coarse fractions of a cell often line up with corners, and fine ones seldom do.
GridPoint point_in(Cell cell, Random& random) {
  const std::size_t parts = std::array<std::size_t, 3>{2, 4, 65536}[random.below(3)];
  const auto fraction = [&] {
    return static_cast<double>(1 + random.below(parts - 1)) / static_cast<double>(parts);
  };
  return {cell.x + fraction(), cell.y + fraction()};
}

void matches_brute_force(nav::TableLimits limits) {
  const Coast coast = any_coast();
  std::vector<Cell> water;
  coast.each_cell([&](Cell cell) {
    if (coast[cell] == Ground::water) water.push_back(cell);
  });
  RC_PRE(!water.empty());
  const RouteGraph graph(coast, limits);
  Router router(graph);
  Random random(*rc::gen::noShrink(rc::gen::arbitrary<std::uint64_t>()));
  std::vector<GridPoint> points;
  for (int query = 0; query < 20; ++query) {
    const GridPoint from = point_in(water[random.below(water.size())], random);
    const GridPoint to = point_in(water[random.below(water.size())], random);
    RC_LOG(fmt::format("({}, {}) to ({}, {})", from.x, from.y, to.x, to.y));
    const std::optional<double> shortest = shortest_length(coast, from, to);
    RC_ASSERT(router.route(from, to, points) == shortest.has_value());
    if (!shortest) continue;
    RC_ASSERT(points.front() == from && points.back() == to);
    RC_ASSERT(std::abs(length_of(points) - *shortest) < 1e-7);
    for (std::size_t at = 1; at < points.size(); ++at) RC_ASSERT(is_clear(coast, points[at - 1], points[at]));
  }
}

TEST(Router, MatchesBruteForce) {
  EXPECT_TRUE(rc::check([] { matches_brute_force({}); }));
}

TEST(Router, MatchesBruteForceWithoutBeams) {
  EXPECT_TRUE(rc::check([] { matches_brute_force({.beams = 0}); }));
}

TEST(Router, MatchesBruteForceWithoutAnyTable) {
  EXPECT_TRUE(rc::check(
      [] { matches_brute_force({.beams = 0, .leg_crossings = 0, .leg_crossings_per_corner = 0}); }));
}

}  // namespace
}  // namespace ironwake::server
