#include "server/nav/search.hpp"

#include <algorithm>

namespace ironwake::nav {
namespace {

/// In cells. Routes closer than this differ only by rounding, and the first one found stands.
constexpr double tie = 1e-9;

}  // namespace

Search::Search(const Mesh& mesh, const LegTable& legs, const Landmarks& landmarks)
    : mesh_(&mesh), legs_(&legs), landmarks_(&landmarks), lookout_(mesh), start_(mesh), goal_(mesh) {}

void Search::run(End from, End to, std::vector<Point>& route) {
  forget();
  start_.start(from.at, from.triangle);
  goal_.start(to.at, to.triangle);
  mark_goal();
  leave_start(mesh_->triangles()[to.triangle].outermost);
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

/// Marks the corners from which a route can finish.
void Search::mark_goal() {
  const auto mark = [&](Index bend, Index corner) {
    const Bend& from = goal_.bends()[bend];
    const Corner& to = mesh_->corners()[corner];
    const double cost = from.cost + distance(from.at, to.at);
    if (cost >= marks_[corner].goal_cost) return;
    marks_[corner].goal_cost = cost;
    marks_[corner].goal_bend = bend;
    marked_.push_back(corner);
    if (to.is_headland()) bound_.add(landmarks_->ranges(corner), cost);
  };
  const auto see = [&](Index bend, Index corner) {
    const Corner& seen = mesh_->corners()[corner];
    if (seen.passed_on(seen.at - goal_.bends()[bend].at)) mark(bend, corner);
  };
  for (const auto [bend, corner] : goal_.doorposts()) mark(bend, corner);
  goal_.look(lookout_, see, [](Index, const Cone&) {});
}

/// Queues the headlands at which a route can first bend in the fairway, and tries routes that need none.
void Search::leave_start(Index goal_triangle) {
  const auto see = [&](Index bend, Index corner) {
    const Bend& from = start_.bends()[bend];
    const Corner& to = mesh_->corners()[corner];
    const std::optional<Side> side = to.passed_on(to.at - from.at);
    if (!side && marks_[corner].goal_bend == none) return;
    Mark* const mark = improve(corner, from.cost + distance(from.at, to.at));
    if (mark == nullptr) return;
    mark->start_bend = bend;
    if (side) queue({corner, *side}, to.at - from.at);
  };
  const auto leave = [&](Index bend, const Cone& cone) {
    if (triangle_of(mesh_->edges()[cone.exit].twin) == goal_triangle) meet_goal(bend, cone);
  };
  for (const auto [bend, corner] : start_.doorposts()) see(bend, corner);
  start_.look(lookout_, see, leave);
}

/// A bend of each departure can be joined when each is in the other's cone through the same edge.
void Search::meet_goal(Index bend, const Cone& cone) {
  const Bend& from = start_.bends()[bend];
  for (const Departure::View& view : goal_.views()) {
    const Bend& to = goal_.bends()[view.bend];
    if (view.cone.exit != mesh_->edges()[cone.exit].twin) continue;
    if (!cone.contains(to.at - from.at) || !view.cone.contains(from.at - to.at)) continue;
    const double cost = from.cost + distance(from.at, to.at) + to.cost;
    if (cost < best_.cost) best_ = {cost, none, bend, view.bend};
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
  const Passing passing(corner, here.side);
  if (!legs_->complete()) {
    found_legs_.clear();
    find_legs(*mesh_, lookout_, passing, found_legs_);
  }
  const Point from = mesh_->corners()[corner].at;
  for (const Passing end : legs_->complete() ? legs_->from(passing) : found_legs_) {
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

}  // namespace ironwake::nav
