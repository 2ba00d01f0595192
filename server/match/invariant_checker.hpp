// Checks what must always be true of a match. It shares no logic with the fog or the pilot that it checks.
#pragma once

#include <string>

#include "server/sim/world.hpp"

namespace ironwake::server {

/// A ship is stuck when it has somewhere to go and gains no ground for this long.
inline constexpr Tick stuck_ticks = ticks(20);

class InvariantChecker {
 public:
  /// Call after every step: no ship is on land, no value is out of range, and no ship is stuck.
  void inspect(const World& world);

  /// Call after every step: the View holds no ship that the team cannot see.
  void inspect(const World& world, Team team, const View& view);

  int violations = 0;
  int stuck = 0;
  std::vector<std::string> findings;  ///< The first few of both, in words.

 private:
  struct Progress {
    Vec2 goal;
    float to_go_m = 0;
    float gained_m = 0;
    Tick since = 0;
  };

  void report(const World& world, UnitId ship, std::string_view what);
  void inspect_progress(const World& world, const Unit& ship);

  std::vector<Progress> progress_;  ///< By UnitId.
  std::vector<PerTeam<UnitId>>
      witnesses_;  ///< By UnitId: the ship of each team that was last found to see it.
};

}  // namespace ironwake::server
