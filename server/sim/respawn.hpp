// How units come on the sea: new, and again after sinking.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// A unit that is not one of a commander's three ships.
struct NewUnit {
  Owner owner;
  ClassId ship_class{};
  Motion entry;  ///< A structure stands exactly there, and anything else in the nearest free water.
  Tick arrives = 0;
  Tick respawn_ticks =
      never;  ///< With no return, its row is vacant once it has sunk. A structure's wreck stays.
};

/// Gives it a vacant row of its faction, and launches it at once if it is due. Null when there is no such
/// row.
Unit* add_unit(World& world, const NewUnit& wanted);

/// Puts a unit on the sea, new and of its next class. It keeps the orders that were waiting for it.
void launch(World& world, Unit& ship);

/// The nearest place to a point where a ship can lie on any heading, clear of land, ships and jamming.
Vec2 free_water(const World& world, const Unit& ship, Vec2 near);

/// How long a commander's ship that sinks now is away.
Tick respawn_wait(const World& world, Team team);

/// Clears wrecks away, and brings back those whose wait is over.
void respawn_units(World& world);

}  // namespace ironwake::server
