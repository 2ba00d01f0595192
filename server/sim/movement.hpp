// Moves ships, and keeps them out of each other.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake {

void move_ships(World& world);

}  // namespace ironwake
