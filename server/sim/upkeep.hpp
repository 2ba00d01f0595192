// A ship's upkeep: launching, energy and air, repair and rearming, and its return after sinking.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// Puts a ship, new and of its next class, in a free berth, or in free water near a point.
void launch(World& world, Unit& ship, std::optional<Vec2> near = {});

/// The nearest place to a point where a ship can lie on any heading, clear of land, ships and jamming.
Vec2 free_water(const World& world, const Unit& ship, Vec2 near);

/// Changes a ship to its next class at once, if it lies undamaged and fully armed in harbour.
void refit(World& world, Unit& ship);

void tend_ships(World& world);

}  // namespace ironwake::server
