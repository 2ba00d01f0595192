// Trips by warp, from spooling up to arriving.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Whether the drive is cool, the store pays for the speed, and the quadrant is another one and not jammed.
bool can_warp(const World& world, const Unit& ship, const Order& order);

/// Starts to spool up. The ship's task must be the warp.
void spool_up(const World& world, Unit& ship, int speed);

/// Ends a trip, if the ship is on one, in the quadrant that it has reached.
void break_off(const World& world, Unit& ship);

void run_warps(World& world);

}  // namespace ironwake::server
