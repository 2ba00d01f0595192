// Who can see what.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Sets World::sensors and World::beacons.
void list_sensors(World& world);

/// Sets Unit::seen and World::targets.
void look_out(World& world);

/// Whether any of a team's ships or settlements sees a point. `spotter` is the sensor to try first, and is
/// set to the one that succeeded; it only saves time.
bool in_sight(const World& world, Team team, Vec2 point, Layer layer, std::size_t& spotter);

/// Whether neither land nor smoke lies between two points.
bool clear_between(const World& world, Vec2 from, Vec2 to);

}  // namespace ironwake::server
