#include "server/match/arena.hpp"

#include <future>
#include <mutex>

#include "shared/map/generate.hpp"

namespace ironwake::server {
namespace {

/// Is thrown through a match, to leave it between two ticks.
struct Dropped {};

void count(const ArenaMatch& played, Standings& standings) {
  const Outcome& outcome = played.result.outcome;
  if (outcome.winner) ++standings.wins[index(played.swapped ? opponent(*outcome.winner) : *outcome.winner)];
  standings.ended_by_base += outcome.ending == Ending::base ? 1 : 0;
  standings.violations += played.result.checker.violations;
  standings.stuck += played.result.checker.stuck;
  standings.stats.add(played.result.stats);
  standings.lengths.push_back(outcome.ticks);
  for (const auto& [kind, times] : played.result.events) standings.events[kind] += times;
}

}  // namespace

Share Standings::share(std::size_t count) const {
  // Wilson's interval, which stays sound near 0 and 1.
  constexpr double z = 1.96;
  const auto played = static_cast<double>(lengths.size());
  const double seen = static_cast<double>(count) / played;
  const double middle = seen + z * z / (2 * played);
  const double reach = z * std::sqrt(seen * (1 - seen) / played + z * z / (4 * played * played));
  const double scale = 1 + z * z / played;
  return {seen, std::max(0.0, (middle - reach) / scale), std::min(1.0, (middle + reach) / scale)};
}

Tick Standings::median_ticks() const {
  std::vector<Tick> sorted = lengths;
  std::ranges::sort(sorted);
  return sorted[sorted.size() / 2];
}

SoakResult play(const Contest& contest, std::uint64_t seed, bool swapped, const MatchObserver& watch) {
  MatchSetup setup{.rules = contest.rules,
                   .nav_map = contest.nav_map,
                   .team_size = contest.team_size,
                   .seed = scramble(seed)};
  if (!setup.nav_map) {
    const int cells = contest.map_cells != 0 ? contest.map_cells : default_map_cells(contest.team_size);
    setup.nav_map = generate_nav_map(seed, cells, contest.team_size);
  }
  setup.tree_sets.fill(contest.tree_set);
  setup.fleets.resize(seat_count(contest.team_size));
  for (const Team team : teams) {
    const Contestant& contestant = contest.contestants[index(swapped ? opponent(team) : team)];
    setup.levels[index(team)] = contestant.level;
    if (contestant.tree_set) setup.tree_sets[index(team)] = contestant.tree_set;
    for (std::size_t seat = index(team); seat < setup.fleets.size(); seat += teams.size())
      setup.fleets[seat] = contestant.fleet;
  }
  return soak(setup, watch, contest.chaos);
}

Standings hold(const Contest& contest, const std::function<void(const ArenaMatch&)>& report) {
  Standings standings;
  std::mutex mutex;
  std::map<std::size_t, ArenaMatch> waiting;
  std::size_t begun = 0;
  const auto claim = [&]() -> std::optional<std::size_t> {
    const std::lock_guard lock(mutex);
    const bool owed = begun == 0 || (contest.swap && begun % 2 == 1);
    if (begun == contest.matches || contest.stopped() ||
        (!owed && contest.deadline && Clock::now() > *contest.deadline))
      return std::nullopt;
    return begun++;
  };
  const auto work = [&] {
    while (const std::optional<std::size_t> number = claim()) {
      ArenaMatch played{contest.seed + (contest.swap ? *number / 2 : *number),
                        contest.swap && *number % 2 == 1};
      const MatchObserver watch =
          contest.watch ? contest.watch(played.seed, played.swapped) : MatchObserver{};
      try {
        played.result = play(contest, played.seed, played.swapped, [&](const Match& match) {
          if (watch) watch(match);
          if (contest.stopped()) throw Dropped();
        });
      } catch (const Dropped&) {
        return;
      }
      const std::lock_guard lock(mutex);
      waiting.emplace(*number, std::move(played));
      while (const auto due = waiting.extract(standings.lengths.size())) {
        count(due.mapped(), standings);
        if (report) report(due.mapped());
      }
    }
  };
  std::vector<std::future<void>> workers(contest.threads);
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  return standings;
}

}  // namespace ironwake::server
