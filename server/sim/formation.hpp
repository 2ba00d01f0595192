// Keeps ships that were sent together on one route, and level with each other.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// The speed that keeps a ship level with those that were sent with it.
float formation_speed_mps(const World& world, const Unit& ship);

/// Changes `waypoints`, the ship's own shortest route in sailing order, if that would put land between it and
/// a ship that was sent with it and has a route already.
void share_route(World& world, const Unit& ship, std::vector<Vec2>& waypoints);

}  // namespace ironwake::server
