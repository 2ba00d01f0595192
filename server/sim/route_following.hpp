// A ship's route: planning it, keeping it true as the ship and its goal move, and the ground made along it.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Sees that the ship has a route to `goal`. It plans again when the goal has moved, or when the ship has
/// been carried to where land hides its next waypoint.
void keep_route(World& world, Unit& ship, Vec2 goal, bool stop_there);

/// Plans a route from where the ship is, whatever became of the last.
void plan_route(World& world, Unit& ship, Vec2 goal);

void drop_route(Unit& ship);

/// Goes on to the waypoint after the next.
void pass_waypoint(Unit& ship);

/// Sees that the route has a waypoint `ahead_m` along it, unless it ends sooner. Returns its place in the
/// route.
std::size_t mark_route(Unit& ship, float ahead_m);

/// Sets any ground that the ship has made against the time that it has been held up.
void log_progress(const World& world, Unit& ship);

/// How much further the ship has to go than it had at best.
float ground_lost_m(const Unit& ship);

/// How far a ship with a route has fallen behind one that only crept along it.
Tick held_up_ticks(const World& world, const Unit& ship);

inline bool is_manoeuvring(const Unit& ship) { return !ship.route_state.manoeuvre.poses.empty(); }

/// The length of what is left of the route.
float distance_to_go_m(const Unit& ship);

}  // namespace ironwake::server
