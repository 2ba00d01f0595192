// Moves ships, and keeps them out of each other.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

void move_units(World& world);

}  // namespace ironwake::server
