#include "server/sim/pilot.hpp"

#include "server/sim/manoeuvre.hpp"
#include "server/sim/route_following.hpp"
#include "server/sim/steering.hpp"

namespace ironwake::server {
namespace {

constexpr float creeping_mps = 4;

/// This much of the ground that a ship lost on the way to one goal must be made up on the way to the next.
constexpr float most_owed_m = 10;

/// Steers at a point that slides round each corner ahead of the ship, which makes its track an arc.
Course along_route(const World& world, Unit& ship, float speed_mps, bool stop_there) {
  const std::vector<Vec2>& route = ship.route_state.route;
  const Motion& motion = ship.contact.motion;
  const ShipClass& design = *ship.design;
  const float lead_m = 20 + 0.6F * std::abs(motion.speed_mps) / design.turn_rps;
  const Vec2 ahead = direction(motion.heading);
  while (route.size() > 1) {
    const Vec2 after = route[route.size() - 2];
    const bool past = dot(motion.position - route.back(), after - route.back()) > 0 ||
                      dot(route.back() - motion.position, ahead) < 0;
    if (!within(motion.position, route.back(), past ? design.length_m + 2 * lead_m : lead_m)) break;
    const float margin_m =
        std::min(design.beam_m / 2 + cell_m, world.map().shore_m(motion.position) - cell_m);
    if (within(motion.position, route.back(), fairway_cell_m)) {
      // Just short of a waypoint, land may still hide the next.
      if (!within(motion.position, route.back(), cell_m / 2) &&
          !world.map().open_water(motion.position, after))
        return {track(motion.position, route.back()), std::min(speed_mps, creeping_mps)};
    } else if (!world.nav_map->plain_sailing(motion.position, after, std::max(0.0F, margin_m))) {
      break;
    }
    pass_waypoint(ship);
  }

  Vec2 mark = route.back();
  const float to_mark_m = distance(motion.position, mark);
  if (route.size() > 1) {
    const Vec2 next_leg = route[route.size() - 2] - mark;
    // The fastest that the corner can be taken, and so the fastest from which there is room to slow for it.
    const float straightness = (1 + dot(track(motion.position, mark), unit(next_leg))) / 2;
    const float corner_mps = design.speed_mps * std::max(0.3F, square(straightness));
    speed_mps = std::min(speed_mps, std::sqrt(square(corner_mps) + 2 * design.acceleration_mps2 * to_mark_m));
    mark += unit(next_leg) * std::clamp(lead_m - to_mark_m, 0.0F, length(next_leg));
  }
  if (stop_there)
    speed_mps = std::min(speed_mps, std::sqrt(1.6F * design.acceleration_mps2 * distance_to_go_m(ship)));

  const Vec2 wish = track(motion.position, mark);
  if (route.size() > 1) return {wish, speed_mps};
  // A goal inside the turning circle would be circled for ever, so the ship slows until the circle fits.
  const float off = dot(ahead, wish) < 0 ? 1 : std::max(0.05F, std::abs(cross(ahead, wish)));
  return {wish, std::min(speed_mps, std::max(creeping_mps, 0.45F * design.turn_rps * to_mark_m / off))};
}

/// Whether a ship at rest lies on the goal, or between it and this one as the edge of a crowd does.
bool is_crowded_out(const World& world, const Unit& ship, float to_go_m) {
  constexpr float crowd_m = 220;
  if (to_go_m > crowd_m) return false;
  const Vec2 goal = ship.route_state.route.front();
  return std::ranges::any_of(ship.neighbours, [&](UnitId id) {
    const Unit& other = world[id];
    if (!knows(ship.team, other) || !other.route_state.route.empty() ||
        std::abs(other.contact.motion.speed_mps) > 3)
      return false;
    if (!within(other.position(), goal, distance(ship.position(), goal))) return false;
    const Segment its_keel = keel(other.contact.motion, *other.design);
    const float beams_m = (ship.design->beam_m + other.design->beam_m) / 2;
    const Segment link = shortest_link(keel(ship.contact.motion, *ship.design), its_keel);
    const bool on_goal = within(nearest_point(its_keel, goal), goal, beams_m + ship.design->length_m / 4);
    return (on_goal || held_up_ticks(world, ship) > ticks(3)) && within(link.from, link.to, beams_m + 25);
  });
}

}  // namespace

bool make_for(World& world, Unit& ship, Vec2 goal, float speed_mps, bool stop_there) {
  RouteState& route_state = ship.route_state;
  const std::optional<Vec2> old_end =
      route_state.route.empty() ? std::nullopt : std::optional(route_state.route.front());
  if (old_end) log_progress(world, ship);
  const float owed_m = std::min(ground_lost_m(ship), most_owed_m);
  keep_route(world, ship, goal, stop_there);
  const float to_go_m = distance_to_go_m(ship);
  const float near_enough_m = stop_there ? 6 + ship.design->length_m / 6 : 30 + ship.design->length_m / 4;
  if (to_go_m <= near_enough_m || is_crowded_out(world, ship, to_go_m)) {
    heave_to(world, ship);
    return true;
  }
  if (!work_clear(world, ship)) set_controls(world, ship, along_route(world, ship, speed_mps, stop_there));
  // A new goal does not wipe the slate clean, or a ship that was sent to and fro would seem to be getting on.
  if (old_end != route_state.route.front()) route_state.best_to_go_m = distance_to_go_m(ship) - owed_m;
  return false;
}

void steer_by(World& world, Unit& ship, Vec2 wish, float speed_mps) {
  drop_route(ship);
  set_controls(world, ship, {wish, speed_mps});
}

void heave_to(const World& world, Unit& ship) {
  drop_route(ship);
  ship.controls = {};
  ship.thrust = {};
  ship.route_state.anchored = world.tick;
  ship.route_state.backing_until = 0;
}

}  // namespace ironwake::server
