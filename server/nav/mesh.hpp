// The water as triangles, parted into bays, which are dead ends, and the offing, which is the rest.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "server/nav/lists.hpp"
#include "server/nav/triangulation.hpp"

namespace ironwake::server::nav {

/// A bay's triangles form a tree, so a route enters a bay only to begin or end there.
struct Triangle {
  Index way_out = none;    ///< The edge that leads towards the bay's mouth. None in the offing.
  Index outermost = none;  ///< The triangle at the bay's mouth. In the offing, this triangle.
  Index depth = 0;         ///< Triangles from the outermost.
  Index basin = none;      ///< The same for all triangles that water connects.
};

/// A vertex on the rim of the offing. The rim is made of shores and of the mouths of bays.
struct Corner {
  Point at;
  Point back;   ///< Along the rim, to the corner before.
  Point ahead;  ///< Along the rim, to the corner after.
  Index rim_in = none;
  Index rim_out = none;

  /// A route can bend here without leaving the offing.
  [[nodiscard]] bool is_headland() const { return cross(back, ahead) > 0; }

  /// The side on which a ship with this heading passes the headland. Nothing if it would cross the rim.
  [[nodiscard]] std::optional<Side> passed_on(Point heading) const {
    const std::int64_t to_back = cross(heading, back);
    const std::int64_t to_ahead = cross(heading, ahead);
    const bool left = std::max(to_back, to_ahead) <= 0;
    const bool right = std::min(to_back, to_ahead) >= 0;
    if (left == right || !is_headland()) return std::nullopt;
    return left ? Side::left : Side::right;
  }
};

class Mesh {
 public:
  explicit Mesh(const Coast& coast);

  [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
  [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }
  [[nodiscard]] std::span<const Corner> corners() const { return corners_; }

  [[nodiscard]] Point from(Index edge) const { return edges_[edge].from; }
  [[nodiscard]] Point to(Index edge) const { return edges_[next_edge(edge)].from; }
  [[nodiscard]] bool borders_offing(Index edge) const { return edge != none && edges_[edge].corner != none; }

  /// The triangle that holds `point`, or none on land. The point must be strictly inside a cell of the grid.
  [[nodiscard]] Index locate(Point point) const;

  [[nodiscard]] std::size_t memory_bytes() const;

 private:
  /// A shore with water to its east.
  struct WestShore {
    std::int32_t x = 0;
    Index edge = none;
  };

  [[nodiscard]] bool is_open(Index edge) const;
  [[nodiscard]] bool is_offing(Index triangle) const;

  void find_basins();
  void find_bays();
  void find_corners();
  void list_west_shores(int rows);

  std::vector<Edge> edges_;
  std::vector<Triangle> triangles_;
  std::vector<Corner> corners_;
  Lists<WestShore> west_shores_;  ///< For each row, from west to east.
};

}  // namespace ironwake::server::nav
