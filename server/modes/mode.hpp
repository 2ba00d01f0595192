// A way to play: what is on the sea at the start, what happens as time passes, who has won, and what the
// players are asked to do. The simulation, the bots and the game know no mode but through ModeInfo and
// objectives.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

class Mode {
 public:
  Mode() = default;
  virtual ~Mode() = default;
  Mode(const Mode&) = delete;
  Mode& operator=(const Mode&) = delete;

  [[nodiscard]] virtual ModeInfo info() const = 0;

  /// Adds its units to a world that holds only the commanders' ships.
  virtual void set_up(World& world) = 0;

  /// Is called after each step until the match is over. It ends the match with conclude().
  virtual void tick(World& world) = 0;

  /// Everyone is told these, so they must hold nothing that the fog hides from a side.
  [[nodiscard]] virtual std::vector<Objective> objectives(const World& world) const = 0;
};

/// A match of that mode, about to begin. Throws as make_world() does.
World begin_match(Mode& mode, std::shared_ptr<const Rules> rules, std::shared_ptr<const NavMap> nav_map,
                  std::span<const FleetChoice> fleets, std::uint64_t seed);

/// Plays one tick of it.
void step(World& world, Mode& mode, std::span<const SeatOrder> orders);

/// Stands a side's base at its place on the map.
UnitId add_base(World& world, Team side);

}  // namespace ironwake::server
