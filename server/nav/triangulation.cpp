#include "server/nav/triangulation.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <span>

namespace ironwake::server::nav {
namespace {

void join(std::vector<Edge>& edges, Index edge, Index twin) {
  edges[edge].twin = twin;
  if (twin != none) edges[twin].twin = edge;
}

/// The columns at which a row turns from land to water, and back, in turn.
void find_shores(const Coast& coast, int y, std::vector<int>& shores) {
  shores.clear();
  if (y == coast.height() || coast.width() == 0) return;
  const Ground* const row = &coast[{0, y}];
  const auto find = [&](Ground terrain, int from) {
    const auto rest = static_cast<std::size_t>(coast.width() - from);
    const auto* found = static_cast<const Ground*>(std::memchr(row + from, static_cast<int>(terrain), rest));
    return found == nullptr ? coast.width() : static_cast<int>(found - row);
  };
  for (int x = find(Ground::water, 0); x < coast.width(); x = find(Ground::water, shores.back())) {
    shores.push_back(x);
    shores.push_back(find(Ground::land, x));
  }
}

/// Triangulates from north to south, one grid line at a time, with no care for the triangles' shapes.
class Sweep {
 public:
  explicit Sweep(const Coast& coast) : coast_(&coast) {}

  std::vector<Edge> run() && {
    std::vector<int> above;
    std::vector<int> below;
    for (int y = 0; y <= coast_->height(); ++y) {
      find_shores(*coast_, y, below);
      find_vertices(y, above, below);
      if (!vertices_.empty()) {
        advance_front();
        follow_shores(y);
      }
      above.swap(below);
    }
    return std::move(edges_);
  }

 private:
  /// A piece of the front, which parts the finished triangles from the water south of them.
  struct Span {
    Point west;
    Point east;
    Index above = none;  ///< The finished triangle's edge, or none where land lies to the north.
  };

  [[nodiscard]] bool is_water(Cell cell) const {
    return coast_->contains(cell) && (*coast_)[cell] == Ground::water;
  }

  void find_vertices(int y, std::span<const int> above, std::span<const int> below) {
    columns_.clear();
    std::ranges::set_union(above, below, std::back_inserter(columns_));
    vertices_.clear();
    for (const int x : columns_) {
      const bool straight_shore =
          is_water({x - 1, y - 1}) == is_water({x - 1, y}) && is_water({x, y - 1}) == is_water({x, y});
      if (!straight_shore) vertices_.push_back({x * steps_per_cell, y * steps_per_cell});
    }
  }

  /// Returns the edge from `a` to `b`.
  Index add_triangle(Point a, Point b, Point c) {
    edges_.insert(edges_.end(), {{a}, {b}, {c}});
    return static_cast<Index>(edges_.size() - 3);
  }

  /// Appends to the new front, and fills any notch that this leaves in it.
  void extend(Span span) {
    while (!advanced_.empty() && advanced_.back().east == span.west) {
      const Span last = advanced_.back();
      if (cross(last.east - last.west, span.east - span.west) <= 0) break;
      const Index edge = add_triangle(last.west, span.west, span.east);
      join(edges_, edge, last.above);
      join(edges_, edge + 1, span.above);
      span = {last.west, span.east, edge + 2};
      advanced_.pop_back();
    }
    advanced_.push_back(span);
  }

  /// Hangs each vertex of this line from the span north of it. A side that runs due south from either end
  /// of a stretch of front is shore, and leaves the front.
  void advance_front() {
    advanced_.clear();
    auto vertex = vertices_.begin();
    for (std::size_t at = 0; at < front_.size(); ++at) {
      Span span = front_[at];
      for (; vertex != vertices_.end() && vertex->x <= span.east.x; ++vertex) {
        if (vertex->x < span.west.x) continue;
        const Index edge = add_triangle(span.west, span.east, *vertex);
        join(edges_, edge, span.above);
        if (vertex->x != span.west.x) extend({span.west, *vertex, edge + 2});
        span = {*vertex, span.east, edge + 1};
      }
      const bool continues = at + 1 < front_.size() && front_[at + 1].west == span.east;
      if (continues || span.west.x != span.east.x) extend(span);
    }
  }

  /// Ends the front where land begins on this line, and starts it where water does.
  void follow_shores(int y) {
    std::erase_if(advanced_, [&](const Span& span) { return !is_water({span.west.x / steps_per_cell, y}); });
    started_.clear();
    for (std::size_t at = 0; at + 1 < vertices_.size(); ++at) {
      const int x = vertices_[at].x / steps_per_cell;
      if (is_water({x, y}) && !is_water({x, y - 1})) started_.push_back({vertices_[at], vertices_[at + 1]});
    }
    front_.clear();
    std::ranges::merge(advanced_, started_, std::back_inserter(front_),
                       [](const Span& a, const Span& b) { return a.west.x < b.west.x; });
  }

  const Coast* coast_;
  std::vector<Edge> edges_;
  std::vector<int> columns_;
  std::vector<Point> vertices_;  ///< On the current line. This and the spans run from west to east.
  std::vector<Span> front_;
  std::vector<Span> advanced_;
  std::vector<Span> started_;
};

/// Whether `point` is strictly inside the circle through a triangle's vertices.
bool in_circle(Point a, Point b, Point c, Point point) {
  // Whole cells keep the fourth powers within 64 bits.
  const auto in_cells = [&](Point vertex) {
    return Point{(vertex.x - point.x) / steps_per_cell, (vertex.y - point.y) / steps_per_cell};
  };
  a = in_cells(a);
  b = in_cells(b);
  c = in_cells(c);
  return dot(a, a) * cross(b, c) + dot(b, b) * cross(c, a) + dot(c, c) * cross(a, b) > 0;
}

/// Lawson's flips. Round triangles seal the most coast into bays, and a sight line crosses few of them.
void make_delaunay(std::vector<Edge>& edges) {
  std::vector<Index> doubtful;
  for (Index first = 0; first < edges.size(); ++first) {
    if (edges[first].twin < first) doubtful.push_back(first);
    while (!doubtful.empty()) {
      const Index edge = doubtful.back();
      doubtful.pop_back();
      const Index twin = edges[edge].twin;
      if (twin == none) continue;
      const Index near = previous_edge(edge);
      const Index far = previous_edge(twin);
      if (!in_circle(edges[edge].from, edges[twin].from, edges[near].from, edges[far].from)) continue;
      edges[edge].from = edges[far].from;
      edges[twin].from = edges[near].from;
      join(edges, edge, edges[far].twin);
      join(edges, twin, edges[near].twin);
      join(edges, near, far);
      for (const Index outer : {edge, next_edge(edge), twin, next_edge(twin)}) doubtful.push_back(outer);
    }
  }
}

}  // namespace

std::vector<Edge> triangulate(const Coast& coast) {
  std::vector<Edge> edges = Sweep(coast).run();
  edges.shrink_to_fit();
  make_delaunay(edges);
  return edges;
}

}  // namespace ironwake::server::nav
