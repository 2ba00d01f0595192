// Shortest any-angle routes over a grid of land and water, for a ship with no width.
#pragma once

#include <cstddef>
#include <vector>

#include "shared/core/grid.hpp"

namespace ironwake {

/// In cells: the centre of cell (0, 0) is (0.5, 0.5).
struct GridPoint {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(GridPoint, GridPoint) = default;
};

/// What is known about a coast before any route is asked for. It never changes, so threads can share it.
class RouteGraph {
 public:
  explicit RouteGraph(const Coast& coast);

  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  friend class Router;

  Coast coast_;
  std::vector<GridPoint> corners_;
};

/// One thread's working space for finding routes. The graph must outlive it.
class Router {
 public:
  explicit Router(const RouteGraph& graph) : graph_(&graph) {}

  /// Fills `points` with `from`, the corners to round, and `to`. Returns false and leaves it empty when
  /// there is no route, or an end is on land or outside the grid.
  bool route(GridPoint from, GridPoint to, std::vector<GridPoint>& points);

 private:
  const RouteGraph* graph_;
};

}  // namespace ironwake
