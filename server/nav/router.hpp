// Shortest any-angle routes over a grid of land and water, for a ship with no width.
#pragma once

#include <cstddef>
#include <vector>

#include "server/nav/search.hpp"
#include "shared/core/grid.hpp"

namespace ironwake::server {

/// In cells: the centre of cell (0, 0) is (0.5, 0.5).
struct GridPoint {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(GridPoint, GridPoint) = default;
};

/// What is known about a coast before any route is asked for. It never changes, so threads can share it.
class RouteGraph {
 public:
  /// The most cells along either side.
  static constexpr int max_side = 4096;

  /// Keeps no reference to `coast`. Throws std::length_error when it is too large.
  explicit RouteGraph(const Coast& coast, nav::TableLimits limits = {});

  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  friend class Router;

  int width_;
  int height_;
  nav::Mesh mesh_;
  nav::Sightlines sightlines_;
  nav::Landmarks landmarks_;
};

/// One thread's working space for finding routes. The graph must outlive it, and stay where it is.
class Router {
 public:
  explicit Router(const RouteGraph& graph);

  /// Fills `points` with `from`, the corners to round, and `to`. Returns false and leaves it empty when
  /// there is no route, or an end is on land or outside the grid.
  bool route(GridPoint from, GridPoint to, std::vector<GridPoint>& points);

 private:
  [[nodiscard]] nav::End locate(GridPoint point) const;
  void route_within_bay(nav::End from, nav::End to);

  const RouteGraph* graph_;
  nav::Search search_;
  nav::Funnel funnel_;
  std::vector<nav::Index> edges_inward_;
  std::vector<nav::Point> route_;
};

}  // namespace ironwake::server
