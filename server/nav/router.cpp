#include "server/nav/router.hpp"

#include <ranges>
#include <stdexcept>
#include <string>

namespace ironwake::server {
namespace {

int checked_side(int cells) {
  if (cells <= RouteGraph::max_side) return cells;
  throw std::length_error("a grid " + std::to_string(cells) +
                          " cells across is too large to route; the limit is " +
                          std::to_string(RouteGraph::max_side));
}

/// A step of the lattice, strictly inside the same cell, so that an end is never on a shore or a corner.
std::int32_t snap(double cells) {
  const auto steps = static_cast<std::int32_t>(cells * nav::steps_per_cell);
  return steps % nav::steps_per_cell == 0 ? steps + 1 : steps;
}

GridPoint in_cells(nav::Point point) {
  return {static_cast<double>(point.x) / nav::steps_per_cell,
          static_cast<double>(point.y) / nav::steps_per_cell};
}

}  // namespace

RouteGraph::RouteGraph(const Coast& coast, nav::TableLimits limits)
    : width_(checked_side(coast.width())),
      height_(checked_side(coast.height())),
      mesh_(coast),
      sightlines_(mesh_, limits),
      landmarks_(mesh_, sightlines_.legs) {}

std::size_t RouteGraph::memory_bytes() const {
  return sizeof(*this) + mesh_.memory_bytes() + sightlines_.memory_bytes() + landmarks_.memory_bytes();
}

Router::Router(const RouteGraph& graph)
    : graph_(&graph), search_(graph.mesh_, graph.sightlines_, graph.landmarks_) {}

bool Router::route(GridPoint from, GridPoint to, std::vector<GridPoint>& points) {
  points.clear();
  const nav::End start = locate(from);
  const nav::End goal = locate(to);
  if (start.triangle == nav::none || goal.triangle == nav::none) return false;
  const nav::Triangle& first = graph_->mesh_.triangles()[start.triangle];
  const nav::Triangle& last = graph_->mesh_.triangles()[goal.triangle];
  if (first.basin != last.basin) return false;

  route_.clear();
  if (first.outermost == last.outermost) {
    route_within_bay(start, goal);
  } else {
    search_.run(start, goal, route_);
  }
  points.push_back(from);
  nav::Point kept = start.at;
  for (std::size_t at = 1; at + 1 < route_.size(); ++at) {
    const bool straight_on = cross(route_[at] - kept, route_[at + 1] - route_[at]) == 0;
    if (straight_on) continue;
    kept = route_[at];
    points.push_back(in_cells(kept));
  }
  points.push_back(to);
  return true;
}

nav::End Router::locate(GridPoint point) const {
  const bool on_grid = point.x >= 0 && point.y >= 0 && point.x < graph_->width_ && point.y < graph_->height_;
  if (!on_grid) return {};
  const nav::Point snapped{snap(point.x), snap(point.y)};
  return {snapped, graph_->mesh_.locate(snapped)};
}

/// Only one chain of triangles joins two in a bay: outward from both until they meet.
void Router::route_within_bay(nav::End from, nav::End to) {
  const nav::Mesh& mesh = graph_->mesh_;
  funnel_.start(to.at);
  edges_inward_.clear();
  while (from.triangle != to.triangle) {
    const nav::Triangle& near_start = mesh.triangles()[from.triangle];
    const nav::Triangle& near_goal = mesh.triangles()[to.triangle];
    if (near_goal.depth >= near_start.depth) {
      funnel_.pass(mesh.from(near_goal.way_out), mesh.to(near_goal.way_out));
      to.triangle = nav::triangle_of(mesh.edges()[near_goal.way_out].twin);
    } else {
      edges_inward_.push_back(mesh.edges()[near_start.way_out].twin);
      from.triangle = nav::triangle_of(edges_inward_.back());
    }
  }
  for (const nav::Index edge : std::views::reverse(edges_inward_))
    funnel_.pass(mesh.from(edge), mesh.to(edge));
  funnel_.trace_back(funnel_.finish(from.at), route_);
}

}  // namespace ironwake::server
