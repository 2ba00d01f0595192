#include "client/input/warp_plan.hpp"

namespace ironwake::client {

WarpPlan plan_warp(const ClientMatch& match, Slots ships, Vec2 point, int speed) {
  const Map& map = match.map();
  const Team team = team_of(*match.seat());
  const Quadrant to = quadrant_at(map, point);
  WarpPlan plan{to == quadrant_at(map, map.base(team)) ? map.base(team) : map.clamp(point), speed};
  int farthest = 0;
  for (const std::size_t slot : slots_in(ships)) {
    const int distance = warp_distance(quadrant_at(map, match.own(slot).position()), to);
    farthest = std::max(farthest, distance);
    if (distance == 0 || drive_wait_s(match, slot) > 0) continue;
    plan.ships.add(slot);
    plan.distance = std::max(plan.distance, distance);
    plan.fastest = std::min(plan.fastest, fastest_warp(distance, match.latest.fleet[slot].energy));
  }
  if (plan.ships.empty()) plan.distance = farthest;
  plan.energy = warp_energy(plan.distance, speed);
  plan.days = warp_days(plan.distance, speed);
  plan.trip_ticks = warp_ticks(match.rules().warp, plan.distance, speed);
  plan.mishap = mishap_chance(match.rules().warp, plan.distance);
  plan.blind = is_blind(match, to);

  if (ships.empty()) {
    plan.obstacle = WarpObstacle::no_ship;
  } else if (is_jammed(map, team, to)) {
    plan.obstacle = far_third_obstacle(match);
  } else if (plan.ships.empty()) {
    plan.obstacle = farthest == 0 ? WarpObstacle::already_there : WarpObstacle::drive_not_ready;
  } else if (speed > plan.fastest) {
    plan.obstacle = WarpObstacle::too_little_energy;
  }
  return plan;
}

WarpObstacle far_third_obstacle(const ClientMatch& match) {
  const bool no_enemy_base = match.mode().co_op && !has_base_afloat(match.latest.view, Team::red);
  return no_enemy_base ? WarpObstacle::beyond_guidance : WarpObstacle::jammed;
}

bool is_blind(const ClientMatch& match, Quadrant quadrant) {
  const WarpRules& rules = match.rules().warp;
  const auto is_calling = [&](SiteId id) { return match.latest.view[id].in_distress; };
  return match.mode().attrition && rules.blind_hull_share + rules.blind_stores_share > 0 &&
         !has_beacon(match.map(), team_of(*match.seat()), quadrant, is_calling);
}

int drive_wait_s(const ClientMatch& match, std::size_t slot) {
  const Tick wait = std::max(0, match.latest.fleet[slot].warp.ready - match.latest.view.tick);
  return (wait + ticks_per_second - 1) / ticks_per_second;
}

std::string_view explain(WarpObstacle obstacle) {
  switch (obstacle) {
    case WarpObstacle::none: break;
    case WarpObstacle::no_ship: return "No ship is selected.";
    case WarpObstacle::jammed: return "The enemy's base jams that quadrant.";
    case WarpObstacle::beyond_guidance: return "Your base cannot guide a warp so far.";
    case WarpObstacle::already_there: return "You are in that quadrant.";
    case WarpObstacle::drive_not_ready: return "The drive is not ready.";
    case WarpObstacle::too_little_energy: return "Too little energy for that speed.";
  }
  return {};
}

}  // namespace ironwake::client
