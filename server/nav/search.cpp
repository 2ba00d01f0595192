#include "server/nav/search.hpp"

#include <algorithm>

namespace ironwake::server::nav {
namespace {

/// Calls `visit(bend, corner)` for each corner at which a route from this end can first bend in the offing.
template <class Visit>
void each_first_corner(const Departure& departure, Spyglass& spyglass, Visit visit) {
  for (const auto [bend, corner] : departure.doorposts()) visit(bend, corner);
  for (const auto& [bend, cone] : departure.views()) {
    for (const Index corner : spyglass.headlands_in(departure.bends()[bend].at, cone)) visit(bend, corner);
  }
}

}  // namespace

Search::Search(const Mesh& mesh, const Sightlines& sightlines, const Landmarks& landmarks)
    : mesh_(&mesh), landmarks_(&landmarks), spyglass_(mesh, sightlines), start_(mesh), goal_(mesh) {}

void Search::run(End from, End to, std::vector<Point>& route) {
  forget();
  start_.start(from.at, from.triangle);
  goal_.start(to.at, to.triangle);
  join_departures();
  if (best_.cost > distance(from.at, to.at) + tie) {
    each_first_corner(goal_, spyglass_, [&](Index bend, Index corner) { mark_goal(bend, corner); });
    each_first_corner(start_, spyglass_, [&](Index bend, Index corner) { leave_start(bend, corner); });
  }
  while (!frontier_.empty()) {
    const auto [estimate, corner] = frontier_.pop();
    if (estimate >= best_.cost - tie) break;
    if (marks_[corner].waiting) leave_corner(corner);
  }
  trace(route);
}

void Search::forget() {
  marks_.resize(mesh_->corners().size());
  for (const Index corner : marked_) marks_[corner] = {};
  marked_.clear();
  frontier_.clear();
  bound_ = {};
  best_ = {};
}

/// Notes that a route can finish from this corner.
void Search::mark_goal(Index bend, Index corner) {
  const Bend& from = goal_.bends()[bend];
  const Corner& to = mesh_->corners()[corner];
  const double cost = from.cost + distance(from.at, to.at);
  if (cost >= marks_[corner].goal_cost) return;
  marks_[corner].goal_cost = cost;
  marks_[corner].goal_bend = bend;
  marked_.push_back(corner);
  if (to.is_headland()) bound_.add(landmarks_->ranges(corner), cost);
}

void Search::leave_start(Index bend, Index corner) {
  const Bend& from = start_.bends()[bend];
  const Corner& to = mesh_->corners()[corner];
  Mark* const mark = improve(corner, from.cost + distance(from.at, to.at));
  if (mark == nullptr) return;
  mark->start_bend = bend;
  if (const auto side = to.passed_on(to.at - from.at)) queue({corner, *side}, to.at - from.at);
}

/// Tries the routes that cross the offing in one leg, from a bend of each departure.
void Search::join_departures() {
  for (const Departure::View& out : start_.views()) {
    const Bend& from = start_.bends()[out.bend];
    for (const Departure::View& in : goal_.views()) {
      const Bend& to = goal_.bends()[in.bend];
      if (!out.cone.contains(to.at - from.at) || !in.cone.contains(from.at - to.at)) continue;
      const double cost = from.cost + distance(from.at, to.at) + to.cost;
      if (cost < best_.cost && reaches(*mesh_, from.at, out.cone, to.at, in.cone.exit)) {
        best_ = {cost, none, out.bend, in.bend};
      }
    }
  }
}

/// Returns the corner's mark, for the caller to say how it got there, if this is the best way to it so far.
Search::Mark* Search::improve(Index corner, double cost) {
  Mark& mark = marks_[corner];
  if (cost >= mark.cost - tie) return nullptr;
  marked_.push_back(corner);
  mark.cost = cost;
  mark.waiting = false;
  if (cost + mark.goal_cost < best_.cost) best_ = {cost + mark.goal_cost, corner};
  return &mark;
}

void Search::queue(Passing passing, Point heading) {
  const Index corner = passing.corner();
  Mark& mark = marks_[corner];
  mark.heading = heading;
  mark.side = passing.side();
  mark.waiting = true;
  const double by_landmarks = landmarks_->without_rounding(bound_.from(landmarks_->ranges(corner)));
  const double straight = distance(mesh_->corners()[corner].at, goal_.bends()[0].at);
  const double estimate = mark.cost + std::max(by_landmarks, straight);
  if (estimate < best_.cost) frontier_.push({estimate, corner});
}

void Search::leave_corner(Index corner) {
  marks_[corner].waiting = false;
  const Mark here = marks_[corner];
  const Point from = mesh_->corners()[corner].at;
  for (const Passing end : spyglass_.legs_from({corner, here.side})) {
    const Point to = mesh_->corners()[end.corner()].at;
    // A route that turns away from the headland could be cut short.
    if (turn(here.side, here.heading, to - from) < 0) continue;
    Mark* const mark = improve(end.corner(), here.cost + distance(from, to));
    if (mark == nullptr) continue;
    mark->previous = corner;
    queue(end, to - from);
  }
}

void Search::trace(std::vector<Point>& route) const {
  Index start_bend = best_.start_bend;
  for (Index corner = best_.corner; corner != none; corner = marks_[corner].previous) {
    route.push_back(mesh_->corners()[corner].at);
    start_bend = marks_[corner].start_bend;
  }
  start_.bends().trace_back(start_bend, route);
  std::ranges::reverse(route);
  goal_.bends().trace_back(best_.corner == none ? best_.goal_bend : marks_[best_.corner].goal_bend, route);
}

}  // namespace ironwake::server::nav
