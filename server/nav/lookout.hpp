// Finds the corners in sight of a point, by following a cone of rays from triangle to triangle.
#pragma once

#include <vector>

#include "server/nav/mesh.hpp"

namespace ironwake::nav {

/// The rays between two directions, both included, that leave a triangle by one edge. At most a half turn.
struct Cone {
  Point left;
  Point right;
  Index exit = none;

  [[nodiscard]] bool contains(Point direction) const {
    return cross(left, direction) >= 0 && cross(direction, right) >= 0;
  }
};

/// Looks across the fairway, never into a bay. It calls `see(corner)` for each corner in sight, perhaps more
/// than once, and `leave(cone)` as rays are about to leave a triangle.
///
/// A cone that narrows to a single ray is dropped. That happens only at a headland, which is seen, so a route
/// along the ray is still found, as two legs.
class Lookout {
 public:
  explicit Lookout(const Mesh& mesh) : mesh_(&mesh) {}

  template <class See, class Leave>
  void look(Point eye, Cone cone, See see, Leave leave) {
    const std::span<const Edge> edges = mesh_->edges();
    while (true) {
      leave(cone);
      const Index entry = edges[cone.exit].twin;
      if (!mesh_->borders_fairway(entry)) {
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

  /// Looks from the end of `rim` that is on `side` as one enters the fairway by it. Covers the directions
  /// that a ship on `heading` can turn to around that end.
  template <class See, class Leave>
  void look_around(Index rim, Side side, Point heading, See see, Leave leave) {
    const std::span<const Edge> edges = mesh_->edges();
    const bool left = side == Side::left;
    const Point eye = left ? mesh_->to(rim) : mesh_->from(rim);
    Point inner = (left ? mesh_->from(rim) : mesh_->to(rim)) - eye;
    for (Index entry = rim; mesh_->borders_fairway(entry);) {
      const Edge& apex = edges[previous_edge(entry)];
      const Point outer = apex.from - eye;
      const std::int64_t turned = turn(side, heading, outer);
      if (turned >= 0) see(apex.corner);
      if (turned > 0) {
        if (turn(side, heading, inner) <= 0) inner = heading;
        look(eye, left ? Cone{outer, inner, previous_edge(entry)} : Cone{inner, outer, next_edge(entry)}, see,
             leave);
      }
      inner = outer;
      entry = edges[left ? next_edge(entry) : previous_edge(entry)].twin;
    }
  }

 private:
  const Mesh* mesh_;
  std::vector<Cone> waiting_;
};

}  // namespace ironwake::nav
