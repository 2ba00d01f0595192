// Sails a ship like a boat: along its route, clear of land, and giving way to others.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Sets the controls to make for `goal` at up to `speed_mps`, by a route that is planned when needed. With
/// `stop_there` it slows to rest. Returns true, and has no route, once the ship is there or as near as it can
/// get.
bool make_for(World& world, Unit& ship, Vec2 goal, float speed_mps, bool stop_there);

/// Sets the controls to sail along the unit vector `wish`, with no route.
void steer_by(World& world, Unit& ship, Vec2 wish, float speed_mps);

/// Stops the engines and forgets the route.
void heave_to(const World& world, Unit& ship);

}  // namespace ironwake::server
