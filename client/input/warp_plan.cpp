#include "client/input/warp_plan.hpp"

namespace ironwake {

WarpPlan plan_warp(const Battle& battle, Slots ships, Vec2 point, int speed) {
  const Sea& sea = battle.sea();
  const Team team = team_of(*battle.seat());
  const Quadrant to = quadrant_at(sea, point);
  WarpPlan plan{to == quadrant_at(sea, sea.base(team)) ? sea.base(team) : sea.clamp(point), speed};
  int farthest = 0;
  for (const std::size_t slot : slots_in(ships)) {
    const int distance = warp_distance(quadrant_at(sea, battle.own(slot).position()), to);
    farthest = std::max(farthest, distance);
    if (distance == 0 || drive_wait_s(battle, slot) > 0) continue;
    plan.ships.add(slot);
    plan.distance = std::max(plan.distance, distance);
    plan.fastest = std::min(plan.fastest, fastest_warp(distance, battle.latest.fleet[slot].energy));
  }
  if (plan.ships.empty()) plan.distance = farthest;
  plan.energy = warp_energy(plan.distance, speed);
  plan.days = warp_days(plan.distance, speed);
  plan.trip_ticks = warp_ticks(battle.rules().warp, plan.distance, speed);
  plan.mishap = mishap_chance(battle.rules().warp, plan.distance);
  plan.blind = is_blind(battle, to);

  if (ships.empty()) {
    plan.hitch = Hitch::no_ship;
  } else if (is_jammed(sea, team, to)) {
    plan.hitch = far_third_hitch(battle);
  } else if (plan.ships.empty()) {
    plan.hitch = farthest == 0 ? Hitch::already_there : Hitch::drive_not_ready;
  } else if (speed > plan.fastest) {
    plan.hitch = Hitch::too_little_energy;
  }
  return plan;
}

Hitch far_third_hitch(const Battle& battle) {
  const bool no_enemy_base = battle.in_mission() && !battle.latest.view[base_of(Team::red)].afloat();
  return no_enemy_base ? Hitch::beyond_guidance : Hitch::jammed;
}

bool is_blind(const Battle& battle, Quadrant quadrant) {
  const WarpRules& rules = battle.rules().warp;
  const auto is_calling = [&](SiteId id) { return battle.latest.view[id].in_distress; };
  return !battle.in_mission() && rules.blind_hull_share + rules.blind_stores_share > 0 &&
         !has_beacon(battle.sea(), team_of(*battle.seat()), quadrant, is_calling);
}

int drive_wait_s(const Battle& battle, std::size_t slot) {
  const Tick wait = std::max(0, battle.latest.fleet[slot].warp.ready - battle.latest.view.tick);
  return (wait + ticks_per_second - 1) / ticks_per_second;
}

std::string_view explain(Hitch hitch) {
  switch (hitch) {
    case Hitch::none: break;
    case Hitch::no_ship: return "No ship is selected.";
    case Hitch::jammed: return "The enemy's base jams that quadrant.";
    case Hitch::beyond_guidance: return "Your base cannot guide a warp so far.";
    case Hitch::already_there: return "You are in that quadrant.";
    case Hitch::drive_not_ready: return "The drive is not ready.";
    case Hitch::too_little_energy: return "Too little energy for that speed.";
  }
  return {};
}

}  // namespace ironwake
