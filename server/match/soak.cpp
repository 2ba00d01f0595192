#include "server/match/soak.hpp"

#include <fmt/format.h>

#include "server/match/chaos.hpp"

namespace ironwake::server {
namespace {

/// Counts each time that a bot's admiral takes up a duty.
class DutyCount {
 public:
  explicit DutyCount(Duty duty) : duty_(duty) {}

  void update(const Match& match) {
    active_.resize(match.world().scores.size());
    for (std::size_t seat = 0; seat < active_.size(); ++seat) {
      const Bot* bot = match.bot(static_cast<SeatId>(seat));
      if (bot == nullptr) continue;
      const Plans& plans = bot->squadron.plans;
      const bool active = std::ranges::find(plans, duty_, &Plan::duty) != plans.end();
      count += active && !active_[seat] ? 1 : 0;
      active_[seat] = active;
    }
  }

  int count = 0;

 private:
  Duty duty_;
  std::vector<bool> active_;
};

/// By News: what it counts as, if anything.
constexpr std::array<const char*, news_count> event_names{
    "scan",       "settlement_won", nullptr, "distress", "settlement_lost", nullptr,  nullptr,
    "evacuation", "warp",           nullptr, "mishap",   "mishap",          "mishap", "mishap"};

bool play_tick(Match& match, SoakResult& result) {
  const Time began = Clock::now();
  try {
    match.tick();
  } catch (const std::exception& error) {
    ++result.checker.violations;
    result.checker.findings.push_back(
        fmt::format("tick {}: the match failed: {}", match.world().tick, error.what()));
    result.outcome = {.ending = Ending::time, .ticks = match.world().tick};
    return false;
  }
  result.stats.note(match.world(), Clock::now() - began);
  return true;
}

}  // namespace

SoakResult soak(const MatchSetup& setup, const MatchObserver& watch, bool chaos) {
  Match match(setup);
  const World& world = match.world();
  SoakResult result;
  Chaos players(scramble(setup.seed));
  DutyCount charges(Duty::charge);
  DutyCount revenges(Duty::revenge);
  for (const char* name : event_names) {
    if (name != nullptr) result.events[name] = 0;
  }
  if (watch) watch(match);
  while (!world.outcome) {
    if (chaos) result.events["handover"] += players.stir(match);
    if (!play_tick(match, result)) return result;
    for (const Notice& notice : world.notices) {
      const auto* report = std::get_if<Report>(&notice);
      if (report != nullptr && event_names[index(report->news)] != nullptr)
        ++result.events[event_names[index(report->news)]];
    }
    result.checker.inspect(world);
    for (const Team team : teams) result.checker.inspect(world, team, match.view(team));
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
  result.events.insert({{"shot", static_cast<int>(world.launches)},
                        {"hit", hits},
                        {"charge", charges.count},
                        {"revenge", revenges.count}});
  while (watch && !is_wound_up(world)) {
    match.tick();
    watch(match);
  }
  return result;
}

}  // namespace ironwake::server
