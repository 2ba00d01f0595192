// The flight of everything that a weapon launches, and what it strikes.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Puts a shot of `owner`'s in the air or the water at `from`, aimed at `point`.
void launch_shot(World& world, Unit& shooter, WeaponId id, Vec2 from, Vec2 point,
                 std::optional<UnitId> lock = {});

void move_projectiles(World& world);

}  // namespace ironwake::server
