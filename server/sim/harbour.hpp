// A ship's upkeep: launching, energy and air, repair and rearming, and its return after sinking.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake {

/// Puts a ship, new and of its next class, in a free berth.
void launch(World& world, Ship& ship);

/// Changes a ship to its next class at once, if it lies undamaged and fully armed in harbour.
void refit(World& world, Ship& ship);

void tend_ships(World& world);

}  // namespace ironwake
