#include "tests/server/nav/brute_force.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

namespace ironwake::server {
namespace {

bool is_land(const Coast& coast, int x, int y) {
  return !coast.contains({x, y}) || coast[{x, y}] == Ground::land;
}

struct Leg {
  GridPoint from;
  GridPoint to;

  [[nodiscard]] double side_of(int x, int y) const {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  }

  [[nodiscard]] bool touches(int x, int y) const {
    return side_of(x, y) == 0 && (x - from.x) * (x - to.x) + (y - from.y) * (y - to.y) <= 0;
  }

  /// Whether the leg meets the inside of a box, by the separating axis test.
  [[nodiscard]] bool enters(int west, int north, int east, int south) const {
    if (std::max(from.x, to.x) <= west || std::min(from.x, to.x) >= east) return false;
    if (std::max(from.y, to.y) <= north || std::min(from.y, to.y) >= south) return false;
    const auto [least, most] =
        std::minmax({side_of(west, north), side_of(east, north), side_of(west, south), side_of(east, south)});
    return least < 0 && most > 0;
  }
};

std::vector<GridPoint> convex_corners(const Coast& coast) {
  std::vector<GridPoint> corners;
  coast.each_cell([&](Cell cell) {
    const auto [x, y] = cell;
    const std::array around{is_land(coast, x - 1, y - 1), is_land(coast, x, y - 1), is_land(coast, x - 1, y),
                            is_land(coast, x, y)};
    if (std::ranges::count(around, true) == 1)
      corners.push_back({static_cast<double>(x), static_cast<double>(y)});
  });
  return corners;
}

}  // namespace

bool is_clear(const Coast& coast, GridPoint from, GridPoint to) {
  const Leg leg{from, to};
  for (int y = static_cast<int>(std::min(from.y, to.y)) - 1; y <= std::max(from.y, to.y); ++y) {
    for (int x = static_cast<int>(std::min(from.x, to.x)) - 1; x <= std::max(from.x, to.x); ++x) {
      if (!is_land(coast, x, y)) continue;
      // The box takes in a neighbour, so that the seam between two cells of land is inside it.
      if (leg.enters(x, y, is_land(coast, x + 1, y) ? x + 2 : x + 1, y + 1)) return false;
      if (is_land(coast, x, y + 1) && leg.enters(x, y, x + 1, y + 2)) return false;
      if (is_land(coast, x + 1, y + 1) && leg.touches(x + 1, y + 1)) return false;
      if (is_land(coast, x - 1, y + 1) && leg.touches(x, y + 1)) return false;
    }
  }
  return true;
}

std::optional<double> shortest_length(const Coast& coast, GridPoint from, GridPoint to) {
  constexpr double unreached = std::numeric_limits<double>::infinity();
  struct Stop {
    GridPoint at;
    double cost = unreached;
  };
  std::vector<Stop> left{{from, 0}, {to}};
  for (const GridPoint corner : convex_corners(coast)) left.push_back({corner});
  while (true) {
    const auto cheapest = std::ranges::min_element(left, {}, &Stop::cost);
    const Stop here = *cheapest;
    left.erase(cheapest);
    if (here.cost == unreached) return std::nullopt;
    if (here.at == to) return here.cost;
    for (Stop& next : left) {
      const double cost = here.cost + length_of(std::array{here.at, next.at});
      if (cost < next.cost && is_clear(coast, here.at, next.at)) next.cost = cost;
    }
  }
}

double length_of(std::span<const GridPoint> points) {
  double length = 0;
  for (std::size_t at = 1; at < points.size(); ++at) {
    length += std::hypot(points[at].x - points[at - 1].x, points[at].y - points[at - 1].y);
  }
  return length;
}

}  // namespace ironwake::server
