#include "server/sim/formation.hpp"

#include <utility>

#include "server/sim/route_following.hpp"

namespace ironwake::server {
namespace {

/// Ships farther apart than this go their own ways.
constexpr float company_m = 450;

/// Routes are compared at points this far apart. An island and the shallows round it are wider.
constexpr float sample_step_m = 40;

/// The ships near by that are under way on the same order.
SmallList<const Unit*, ships_per_seat> mates_of(const World& world, const Unit& ship) {
  SmallList<const Unit*, ships_per_seat> mates;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (!ship.task.company.has(slot)) continue;
    const Unit& mate = world[ship_of(seat_of(ship.id()), slot)];
    if (&mate != &ship && mate.task.serial == ship.task.serial && !mate.route_state.route.empty() &&
        within(ship.position(), mate.position(), company_m))
      mates.push_back(&mate);
  }
  return mates;
}

/// A point on a route, and how many of its waypoints lie behind that.
struct Step {
  Vec2 point;
  std::size_t passed = 0;
};

float route_length_m(Vec2 from, std::span<const Vec2> waypoints) {
  float sum_m = 0;
  for (const Vec2 point : waypoints) sum_m += distance(std::exchange(from, point), point);
  return sum_m;
}

/// Points along a route, from its start to its end. They include every waypoint.
std::vector<Step> steps_along(Vec2 from, std::span<const Vec2> waypoints) {
  std::vector<Step> steps{{from, 0}};
  for (std::size_t leg = 0; leg < waypoints.size(); from = waypoints[leg++]) {
    const int count = static_cast<int>(distance(from, waypoints[leg]) / sample_step_m) + 1;
    for (int step = 1; step < count; ++step)
      steps.push_back({mix(from, waypoints[leg], static_cast<float>(step) / static_cast<float>(count)), leg});
    steps.push_back({waypoints[leg], leg + 1});
  }
  return steps;
}

std::size_t nearest_step(std::span<const Step> steps, Vec2 place) {
  const auto gap = [&](const Step& step) { return distance_squared(step.point, place); };
  return static_cast<std::size_t>(std::ranges::min_element(steps, {}, gap) - steps.begin());
}

/// Whether land lies anywhere between two routes.
bool is_parted(const Map& map, std::span<const Step> own, std::span<const Step> other) {
  return std::ranges::any_of(own, [&](const Step& step) {
    return !map.open_water(step.point, other[nearest_step(other, step.point)].point);
  });
}

/// Goes along `steps`, from the nearest to `place` towards `last`, for as long as they stay in its plain
/// view.
std::size_t farthest_in_view(const NavMap& nav_map, std::span<const Step> steps, Vec2 place,
                             std::size_t last) {
  std::size_t at = nearest_step(steps, place);
  while (at != last) {
    const std::size_t next = at < last ? at + 1 : at - 1;
    if (!nav_map.plain_sailing(place, steps[next].point, fairway_cell_m)) break;
    at = next;
  }
  return at;
}

/// A route that joins another, whose `steps` and `waypoints` are given, and leaves it for `goal`.
std::vector<Vec2> joined_route(World& world, Vec2 from, Vec2 goal, std::vector<Step> steps,
                               std::span<const Vec2> waypoints) {
  const NavMap& nav_map = *world.nav_map;
  // Only a point in the fairway can be planned for. A route's end always is.
  std::erase_if(steps, [&](const Step& step) { return !nav_map.in_fairway(step.point); });
  std::size_t join = farthest_in_view(nav_map, steps, from, steps.size() - 1);
  std::size_t leave = farthest_in_view(nav_map, steps, goal, 0);
  if (join > leave) join = leave = (join + leave) / 2;

  std::vector<Vec2> route;
  world.navigator.plan(from, steps[join].point, route);
  const auto add = [&](Vec2 point) {
    if (point != route.back()) route.push_back(point);
  };
  for (std::size_t at = steps[join].passed; at < steps[leave].passed; ++at) add(waypoints[at]);
  add(steps[leave].point);
  std::vector<Vec2> rest;
  world.navigator.plan(route.back(), goal, rest);
  std::ranges::for_each(rest, add);
  return route;
}

}  // namespace

float formation_speed_mps(const World& world, const Unit& ship) {
  constexpr float slack_m = 70;
  float speed_mps = full_speed_mps(ship);
  for (const Unit* mate : mates_of(world, ship)) {
    const float behind_m = distance_to_go_m(ship) - distance_to_go_m(*mate);
    speed_mps = std::min(speed_mps, full_speed_mps(*mate) * std::max(0.5F, 1 + behind_m / slack_m));
  }
  return speed_mps;
}

void share_route(World& world, const Unit& ship, std::vector<Vec2>& waypoints) {
  const Vec2 from = ship.position();
  const Vec2 goal = waypoints.back();
  for (const Unit* mate : mates_of(world, ship)) {
    const std::vector<Vec2> lead(mate->route_state.route.rbegin(), mate->route_state.route.rend());
    // It may not have planned for this order yet.
    if (mate->route_state.planned < mate->task.begun || !within(lead.back(), goal, company_m)) continue;
    std::vector<Step> steps = steps_along(mate->position(), lead);
    if (!is_parted(world.map(), steps_along(from, waypoints), steps)) return;
    std::vector<Vec2> shared = joined_route(world, from, goal, std::move(steps), lead);
    // Joining a shortest route costs at most twice the gaps at its ends. More means land in those gaps.
    const float gaps_m = distance(from, mate->position()) + distance(goal, lead.back()) + sample_step_m;
    if (route_length_m(from, shared) > route_length_m(from, waypoints) + 2 * gaps_m) continue;
    waypoints = std::move(shared);
    return;
  }
}

}  // namespace ironwake::server
