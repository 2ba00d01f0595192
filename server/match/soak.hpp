// Plays a match of bots to its end, as fast as it can, under inspection.
#pragma once

#include <functional>
#include <map>

#include "server/match/inspector.hpp"
#include "server/match/match.hpp"

namespace ironwake {

struct SoakResult {
  Outcome outcome;
  std::uint64_t hash = 0;  ///< Of the whole course of the match.
  Inspector inspector;
  int sunk = 0;
  std::map<std::string, int> events;  ///< Counts by kind.
};

/// `watch` is called after every tick.
SoakResult soak(const MatchSetup& setup, const std::function<void(const Match&)>& watch = {});

}  // namespace ironwake
