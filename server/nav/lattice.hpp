// Fixed-point positions on the grid, which make every left-or-right decision in routing exact.
#pragma once

#include <cmath>
#include <cstdint>

namespace ironwake::server::nav {

inline constexpr std::int32_t steps_per_cell = 65536;

/// A position or a direction, in steps. As on the chart, x runs east and y south.
struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

/// Positive when `b` points to the right of `a`.
constexpr std::int64_t cross(Point a, Point b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }
constexpr std::int64_t dot(Point a, Point b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }

/// In cells.
inline double distance(Point a, Point b) {
  return std::sqrt(static_cast<double>(dot(a - b, a - b))) / steps_per_cell;
}

/// In cells. Lengths closer than this differ only by rounding.
inline constexpr double tie = 1e-9;

enum class Side : std::uint8_t { left, right };

constexpr Side opposite(Side side) { return side == Side::left ? Side::right : Side::left; }

/// Positive when `b` points to that side of `a`, and zero when they are parallel.
constexpr std::int64_t turn(Side side, Point a, Point b) {
  return side == Side::right ? cross(a, b) : cross(b, a);
}

/// A place in one of the router's tables.
using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

}  // namespace ironwake::server::nav
