// The shortest ways from one point through a chain of triangles, by Lee and Preparata's funnel method.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "server/nav/lattice.hpp"

namespace ironwake::server::nav {

/// The start, or a vertex with the shortest way to it.
struct Bend {
  Point at;
  Index previous = none;
  double cost = 0;  ///< In cells, from the start.
};

class Funnel {
 public:
  /// Begins again. The start is bend 0.
  void start(Point at);

  /// Passes through the next edge of the chain.
  void pass(Point left, Point right);

  /// Returns the bend at `point`, which lies in the triangle beyond the last edge.
  Index finish(Point point);

  /// Appends the way from `bend` back to the start, both included.
  void trace_back(Index bend, std::vector<Point>& route) const {
    for (; bend != none; bend = bends_[bend].previous) route.push_back(bends_[bend].at);
  }

  [[nodiscard]] const Bend& operator[](Index bend) const { return bends_[bend]; }

  /// The last bend shared by the ways to both ends of the last edge.
  [[nodiscard]] Index apex() const { return apex_; }

  /// The bends after the apex on the way to one end of the last edge. Empty when the apex is that end.
  [[nodiscard]] std::span<const Index> wall(Side side) const {
    const Wall& chosen = walls_[static_cast<std::size_t>(side)];
    return std::span(chosen.bends).subspan(chosen.first);
  }

  /// The bend at one end of the last edge.
  [[nodiscard]] Index tip(Side side) const { return wall(side).empty() ? apex_ : wall(side).back(); }

 private:
  struct Wall {
    std::vector<Index> bends;
    std::size_t first = 0;  ///< The apex has passed those before this one.
  };

  void extend(Side side, Point point);

  std::vector<Bend> bends_;
  std::array<Wall, 2> walls_;
  Index apex_ = 0;
};

}  // namespace ironwake::server::nav
