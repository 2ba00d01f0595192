#include "server/nav/funnel.hpp"

namespace ironwake::server::nav {

void Funnel::start(Point at) {
  bends_.assign(1, {at});
  apex_ = 0;
  for (Wall& each : walls_) {
    each.bends.clear();
    each.first = 0;
  }
}

void Funnel::pass(Point left, Point right) {
  if (bends_[tip(Side::left)].at != left) extend(Side::left, left);
  if (bends_[tip(Side::right)].at != right) extend(Side::right, right);
}

Index Funnel::finish(Point point) {
  extend(Side::left, point);
  return tip(Side::left);
}

void Funnel::extend(Side side, Point point) {
  Wall& own = walls_[static_cast<std::size_t>(side)];
  Wall& other = walls_[static_cast<std::size_t>(opposite(side))];
  for (; !wall(side).empty(); own.bends.pop_back()) {
    const Bend& last = bends_[own.bends.back()];
    if (turn(side, last.at - bends_[last.previous].at, point - last.at) > 0) break;
  }
  // With its own wall gone, the point may lie behind the other one.
  while (wall(side).empty() && other.first < other.bends.size()) {
    const Point next = bends_[other.bends[other.first]].at;
    const Point heading = next - bends_[apex_].at;
    const std::int64_t clearance = turn(side, heading, point - next);
    if (clearance > 0 || (clearance == 0 && dot(heading, point - next) < 0)) break;
    apex_ = other.bends[other.first++];
  }
  const Index previous = tip(side);
  own.bends.push_back(static_cast<Index>(bends_.size()));
  bends_.push_back({point, previous, bends_[previous].cost + distance(bends_[previous].at, point)});
}

}  // namespace ironwake::server::nav
