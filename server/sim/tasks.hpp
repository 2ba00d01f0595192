// Turns each ship's standing order into somewhere to go.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake {

/// Sets the controls of every ship that is not at the helm.
void carry_out_tasks(World& world);

/// Replaces what a ship is doing, and leaves its queue alone.
void begin_task(const World& world, Ship& ship, const Task& task);

void clear_queue(Ship& ship);

}  // namespace ironwake
