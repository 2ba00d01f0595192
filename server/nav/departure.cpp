#include "server/nav/departure.hpp"

namespace ironwake::server::nav {

void Departure::start(Point end, Index triangle) {
  funnel_.start(end);
  views_.clear();
  doorposts_.clear();
  if (mesh_->triangles()[triangle].way_out == none) {
    start_in_offing(triangle);
  } else {
    start_in_bay(triangle);
  }
}

void Departure::start_in_offing(Index triangle) {
  const Point end = funnel_[0].at;
  for (Index edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
    views_.push_back({0, {mesh_->from(edge) - end, mesh_->to(edge) - end, edge}});
    doorposts_.push_back({0, mesh_->edges()[edge].corner});
  }
}

void Departure::start_in_bay(Index triangle) {
  const std::span<const Edge> edges = mesh_->edges();
  Index mouth = none;
  while (mesh_->triangles()[triangle].way_out != none) {
    mouth = mesh_->triangles()[triangle].way_out;
    funnel_.pass(mesh_->from(mouth), mesh_->to(mouth));
    triangle = triangle_of(edges[mouth].twin);
  }
  const auto heading_to = [&](Index bend) { return funnel_[bend].at - funnel_[funnel_[bend].previous].at; };
  const Index rim = edges[mouth].twin;
  for (const Side side : {Side::left, Side::right}) {
    const Index tip = funnel_.tip(side);
    doorposts_.push_back({funnel_[tip].previous, edges[side == Side::left ? next_edge(rim) : rim].corner});
    fan_out(*mesh_, rim, side, heading_to(tip), [&](const Sector& sector) {
      doorposts_.push_back({tip, sector.corner});
      views_.push_back({tip, sector.cone});
    });
  }

  // The funnel's legs, drawn on through the mouth, share out the rest of the offing among its bends.
  const std::span<const Index> left = funnel_.wall(Side::left);
  const std::span<const Index> right = funnel_.wall(Side::right);
  if (left.empty() || right.empty()) return;
  views_.push_back({funnel_.apex(), {heading_to(left.front()), heading_to(right.front()), mouth}});
  for (std::size_t at = 0; at + 1 < left.size(); ++at) {
    views_.push_back({left[at], {heading_to(left[at + 1]), heading_to(left[at]), mouth}});
  }
  for (std::size_t at = 0; at + 1 < right.size(); ++at) {
    views_.push_back({right[at], {heading_to(right[at]), heading_to(right[at + 1]), mouth}});
  }
}

}  // namespace ironwake::server::nav
