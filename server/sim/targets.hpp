// Keeps a ship's orders true to their targets, which move, hide, sink and are razed.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Moves each order's point with its target, while the team can see that. When a target is lost from sight,
/// the ship goes to where it was last seen. When it is sunk or razed, the ship goes on to its next order or,
/// with none, finishes the voyage.
void track_targets(const World& world, Unit& ship);

}  // namespace ironwake::server
