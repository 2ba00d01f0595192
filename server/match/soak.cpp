#include "server/match/soak.hpp"

namespace ironwake {
namespace {

/// Counts each time that a bot's admiral takes up a mission.
class MissionCount {
 public:
  explicit MissionCount(Mission mission) : mission_(mission) {}

  void update(const Match& match) {
    active_.resize(match.world().scores.size());
    for (std::size_t seat = 0; seat < active_.size(); ++seat) {
      const Plans& plans = match.bot(static_cast<SeatId>(seat))->plans();
      const bool active = std::ranges::find(plans, mission_, &Plan::mission) != plans.end();
      count += active && !active_[seat] ? 1 : 0;
      active_[seat] = active;
    }
  }

  int count = 0;

 private:
  Mission mission_;
  std::vector<bool> active_;
};

}  // namespace

SoakResult soak(const MatchSetup& setup, const std::function<void(const Match&)>& watch) {
  Match match(setup);
  const World& world = match.world();
  SoakResult result;
  MissionCount charges(Mission::charge);
  MissionCount revenges(Mission::revenge);
  while (!world.outcome) {
    match.tick();
    result.inspector.inspect(world);
    for (const Team team : teams) result.inspector.inspect(world, team, match.view(team));
    if (world.tick % ticks_per_second == 0 || world.outcome) {
      result.hash = scramble(result.hash + hash(world));
      charges.update(match);
      revenges.update(match);
    }
    if (watch) watch(match);
  }
  result.outcome = *world.outcome;
  int hits = 0;
  for (const Score& score : result.outcome.scores) {
    result.sunk += score.lost;
    hits += score.hits;
  }
  result.events = {{"shot", static_cast<int>(world.launches)},
                   {"hit", hits},
                   {"charge", charges.count},
                   {"revenge", revenges.count}};
  return result;
}

}  // namespace ironwake
