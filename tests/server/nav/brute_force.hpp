// A slow router that shares nothing with the real one, to check it against.
#pragma once

#include <optional>
#include <span>

#include "server/nav/router.hpp"

namespace ironwake::server {

/// Whether a leg stays out of land, and does not slip between two cells of it. Exact for ends that are
/// multiples of 1/65536.
bool is_clear(const Coast& coast, GridPoint from, GridPoint to);

/// Dijkstra's search over every pair of convex corners. Both ends must be in water.
std::optional<double> shortest_length(const Coast& coast, GridPoint from, GridPoint to);

double length_of(std::span<const GridPoint> points);

}  // namespace ironwake::server
