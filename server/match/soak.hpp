// Plays a match of bots to its end, as fast as it can, under inspection.
#pragma once

#include <functional>
#include <map>

#include "server/match/invariant_checker.hpp"
#include "server/match/match.hpp"
#include "server/match/soak_stats.hpp"

namespace ironwake::server {

struct SoakResult {
  Outcome outcome;
  std::uint64_t hash = 0;  ///< Of the whole course of the match.
  InvariantChecker checker;
  int sunk = 0;
  std::map<std::string, int> events;  ///< Counts by kind.
  SoakStats stats;
};

/// Is called before the first tick, and after each until the match is wound up.
using MatchObserver = std::function<void(const Match&)>;

/// With `chaos`, random players come and go. A fault that is thrown inside a tick ends the match, as a
/// violation.
SoakResult soak(const MatchSetup& setup, const MatchObserver& watch = {}, bool chaos = false);

}  // namespace ironwake::server
