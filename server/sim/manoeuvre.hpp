// Working a ship out of a place where steering gets it nowhere: hooked on a rock, wedged, or hemmed in.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Begins a manoeuvre when a ship with a route has been held up, and ends it when the ship is free. Returns
/// whether one is under way.
bool work_clear(World& world, Unit& ship);

/// Moves a ship along its manoeuvre for one tick, in place of sail(). It never goes aground.
void follow_manoeuvre(const World& world, Unit& ship);

}  // namespace ironwake::server
