// Working a ship clear of the shore, where steering by the route alone would leave it hooked or wedged.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake {

/// Sets the ship's controls and thrust to the manoeuvre that gains most ground along its route, which must
/// not be empty. It tries each one out beforehand, so it is too costly for ordinary steering.
void work_clear(const World& world, Ship& ship);

}  // namespace ironwake
