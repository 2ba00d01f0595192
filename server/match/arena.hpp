// Many matches of bots between two contestants, and what can be concluded from them.
#pragma once

#include "server/match/soak.hpp"

namespace ironwake::server {

struct Contestant {
  Level level = Level::normal;
  std::shared_ptr<const TreeSet> tree_set;  ///< Null is the contest's own.
  std::optional<FleetChoice> fleet;         ///< None lets each bot choose.
};

struct Contest {
  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const TreeSet> tree_set;
  std::shared_ptr<const NavMap> nav_map;  ///< Null gives each seed its own map.
  int map_cells = 0;                      ///< 0 suits the team size.
  int team_size = 4;
  PerTeam<Contestant> contestants;
  std::size_t matches = 1;
  std::uint64_t seed = 1;
  bool swap =
      false;  ///< Each seed is played twice, the second time with the contestants on each other's side.
  bool chaos = false;
  std::size_t threads = 1;
  std::optional<Time> deadline;  ///< No match is begun after it, unless it is the first or completes a swap.

  /// Is asked on every thread. Once it is true, the matches under way are dropped, and no more are begun.
  std::function<bool()> stopped = [] { return false; };

  /// Gives each match its observer, on that match's thread.
  std::function<MatchObserver(std::uint64_t seed, bool swapped)> watch;
};

struct ArenaMatch {
  std::uint64_t seed = 0;
  bool swapped = false;
  SoakResult result;
};

/// A share of matches, and the range in which the true share lies with 95% confidence.
struct Share {
  double seen = 0;
  double low = 0;
  double high = 0;
};

struct Standings {
  PerTeam<std::size_t> wins{};  ///< By contestant, whichever side it played.
  std::size_t ended_by_base = 0;
  std::int64_t violations = 0;
  std::int64_t stuck = 0;
  std::vector<Tick> lengths;
  std::map<std::string, std::int64_t> events;
  SoakStats stats;

  [[nodiscard]] Share share(std::size_t count) const;
  [[nodiscard]] Tick median_ticks() const;
};

/// One match of a contest, which comes out the same every time.
SoakResult play(const Contest& contest, std::uint64_t seed, bool swapped, const MatchObserver& watch);

/// `report` is called for one match at a time, in order, whichever thread finishes first.
Standings hold(const Contest& contest, const std::function<void(const ArenaMatch&)>& report = {});

}  // namespace ironwake::server
