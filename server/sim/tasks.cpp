#include "server/sim/tasks.hpp"

#include "server/sim/formation.hpp"
#include "server/sim/pilot.hpp"
#include "server/sim/route_following.hpp"
#include "server/sim/settlements.hpp"
#include "server/sim/targets.hpp"
#include "shared/view/gunnery.hpp"

namespace ironwake::server {
namespace {

/// Controls are set afresh this often. Ships answer too slowly for more to show.
constexpr Tick steering_ticks = 3;

/// A ship fights at this share of its weapon's range, which leaves room for the target to move.
constexpr float fighting_share = 0.78F;
constexpr float orbit_m = 130;
constexpr float safe_distance_m = 700;

/// This near to the ship that they were sent after, ships break formation and go flat out.
constexpr float charge_m = 700;

bool is_charging(const Unit& ship) {
  return ship.task.target && within(ship.position(), ship.task.point, charge_m);
}

float passage_speed_mps(const World& world, const Unit& ship) {
  return is_charging(ship) ? full_speed_mps(ship) : formation_speed_mps(world, ship);
}

/// Sails round `centre`, working in or out to `radius_m`, and goes about when land is in the way.
void circle(World& world, Unit& ship, Vec2 centre, float radius_m, float speed_mps) {
  const Vec2 inward = track(ship.position(), centre);
  const Vec2 clockwise = -starboard(inward);
  const float room_m = ship.design->length_m + 30;
  const auto is_open = [&](float way) {
    return world.map().clears(ship.position() + clockwise * (way * room_m), ship.design->beam_m);
  };
  float& way = ship.route_state.circling;
  if (is_open(-way) &&
      (!is_open(way) || dot(direction(ship.contact.motion.heading), clockwise) * way < -0.3F)) {
    const bool going_about = ship.contact.motion.turn_rps * way < 0 && is_open(way) &&
                             std::abs(ship.contact.motion.turn_rps) > ship.design->turn_rps / 2;
    if (!going_about) way = -way;
  }
  const float too_far =
      std::clamp((distance(ship.position(), centre) - radius_m) / (0.35F * radius_m), -1.2F, 2.0F);
  steer_by(world, ship, unit(clockwise * way + inward * too_far), speed_mps);
}

/// The battery that a ship should be handled for: a loaded torpedo, or else its first that can hurt the
/// target.
const Battery* main_battery(const World& world, const Unit& ship, const Unit& target) {
  const Battery* main = nullptr;
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    const Battery& battery = ship.design->batteries[slot];
    const Weapon& weapon = (*world.rules)[battery.weapon];
    if (!can_strike(weapon.kind, ship.contact.layer, target.contact.layer)) continue;
    constexpr Tick lining_up_ticks = ticks(2);
    const bool loaded = is_loaded(ship.status.batteries[slot], weapon, world.tick + lining_up_ticks);
    if (main == nullptr || (weapon.traits().flight == Flight::running && loaded)) main = &battery;
  }
  return main;
}

/// Closes to fighting range, then shows a broadside, or the bow when that is where the weapon is.
void fight(World& world, Unit& ship, const Unit& target) {
  const Battery* battery = main_battery(world, ship, target);
  const Weapon* weapon = battery != nullptr ? &(*world.rules)[battery->weapon] : nullptr;
  const float hulls_m = (ship.design->length_m + target.design->length_m) / 2;
  float reach_m = weapon != nullptr ? weapon->range_m : ship.design->sight_m;
  if (weapon != nullptr && target.contact.ship_class == base_class)
    reach_m = std::min(reach_m, target.design->reach_m);
  const float range_m = std::max(hulls_m, reach_m * fighting_share);
  const float gap_m = distance(ship.position(), target.position());
  const float break_off_m = range_m * (ship.route_state.route.empty() ? 1.2F : 1.05F);
  if (gap_m > break_off_m || !world.map().open_water(ship.position(), target.position())) {
    make_for(world, ship, target.position(), full_speed_mps(ship), false);
    return;
  }
  const bool bow_on =
      battery != nullptr && battery->mounts[0].facing == Angle{} && battery->mounts[0].half_arc_rad < pi / 2;
  if (bow_on && gap_m > hulls_m + 40) {
    const Vec2 aim = lead_point(*weapon, ship.position(), target.contact.motion);
    steer_by(world, ship, track(ship.position(), aim), full_speed_mps(ship) * (gap_m > range_m ? 1 : 0.5F));
  } else {
    circle(world, ship, target.position(), range_m, full_speed_mps(ship));
  }
}

/// Moves on to the point, unless there is an enemy to fight first. Returns true on arrival.
bool advance(World& world, Unit& ship) {
  if (!ship.quarry || ship.status.holding_fire || !world[*ship.quarry].afloat() ||
      !knows(ship.team, world[*ship.quarry])) {
    return make_for(world, ship, ship.task.point, formation_speed_mps(world, ship), ship.queue.empty());
  }
  fight(world, ship, world[*ship.quarry]);
  return false;
}

/// A structure stays where it is, so on the way to one there is time to fight whatever is met.
void attack(World& world, Unit& ship) {
  const Unit& target = world[*ship.task.target];
  if (is_charging(ship) || within(ship.position(), target.position(), ship.design->reach_m)) {
    fight(world, ship, target);
  } else if (target.design->fixed) {
    advance(world, ship);
  } else {
    make_for(world, ship, target.position(), formation_speed_mps(world, ship), false);
  }
}

/// Returns true when the ship has caught up.
bool follow(World& world, Unit& ship) {
  const Unit* leader = ship.task.target ? &world[*ship.task.target] : nullptr;
  const float berth_m = leader != nullptr ? (leader->design->length_m + ship.design->length_m) / 2 + 25 : 20;
  const float behind_m = distance(ship.position(), ship.task.point) - berth_m;
  const Vec2 way = leader != nullptr ? velocity(leader->contact.motion) : Vec2{};
  constexpr float catching_up_s = 4;
  const Vec2 flocking = way + track(ship.position(), ship.task.point) * (behind_m / catching_up_s);
  if (behind_m > 60 || !world.map().open_water(ship.position(), ship.task.point))
    return make_for(world, ship, ship.task.point, passage_speed_mps(world, ship), leader == nullptr);
  if (length(way) < 2 && behind_m < 12) {
    heave_to(world, ship);
  } else {
    steer_by(world, ship, unit(flocking), length(flocking));
  }
  return true;
}

/// Scans a settlement as soon as it is in range. Returns true when there is nothing left to do there. One
/// with nothing to do from the start is still visited.
bool visit(World& world, Unit& ship, SiteId site) {
  if (!is_neutral(ship.team) && within(ship.position(), ship.task.point, world.rules->settlement.scan_m))
    scan(world, ship, site);
  const bool has_work = has_work_at(world, ship, site);
  ship.task.had_work = ship.task.had_work || has_work;
  return !has_work && (ship.task.had_work || ship.task.circled_m > 0);
}

/// Returns true when the work at a settlement is done or, round anything else, after one lap.
bool orbit(World& world, Unit& ship) {
  Task& task = ship.task;
  const float hull_m = task.target ? world[*task.target].design->length_m / 2 : 0;
  // Round an island the ring widens until it is on the water.
  const float radius_m = task.site ? world.rules->settlement.orbit_m
                                   : orbit_m + hull_m + std::max(0.0F, -world.map().shore_m(task.point));
  const Vec2 on_ring = task.point + track(task.point, ship.position()) * radius_m;
  if (within(ship.position(), task.point, 1.4F * radius_m) ||
      make_for(world, ship, on_ring, passage_speed_mps(world, ship), false)) {
    circle(world, ship, task.point, radius_m, full_speed_mps(ship));
    // At the speed that it means to make, so that a ship which is hemmed in still comes to the end of its
    // lap.
    task.circled_m += full_speed_mps(ship) * seconds(steering_ticks);
  }
  return task.site ? visit(world, ship, *task.site) : task.circled_m >= 2 * pi * radius_m;
}

/// Returns true when the ship is well away, or cornered.
bool flee(World& world, Unit& ship) {
  constexpr float stride_m = 260;
  if (!within(ship.position(), ship.task.point, safe_distance_m)) return true;
  const Vec2 away =
      unit(evade(ship.position(), ship.task.point) + direction(ship.contact.motion.heading) * 0.1F);
  // The refuge is kept for a while, or a coast would turn the ship first one way and then the other.
  const bool keep = !ship.route_state.route.empty() && world.tick - ship.route_state.planned < ticks(4);
  return make_for(world, ship, keep ? ship.route_state.asked : ship.position() + away * stride_m,
                  full_speed_mps(ship), false);
}

/// Returns true when the task is done. One that could go on for good is done only when another is waiting.
bool work_at_task(World& world, Unit& ship) {
  Task& task = ship.task;
  const bool is_last = ship.queue.empty();
  switch (task.verb) {
    case Verb::move: return make_for(world, ship, task.point, formation_speed_mps(world, ship), is_last);
    case Verb::attack_move: return advance(world, ship);
    case Verb::evade: return flee(world, ship);
    case Verb::attack: attack(world, ship); return false;
    case Verb::follow: return follow(world, ship) && !is_last;
    case Verb::orbit: return orbit(world, ship) && !is_last;
    case Verb::patrol:
      if (!advance(world, ship)) return false;
      std::swap(task.point, task.origin);
      return !is_last;
    default: heave_to(world, ship); return !is_last;
  }
}

void next_task(const World& world, Unit& ship) {
  if (ship.queue.empty()) return begin_task(world, ship, {});
  begin_task(world, ship, ship.queue[0]);
  ship.queue.erase(ship.queue.begin());
  ship.status.queued.pop_front();
}

}  // namespace

void begin_task(const World& world, Unit& ship, const Task& task) {
  ship.task = task;
  ship.task.origin = ship.position();
  ship.task.begun = world.tick;
  ship.triggers = {};
  ship.status.task = task.verb;
  ship.status.target = task.target;
  if (!is_voyage(task.verb)) heave_to(world, ship);
}

void clear_queue(Unit& ship) {
  ship.queue.clear();
  ship.status.queued.clear();
}

void carry_out_tasks(World& world) {
  for (Unit& ship : world.units) {
    if (!ship.afloat() || ship.design->fixed || ship.task.verb == Verb::warp || ship.task.verb == Verb::helm)
      continue;
    track_targets(world, ship);
    if (!takes_turn(world, ship, steering_ticks) && ship.task.given != world.tick) continue;
    if (work_at_task(world, ship)) next_task(world, ship);
  }
}

}  // namespace ironwake::server
