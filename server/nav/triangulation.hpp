// Cuts the water into triangles whose vertices are the corners of the coast.
#pragma once

#include <vector>

#include "server/nav/lattice.hpp"
#include "shared/core/grid.hpp"

namespace ironwake::server::nav {

/// One side of a triangle, which lies to its right. Triangle t owns edges 3t to 3t + 2, in order.
struct Edge {
  Point from;
  Index twin = none;    ///< The same side of the next triangle, or none along the shore.
  Index corner = none;  ///< Set by Mesh, in the offing only: the corner at `from`.
};

constexpr Index triangle_of(Index edge) { return edge / 3; }
constexpr Index next_edge(Index edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
constexpr Index previous_edge(Index edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

/// The constrained Delaunay triangulation of the water. Cells that touch only diagonally are not joined.
std::vector<Edge> triangulate(const Coast& coast);

}  // namespace ironwake::server::nav
