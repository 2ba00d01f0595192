#include "server/sim/manoeuvre.hpp"

#include <limits>

namespace ironwake {
namespace {

/// A manoeuvre pushes the ship its own way, and for the last of its time towards the next waypoint.
constexpr Tick short_ticks = ticks(3.5F);
constexpr Tick long_ticks = ticks(5.5F);
constexpr Tick onward_ticks = ticks(2);

constexpr float thrust_mps = 9;
constexpr int ways = 8;

/// The place in the ship's route of the farthest of its next few waypoints that it could scrape through to.
std::optional<std::size_t> farthest_in_reach(const World& world, const Ship& ship, Vec2 from) {
  constexpr std::size_t most_waypoints = 4;
  constexpr float scraping_m = 120;
  const std::vector<Vec2>& route = ship.passage.route;
  const float margin_m = std::clamp(world.sea().shore_m(from) - 1, 1.0F, ship.design->beam_m / 2);
  for (std::size_t at = route.size() - std::min(most_waypoints, route.size()); at < route.size(); ++at) {
    if (!world.waters->plain_sailing(from, route[at], margin_m)) continue;
    // Further on there must be proper room, or the short cut would lead into the next tight place.
    const Vec2 clear = from + track(from, route[at]) * scraping_m;
    if (within(from, route[at], scraping_m) || world.sea().open_water(clear, route[at], fairway_cell_m))
      return at;
  }
  return std::nullopt;
}

Vec2 way_at(const Manoeuvre& manoeuvre, Tick tick, Vec2 position, Vec2 waypoint) {
  return tick < manoeuvre.until - onward_ticks ? manoeuvre.way : track(position, waypoint);
}

/// The engines help the thrusters as far as the heading lets them.
Controls controls_for(const Motion& motion, Vec2 way, float rudder) {
  return {std::clamp(2 * dot(direction(motion.heading), way), -1.0F, 1.0F), rudder};
}

/// About how far from the end of its route a manoeuvre leaves the ship. Below 0 when it gets there.
float try_out(const World& world, const Ship& ship, const Manoeuvre& manoeuvre) {
  const Sea& sea = world.sea();
  const ShipClass& design = *ship.design;
  const std::vector<Vec2>& route = ship.passage.route;
  std::size_t mark = route.size() - 1;
  Motion motion = ship.contact.motion;
  for (Tick tick = world.tick; tick < manoeuvre.until; ++tick) {
    if (within(motion.position, route[mark], cell_m)) {
      if (mark == 0) return seconds(tick - manoeuvre.until) * design.speed_mps;
      --mark;
    }
    if (tick == manoeuvre.until - onward_ticks)
      mark = farthest_in_reach(world, ship, motion.position).value_or(mark);
    const Vec2 way = way_at(manoeuvre, tick, motion.position, route[mark]);
    sail(motion, controls_for(motion, way, manoeuvre.rudder), design, ship.contact.dived, sea);
    shove(motion, motion.position, way * (thrust_mps * tick_s), design, sea);
  }
  mark = farthest_in_reach(world, ship, motion.position).value_or(mark);
  float left_m = distance(motion.position, route[mark]);
  for (std::size_t at = mark; at > 0; --at) left_m += distance(route[at], route[at - 1]);
  if (!sea.open_water(motion.position, route[mark])) left_m += design.length_m / 2;
  // Ground gained by squeezing in among rocks may be a trap.
  const Segment line = keel(motion, design);
  for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F})
    left_m +=
        1.5F * std::max(0.0F, design.beam_m / 2 + cell_m - sea.clearance_m(mix(line.from, line.to, share)));
  // Lying still gains nothing, so even a manoeuvre that loses some ground is better.
  if (within(motion.position, ship.position(), cell_m / 2)) left_m += design.length_m;
  // It is worth something, too, to end up heading and moving the right way.
  constexpr float heading_worth_m = 10;
  constexpr float coasting_s = 1;
  const Vec2 promise = direction(motion.heading) * heading_worth_m + velocity(motion) * coasting_s;
  return left_m - dot(promise, track(motion.position, route[mark]));
}

Manoeuvre best_manoeuvre(const World& world, const Ship& ship) {
  const Angle onward = bearing(ship.passage.route.back() - ship.position());
  // A short manoeuvre is tried first. A bow that is hooked deep behind a rock needs a longer one.
  const Tick until = world.tick + (ship.passage.manoeuvre.until == 0 ? short_ticks : long_ticks);
  Manoeuvre best;
  float best_m = std::numeric_limits<float>::max();
  for (int way = 0; way < ways; ++way) {
    for (const float rudder : {0.0F, -1.0F, 1.0F}) {
      const Angle aside = Angle::from_degrees(360.0F * static_cast<float>(way) / ways);
      const Manoeuvre trial{direction(onward + aside), rudder, until};
      const float left_m = try_out(world, ship, trial);
      if (left_m < best_m) std::tie(best, best_m) = std::pair(trial, left_m);
    }
  }
  return best;
}

}  // namespace

void work_clear(const World& world, Ship& ship) {
  Passage& passage = ship.passage;
  if (const auto next = farthest_in_reach(world, ship, ship.position())) passage.route.resize(*next + 1);
  if (world.tick >= passage.manoeuvre.until) passage.manoeuvre = best_manoeuvre(world, ship);
  const Vec2 way = way_at(passage.manoeuvre, world.tick, ship.position(), passage.route.back());
  ship.controls = controls_for(ship.contact.motion, way, passage.manoeuvre.rudder);
  ship.thrust = way * thrust_mps;
}

}  // namespace ironwake
