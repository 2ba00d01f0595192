// Finds the corners in sight of a point, by following a cone of rays from triangle to triangle.
#pragma once

#include <vector>

#include "server/nav/mesh.hpp"

namespace ironwake::server::nav {

/// The rays between two directions, both included, that leave a triangle by one edge. At most a half turn.
struct Cone {
  Point left;
  Point right;
  Index exit = none;

  [[nodiscard]] bool contains(Point direction) const {
    return cross(left, direction) >= 0 && cross(direction, right) >= 0;
  }
};

/// One triangle's share of the directions around a vertex.
struct Sector {
  Cone cone;
  Index corner = none;  ///< On the cone's outer side.
  /// Only the outer side is wanted. The cone fills the triangle, as a cone must have width.
  bool grazed = false;
};

/// Calls `visit(Sector)` for the directions that a ship on `heading` can turn to around one end of `rim`: the
/// end that is on `side` as one enters the offing by it.
template <class Visit>
void fan_out(const Mesh& mesh, Index rim, Side side, Point heading, Visit visit) {
  const std::span<const Edge> edges = mesh.edges();
  const bool left = side == Side::left;
  const Point eye = left ? mesh.to(rim) : mesh.from(rim);
  Point inner = (left ? mesh.from(rim) : mesh.to(rim)) - eye;
  for (Index entry = rim; mesh.borders_offing(entry);) {
    const Edge& apex = edges[previous_edge(entry)];
    const Point outer = apex.from - eye;
    const std::int64_t turned = turn(side, heading, outer);
    if (turned > 0 && turn(side, heading, inner) <= 0) inner = heading;
    if (turned >= 0) {
      const Cone cone =
          left ? Cone{outer, inner, previous_edge(entry)} : Cone{inner, outer, next_edge(entry)};
      visit(Sector{cone, apex.corner, turned == 0});
    }
    inner = outer;
    entry = edges[left ? next_edge(entry) : previous_edge(entry)].twin;
  }
}

/// Whether the ray of `cone` towards `target` crosses the offing as far as the edge `last_entry`.
inline bool reaches(const Mesh& mesh, Point eye, const Cone& cone, Point target, Index last_entry) {
  const std::span<const Edge> edges = mesh.edges();
  const Point ray = target - eye;
  // A ray along the side of a cone may run along a shore, so it passes vertices on the cone's side.
  const std::int64_t bias = cross(ray, cone.right) == 0 ? 1 : 0;
  for (Index entry = edges[cone.exit].twin; entry != last_entry;) {
    if (!mesh.borders_offing(entry)) return false;
    const Point apex = mesh.from(previous_edge(entry));
    entry = edges[cross(ray, apex - eye) + bias > 0 ? next_edge(entry) : previous_edge(entry)].twin;
  }
  return true;
}

/// Looks across the offing, never into a bay. It calls `see(corner)` for each corner in sight, perhaps more
/// than once, and `enter(edge, cone)` as rays come to a triangle, even one in a bay.
///
/// A cone that narrows to a single ray is dropped. That happens only at a headland, which is seen, so a route
/// along the ray is still found, as two legs.
class CornerSearch {
 public:
  explicit CornerSearch(const Mesh& mesh) : mesh_(&mesh) {}

  template <class See, class Enter>
  void look(Point eye, Cone cone, See see, Enter enter) {
    const std::span<const Edge> edges = mesh_->edges();
    while (true) {
      const Index entry = edges[cone.exit].twin;
      if (entry != none) enter(entry, cone);
      if (!mesh_->borders_offing(entry)) {
        if (waiting_.empty()) return;
        cone = waiting_.back();
        waiting_.pop_back();
        continue;
      }
      const Index left_exit = next_edge(entry);
      const Index right_exit = previous_edge(entry);
      const Point ray = edges[right_exit].from - eye;
      const std::int64_t inside_left = cross(cone.left, ray);
      const std::int64_t inside_right = cross(ray, cone.right);
      if (inside_left >= 0 && inside_right >= 0) see(edges[right_exit].corner);
      if (inside_left > 0 && inside_right > 0) {
        waiting_.push_back({ray, cone.right, right_exit});
        cone.right = ray;
      }
      cone.exit = inside_left > 0 ? left_exit : right_exit;
    }
  }

 private:
  const Mesh* mesh_;
  std::vector<Cone> waiting_;
};

}  // namespace ironwake::server::nav
