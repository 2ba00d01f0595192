// Turns each ship's standing order into somewhere to go.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Sets the controls of every ship that is not at the helm.
void carry_out_tasks(World& world);

/// Replaces what a ship is doing, and leaves its queue alone.
void begin_task(const World& world, Unit& ship, const Task& task);

void clear_queue(Unit& ship);

}  // namespace ironwake::server
