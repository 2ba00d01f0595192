// Works each ship's weapons: picks targets, trains turrets, fires, and uses abilities.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

void work_batteries(World& world);

/// Has a battery fire at a point once it has trained on it, if that is soon.
void lay(const World& world, Unit& ship, std::size_t slot, Vec2 point);

/// Uses an ability that is loaded.
void use(World& world, Unit& ship, std::size_t slot);

}  // namespace ironwake::server
