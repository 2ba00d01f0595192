// A ship's upkeep: energy and air, repair and rearming, and a change of class in harbour.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Changes a ship to its next class at once, if it lies undamaged and fully armed in harbour.
void refit(World& world, Unit& ship);

void keep_up_ships(World& world);

}  // namespace ironwake::server
