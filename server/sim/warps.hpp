// Trips by warp, from spooling up to arriving.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake {

/// Whether the drive is cool, the store pays for the speed, and the quadrant is another one and not jammed.
bool can_warp(const World& world, const Ship& ship, const Order& order);

/// Starts to spool up. The ship's task must be the warp.
void spool_up(const World& world, Ship& ship, int speed);

/// Ends a trip, if the ship is on one, in the quadrant that it has reached.
void break_off(const World& world, Ship& ship);

void run_warps(World& world);

}  // namespace ironwake
