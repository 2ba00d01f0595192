// A mission being played: which of its triggers have fired, and what they do to the world.
#pragma once

#include <deque>

#include "server/sim/world.hpp"
#include "shared/story/mission.hpp"

namespace ironwake::server {

class MissionRunner {
 public:
  /// `mission` must outlive it.
  explicit MissionRunner(const Mission& mission) : mission_(&mission), states_(mission.triggers.size()) {}

  /// Call after every step. Dialogue is added to World::notices.
  void advance(World& world);

  [[nodiscard]] std::vector<Objective> objectives(const World& world) const;

 private:
  struct State {
    std::optional<Tick> armed;
    bool fired = false;
  };

  /// How far a trigger's cue has got towards its goal. Counts run from the start of the mission, so that
  /// doing a thing early never leaves an objective that cannot be met.
  [[nodiscard]] int count(const World& world, const Trigger& trigger, Tick armed) const;

  void speak(World& world);

  const Mission* mission_;
  std::deque<std::pair<Tick, const Dialogue*>>
      unsaid_;  ///< In order, each with the tick before which it waits.
  std::vector<State> states_;
  PerFaction<int> sunk_{};
  int warps_ = 0;
};

}  // namespace ironwake::server
