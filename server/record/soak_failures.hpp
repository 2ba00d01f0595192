// The replays of a soak, and what a tester needs to see a fault again.
#pragma once

#include "server/match/arena.hpp"

namespace ironwake::server {

/// Records a match of bots into that folder, from its first tick to its last.
MatchObserver record_match(const std::filesystem::path& folder, std::uint64_t seed, bool swapped);

struct SoakFailures {
  /// What the invariant checker found in a match, the command that repeats it, and where its replay is. The
  /// first few that were not recorded are played again for it.
  std::vector<std::string> follow_up(const Contest& contest, const ArenaMatch& played);

  std::string command;  ///< All but the seed.
  std::filesystem::path folder;
  bool all_recorded = false;
  int cases = 0;
  std::vector<std::string> first_findings;
};

}  // namespace ironwake::server
