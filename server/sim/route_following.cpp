#include "server/sim/route_following.hpp"

#include "server/sim/formation.hpp"

namespace ironwake::server {
namespace {

/// A goal that moves no more than this at a time is being chased.
constexpr float chasing_m = 100;

void show_route(Unit& ship) {
  RouteState& route_state = ship.route_state;
  ship.status.route.clear();
  route_state.beyond_m = 0;
  for (std::size_t at = route_state.route.size(); at-- > 0;) {
    if (!ship.status.route.full()) ship.status.route.push_back(route_state.route[at]);
    if (at > 0) route_state.beyond_m += distance(route_state.route[at], route_state.route[at - 1]);
  }
}

/// A new route from beside a narrow gap may go far round, so the way back to the old one may be better.
void regain_route(World& world, Unit& ship) {
  constexpr float detour_m = 30;
  RouteState& route_state = ship.route_state;
  const Vec2 on_route = route_state.on_route;
  std::vector<Vec2> way_back = route_state.route;
  const float back_m =
      distance(ship.position(), on_route) + distance(on_route, way_back.back()) + route_state.beyond_m;
  if (way_back.back() != on_route) way_back.push_back(on_route);
  plan_route(world, ship, route_state.asked);
  if (distance_to_go_m(ship) < back_m + detour_m) return;
  route_state.route = std::move(way_back);
  route_state.on_route = on_route;
  show_route(ship);
}

}  // namespace

void keep_route(World& world, Unit& ship, Vec2 goal, bool stop_there) {
  RouteState& route_state = ship.route_state;
  if (route_state.route.empty()) return plan_route(world, ship, goal);
  // A manoeuvre was chosen for the route as it stood, so that is left alone until it ends.
  if (is_manoeuvring(ship) && within(goal, route_state.asked, chasing_m)) return;
  const bool is_new_order = ship.task.given == world.tick;
  const float drift_m = stop_there || is_new_order ? 0 : std::max(20.0F, 0.1F * distance_to_go_m(ship));
  if (!within(goal, route_state.asked, drift_m)) return plan_route(world, ship, goal);

  constexpr Tick checking_ticks = 24;
  if (is_new_order || !takes_turn(world, ship, checking_ticks)) return;
  if (!world.nav_map->plain_sailing(ship.position(), route_state.route.back(), 0))
    return regain_route(world, ship);
  route_state.on_route = ship.position();
  while (route_state.route.size() > 1 &&
         world.nav_map->plain_sailing(ship.position(), route_state.route[route_state.route.size() - 2],
                                      1.5F * fairway_clearance_m))
    pass_waypoint(ship);
}

void plan_route(World& world, Unit& ship, Vec2 goal) {
  RouteState& route_state = ship.route_state;
  if (route_state.route.empty()) route_state.made_way = world.tick;
  world.navigator.plan(ship.position(), world.nav_map->nearest_fairway(goal), route_state.route);
  share_route(world, ship, route_state.route);
  std::ranges::reverse(route_state.route);
  show_route(ship);
  route_state.asked = goal;
  route_state.planned = world.tick;
  route_state.on_route = ship.position();
  if (is_manoeuvring(ship)) route_state.manoeuvre = {};
}

void drop_route(Unit& ship) {
  ship.route_state.route.clear();
  ship.route_state.manoeuvre = {};
  ship.status.route.clear();
}

void pass_waypoint(Unit& ship) {
  ship.route_state.route.pop_back();
  ship.route_state.on_route = ship.position();
  show_route(ship);
}

std::size_t mark_route(Unit& ship, float ahead_m) {
  std::vector<Vec2>& route = ship.route_state.route;
  Vec2 from = ship.position();
  for (std::size_t at = route.size(); at-- > 0; from = route[at]) {
    const float leg_m = distance(from, route[at]);
    if (leg_m > ahead_m + fairway_cell_m) {
      route.insert(route.begin() + static_cast<std::ptrdiff_t>(at + 1),
                   mix(from, route[at], ahead_m / leg_m));
      show_route(ship);
      return at + 1;
    }
    ahead_m -= leg_m;
    if (ahead_m <= 0) return at;
  }
  return 0;
}

void log_progress(const World& world, Unit& ship) {
  // Ground is set against the wait a little at a time. If one step forward made up for all of it, a ship in a
  // crowd would lose its right of way just as it began to move.
  constexpr float least_mps = 4;
  RouteState& route_state = ship.route_state;
  const auto earned =
      static_cast<Tick>((route_state.best_to_go_m - distance_to_go_m(ship)) / (least_mps * tick_s));
  if (earned <= 0) return;
  route_state.best_to_go_m -= seconds(earned) * least_mps;
  route_state.made_way = std::min(world.tick, route_state.made_way + earned);
}

float ground_lost_m(const Unit& ship) {
  return ship.route_state.route.empty()
             ? 0
             : std::max(0.0F, distance_to_go_m(ship) - ship.route_state.best_to_go_m);
}

Tick held_up_ticks(const World& world, const Unit& ship) {
  return ship.route_state.route.empty() ? 0 : world.tick - ship.route_state.made_way;
}

float distance_to_go_m(const Unit& ship) {
  return ship.route_state.route.empty()
             ? 0
             : distance(ship.position(), ship.route_state.route.back()) + ship.route_state.beyond_m;
}

}  // namespace ironwake::server
