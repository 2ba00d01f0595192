// A ship's route: planning it, keeping it true as the ship and its goal move, and the ground made along it.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake {

/// Sees that the ship has a route to `goal`. It plans again when the goal has moved, or when the ship has
/// been carried to where land hides its next waypoint.
void keep_route(World& world, Ship& ship, Vec2 goal, bool stop_there);

/// Plans a route from where the ship is, whatever became of the last.
void plan_route(World& world, Ship& ship, Vec2 goal);

void drop_route(Ship& ship);

/// Goes on to the waypoint after the next.
void pass_waypoint(Ship& ship);

/// Sees that the route has a waypoint `ahead_m` along it, unless it ends sooner. Returns its place in the
/// route.
std::size_t mark_route(Ship& ship, float ahead_m);

/// Sets any ground that the ship has made against the time that it has been held up.
void log_progress(const World& world, Ship& ship);

/// How much further the ship has to go than it had at best.
float ground_lost_m(const Ship& ship);

/// How far a ship with a route has fallen behind one that only crept along it.
Tick held_up_ticks(const World& world, const Ship& ship);

inline bool is_manoeuvring(const Ship& ship) { return !ship.passage.manoeuvre.poses.empty(); }

/// The length of what is left of the route.
float distance_to_go_m(const Ship& ship);

}  // namespace ironwake
