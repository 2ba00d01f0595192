// Harm to ships, their sinking, and the score.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Harms a ship with a weapon that was fired from `origin`. Returns false when that could not hurt it: it is
/// shielded, it is a base and `origin` is beyond its reach, or the match is over.
bool apply_damage(World& world, Unit& victim, const Damage& blow, Vec2 origin);

}  // namespace ironwake::server
