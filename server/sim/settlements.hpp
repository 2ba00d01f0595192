// Settlements: scanning them, winning them over, evacuating them, and their stripping by harvesters.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

void found_settlements(World& world, Random random);

void scan(World& world, const Unit& ship, SiteId site);

/// Whether a settlement is still to be won, or has people for the ship to take aboard. Fog hides neither.
bool has_work_at(const World& world, const Unit& ship, SiteId id);

/// Has a settlement call for evacuation until that tick at least.
void raise_distress(World& world, SiteId id, Tick until);

void tend_settlements(World& world);

/// Whether a ship is near a settlement that its team has won.
bool is_in_haven(const World& world, const Unit& ship);

/// Puts the passengers of a ship in harbour ashore.
void land_passengers(World& world, Unit& ship);

}  // namespace ironwake::server
