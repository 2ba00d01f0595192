#include "server/nav/mesh.hpp"

#include <iterator>
#include <ranges>

namespace ironwake::server::nav {

Mesh::Mesh(const Coast& coast) : edges_(triangulate(coast)), triangles_(edges_.size() / 3) {
  find_basins();
  find_bays();
  find_corners();
  list_west_shores(coast.height());
}

void Mesh::find_basins() {
  std::vector<Index> flood;
  for (Index first = 0; first < triangles_.size(); ++first) {
    const auto wet = [&](Index triangle) {
      if (triangles_[triangle].basin != none) return;
      triangles_[triangle].basin = first;
      flood.push_back(triangle);
    };
    for (wet(first); !flood.empty();) {
      const Index triangle = flood.back();
      flood.pop_back();
      for (Index edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        if (edges_[edge].twin != none) wet(triangle_of(edges_[edge].twin));
      }
    }
  }
}

/// Seals triangles that have one open side until there are none. A basin without islands becomes one bay,
/// whose outermost triangle has no way out.
void Mesh::find_bays() {
  const auto only_open_side = [&](Index triangle) {
    Index found = none;
    for (Index edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      if (!is_open(edge)) continue;
      if (found != none) return none;
      found = edge;
    }
    return found;
  };
  std::vector<Index> sealed;
  for (Index first = 0; first < triangles_.size(); ++first) {
    triangles_[first].outermost = first;
    for (Index triangle = first; triangles_[triangle].way_out == none;) {
      const Index way_out = only_open_side(triangle);
      if (way_out == none) break;
      triangles_[triangle].way_out = way_out;
      sealed.push_back(triangle);
      triangle = triangle_of(edges_[way_out].twin);
    }
  }
  for (const Index inner : std::views::reverse(sealed)) {
    Triangle& triangle = triangles_[inner];
    const Index outer = triangle_of(edges_[triangle.way_out].twin);
    if (is_offing(outer)) continue;
    triangle.outermost = triangles_[outer].outermost;
    triangle.depth = triangles_[outer].depth + 1;
  }
}

/// Whether a side leads on to a triangle that is not behind this one in a bay.
bool Mesh::is_open(Index edge) const {
  const Index twin = edges_[edge].twin;
  return twin != none && triangles_[triangle_of(twin)].way_out != twin;
}

bool Mesh::is_offing(Index triangle) const {
  return triangles_[triangle].way_out == none &&
         (is_open(3 * triangle) || is_open(3 * triangle + 1) || is_open(3 * triangle + 2));
}

void Mesh::find_corners() {
  for (Index rim_out = 0; rim_out < edges_.size(); ++rim_out) {
    if (!is_offing(triangle_of(rim_out)) || is_open(rim_out)) continue;
    Index spoke = rim_out;
    for (; is_open(previous_edge(spoke)); spoke = edges_[previous_edge(spoke)].twin) {
      edges_[spoke].corner = static_cast<Index>(corners_.size());
    }
    edges_[spoke].corner = static_cast<Index>(corners_.size());
    const Index rim_in = previous_edge(spoke);
    const Point at = from(rim_out);
    corners_.push_back({at, from(rim_in) - at, to(rim_out) - at, rim_in, rim_out});
  }
  corners_.shrink_to_fit();
}

void Mesh::list_west_shores(int rows) {
  std::vector<WestShore> shores;
  for (Index edge = 0; edge < edges_.size(); ++edge) {
    if (edges_[edge].twin == none && to(edge).y < from(edge).y) shores.push_back({from(edge).x, edge});
  }
  std::ranges::sort(shores, {}, &WestShore::x);
  std::vector<Lists<WestShore>::Entry> entries;
  for (const WestShore& shore : shores) {
    for (std::int32_t y = to(shore.edge).y; y < from(shore.edge).y; y += steps_per_cell) {
      entries.push_back({static_cast<Index>(y / steps_per_cell), shore});
    }
  }
  west_shores_ = {static_cast<std::size_t>(rows), entries};
}

/// Walks due east from the nearest shore. No vertex lies on that line, as vertices are on grid lines.
Index Mesh::locate(Point point) const {
  const std::span<const WestShore> shores = west_shores_[static_cast<Index>(point.y / steps_per_cell)];
  const auto beyond = std::ranges::upper_bound(shores, point.x, {}, &WestShore::x);
  if (beyond == shores.begin()) return none;
  for (Index entry = std::prev(beyond)->edge; entry != none;) {
    const Index exit = from(previous_edge(entry)).y < point.y ? previous_edge(entry) : next_edge(entry);
    if (cross(to(exit) - from(exit), point - from(exit)) >= 0) return triangle_of(entry);
    entry = edges_[exit].twin;
  }
  return none;
}

std::size_t Mesh::memory_bytes() const {
  return bytes_held(edges_, triangles_, corners_) + west_shores_.memory_bytes();
}

}  // namespace ironwake::server::nav
