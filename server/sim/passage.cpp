#include "server/sim/passage.hpp"

#include "server/sim/formation.hpp"

namespace ironwake {
namespace {

/// A goal that moves no more than this at a time is being chased.
constexpr float chasing_m = 100;

void show_route(Ship& ship) {
  Passage& passage = ship.passage;
  ship.status.route.clear();
  passage.beyond_m = 0;
  for (std::size_t at = passage.route.size(); at-- > 0;) {
    if (!ship.status.route.full()) ship.status.route.push_back(passage.route[at]);
    if (at > 0) passage.beyond_m += distance(passage.route[at], passage.route[at - 1]);
  }
}

/// A new route from beside a narrow gap may go far round, so the way back to the old one may be better.
void regain_route(World& world, Ship& ship) {
  constexpr float detour_m = 30;
  Passage& passage = ship.passage;
  const Vec2 on_route = passage.on_route;
  std::vector<Vec2> way_back = passage.route;
  const float back_m =
      distance(ship.position(), on_route) + distance(on_route, way_back.back()) + passage.beyond_m;
  if (way_back.back() != on_route) way_back.push_back(on_route);
  plan_route(world, ship, passage.asked);
  if (distance_to_go_m(ship) < back_m + detour_m) return;
  passage.route = std::move(way_back);
  passage.on_route = on_route;
  show_route(ship);
}

}  // namespace

void keep_route(World& world, Ship& ship, Vec2 goal, bool stop_there) {
  Passage& passage = ship.passage;
  if (passage.route.empty()) return plan_route(world, ship, goal);
  // A manoeuvre was chosen for the route as it stood, so that is left alone until it ends.
  if (is_manoeuvring(ship) && within(goal, passage.asked, chasing_m)) return;
  const bool is_new_order = ship.task.given == world.tick;
  const float drift_m = stop_there || is_new_order ? 0 : std::max(20.0F, 0.1F * distance_to_go_m(ship));
  if (!within(goal, passage.asked, drift_m)) return plan_route(world, ship, goal);

  constexpr Tick checking_ticks = 24;
  if (is_new_order || !takes_turn(world, ship, checking_ticks)) return;
  if (!world.waters->plain_sailing(ship.position(), passage.route.back(), 0))
    return regain_route(world, ship);
  passage.on_route = ship.position();
  while (passage.route.size() > 1 &&
         world.waters->plain_sailing(ship.position(), passage.route[passage.route.size() - 2],
                                     1.5F * fairway_clearance_m))
    pass_waypoint(ship);
}

void plan_route(World& world, Ship& ship, Vec2 goal) {
  Passage& passage = ship.passage;
  if (passage.route.empty()) passage.made_way = world.tick;
  world.navigator.plan(ship.position(), world.waters->nearest_fairway(goal), passage.route);
  share_route(world, ship, passage.route);
  std::ranges::reverse(passage.route);
  show_route(ship);
  passage.asked = goal;
  passage.planned = world.tick;
  passage.on_route = ship.position();
  if (is_manoeuvring(ship)) passage.manoeuvre = {};
}

void drop_route(Ship& ship) {
  ship.passage.route.clear();
  ship.passage.manoeuvre = {};
  ship.status.route.clear();
}

void pass_waypoint(Ship& ship) {
  ship.passage.route.pop_back();
  ship.passage.on_route = ship.position();
  show_route(ship);
}

std::size_t mark_route(Ship& ship, float ahead_m) {
  std::vector<Vec2>& route = ship.passage.route;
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

void log_progress(const World& world, Ship& ship) {
  // Ground is set against the wait a little at a time. If one step forward made up for all of it, a ship in a
  // crowd would lose its right of way just as it began to move.
  constexpr float least_mps = 4;
  Passage& passage = ship.passage;
  const auto earned =
      static_cast<Tick>((passage.best_to_go_m - distance_to_go_m(ship)) / (least_mps * tick_s));
  if (earned <= 0) return;
  passage.best_to_go_m -= seconds(earned) * least_mps;
  passage.made_way = std::min(world.tick, passage.made_way + earned);
}

float ground_lost_m(const Ship& ship) {
  return ship.passage.route.empty() ? 0 : std::max(0.0F, distance_to_go_m(ship) - ship.passage.best_to_go_m);
}

Tick held_up_ticks(const World& world, const Ship& ship) {
  return ship.passage.route.empty() ? 0 : world.tick - ship.passage.made_way;
}

float distance_to_go_m(const Ship& ship) {
  return ship.passage.route.empty()
             ? 0
             : distance(ship.position(), ship.passage.route.back()) + ship.passage.beyond_m;
}

}  // namespace ironwake
