#include "server/sim/manoeuvre.hpp"

#include "server/nav/poses.hpp"
#include "server/sim/route_following.hpp"

namespace ironwake::server {
namespace {

/// How long a ship is held up before it manoeuvres.
struct Patience {
  Tick touching_ticks;  ///< With its hull on the shore.
  Tick inshore_ticks;   ///< Near land.
};

/// Steering slides a hull past others better than a manoeuvre does, so in a crowd it is given longer.
constexpr Patience alone{ticks(3), ticks(7)};
constexpr Patience crowded{ticks(6), ticks(13)};

/// A manoeuvre that reaches no pose in this long is blocked.
constexpr Tick blocked_ticks = ticks(0.5F);

/// Between manoeuvres, steering has its turn for this long.
constexpr Tick rest_ticks = ticks(2);

/// How far along its route a manoeuvre takes a ship, unless it is free sooner.
constexpr float search_reach_m = 60;

/// The ships that it could meet on the way, as they lie now.
std::vector<Obstruction> ships_about(const World& world, const Unit& ship) {
  std::vector<Obstruction> obstacles;
  for (const UnitId id : ship.neighbours) {
    const Unit& other = world[id];
    if (other.afloat() && knows(ship.team, other) &&
        (other.contact.layer == ship.contact.layer || other.design->fixed))
      obstacles.push_back({keel(other.contact.motion, *other.design), other.design->beam_m / 2});
  }
  return obstacles;
}

bool is_touching(const Map& map, const Unit& ship) {
  return keel_clearance_m(map, ship.contact.motion, *ship.design) < (ship.design->beam_m + cell_m) / 2;
}

bool is_hampered(const World& world, const Unit& ship) {
  constexpr float alongside_m = 2;
  const Map& map = world.map();
  const Tick held = held_up_ticks(world, ship);
  if (held < alone.touching_ticks ||
      map.clearance_m(ship.position()) > ship.design->length_m / 2 + fairway_cell_m)
    return false;
  const bool is_crowded = std::ranges::any_of(ships_about(world, ship), [&](const Obstruction& other) {
    const Segment link = shortest_link(other.keel, keel(ship.contact.motion, *ship.design));
    return within(link.from, link.to, other.radius_m + ship.design->beam_m / 2 + alongside_m);
  });
  const Patience patience = is_crowded ? crowded : alone;
  return held >= (is_touching(map, ship) ? patience.touching_ticks : patience.inshore_ticks);
}

/// Whether steering can take over again.
bool is_free(const World& world, const Unit& ship) {
  constexpr float on_course_rad = radians(60);
  const Angle onward = bearing(ship.route_state.route.back() - ship.position());
  return held_up_ticks(world, ship) < alone.touching_ticks &&
         separation(ship.contact.motion.heading, onward) < on_course_rad && !is_touching(world.map(), ship);
}

/// Returns false when it finds no way along the route.
bool plan_manoeuvre(const World& world, Unit& ship, std::span<const Obstruction> obstacles) {
  const std::size_t mark = mark_route(ship, search_reach_m);
  ship.route_state.manoeuvre = {
      find_poses(world.map(), obstacles, *ship.design, ship.contact.motion, ship.route_state.route[mark]),
      mark + 1, world.tick + blocked_ticks};
  return is_manoeuvring(ship);
}

/// Drops the waypoints that the manoeuvre has left behind or made needless.
void cut_corners(const Map& map, Unit& ship) {
  const std::vector<Vec2>& route = ship.route_state.route;
  while (route.size() > ship.route_state.manoeuvre.marks) {
    const Vec2 after = route[route.size() - 2];
    const bool is_past =
        !is_manoeuvring(ship) || within(ship.position(), after, distance(route.back(), after));
    if (!is_past && !map.open_water(ship.position(), after)) return;
    pass_waypoint(ship);
  }
}

/// Goes on to the next pose when the ship has reached this one, or has been pushed past it.
void pass_pose(const World& world, Unit& ship) {
  constexpr float reached_m = 1;
  Manoeuvre& manoeuvre = ship.route_state.manoeuvre;
  std::vector<Motion>& poses = manoeuvre.poses;
  const Motion& motion = ship.contact.motion;
  const Motion& next = poses[poses.size() - std::min<std::size_t>(2, poses.size())];
  if (pose_gap_m(motion, poses.back(), *ship.design) > reached_m &&
      pose_gap_m(motion, next, *ship.design) > pose_gap_m(poses.back(), next, *ship.design))
    return;
  poses.pop_back();
  manoeuvre.until = world.tick + blocked_ticks;
  if (!poses.empty()) return;
  cut_corners(world.map(), ship);
  manoeuvre = {};
}

}  // namespace

bool work_clear(World& world, Unit& ship) {
  Manoeuvre& manoeuvre = ship.route_state.manoeuvre;
  if (is_manoeuvring(ship)) {
    cut_corners(world.map(), ship);
    if (world.tick < manoeuvre.until && !is_free(world, ship)) return true;
    manoeuvre = {.until = world.tick + rest_ticks};
  }
  if (world.tick < manoeuvre.until || !is_hampered(world, ship)) return false;

  const std::vector<Obstruction> ships = ships_about(world, ship);
  if ((ships.empty() || !plan_manoeuvre(world, ship, ships)) && !plan_manoeuvre(world, ship, {})) {
    plan_route(world, ship, ship.route_state.asked);
    if (!plan_manoeuvre(world, ship, {})) {
      manoeuvre.until = world.tick + rest_ticks;
      return false;
    }
  }
  ship.controls = {.throttle = 1};
  ship.thrust = {};
  return true;
}

void follow_manoeuvre(const World& world, Unit& ship) {
  // The longer that it has been held up, the faster it goes.
  constexpr float urgency_mps2 = 1.5F;
  constexpr float least_mps = 10;
  constexpr float most_mps = 18;
  const float stride_m =
      std::clamp(urgency_mps2 * seconds(held_up_ticks(world, ship)), least_mps, most_mps) * tick_s;
  const ShipClass& design = *ship.design;
  Motion& motion = ship.contact.motion;
  const Motion pose = ship.route_state.manoeuvre.poses.back();
  const float gap_m = pose_gap_m(motion, pose, design);
  Motion moved = pose_between(motion, pose, stride_m / std::max(gap_m, stride_m));
  if (aground(moved, design, world.map())) {
    // From one pose to the next the keel may just clip a corner. From further off, the way must be found
    // again.
    if (gap_m > 2 * pose_step_m) {
      ship.route_state.manoeuvre = {};
      return;
    }
    moved = pose;
  }
  const float top_mps = top_speed_mps(design, ship.contact.layer);
  const float ahead_m = dot(moved.position - motion.position, direction(moved.heading));
  moved.speed_mps = std::clamp(ahead_m / tick_s, -top_mps, top_mps);
  moved.turn_rps =
      std::clamp((moved.heading - motion.heading).radians() / tick_s, -design.turn_rps, design.turn_rps);
  motion = moved;
  pass_pose(world, ship);
}

}  // namespace ironwake::server
