// The snapshot tables of all three Views of a match, from which both snapshots and replays are made.
#pragma once

#include "server/match/match.hpp"
#include "shared/replay/delta_stream.hpp"

namespace ironwake::server {

class ViewTables {
 public:
  explicit ViewTables(const Match& match) : ViewTables(match.match_info({})) { record(match); }

  /// Call after every tick.
  void record(const Match& match) {
    for (const Team team : teams) tables_[index(team)].record(match.view(team));
    everything_.update(match.world());
    tables_.back().record(everything_.view());
  }

  /// By view_number().
  const SnapshotTables& operator[](std::size_t view) const { return tables_[view]; }

 private:
  explicit ViewTables(const MatchInfo& match)
      : tables_{SnapshotTables(match), SnapshotTables(match), SnapshotTables(match)} {}

  std::array<SnapshotTables, view_count> tables_;
  ViewBuilder everything_{std::nullopt};
};

}  // namespace ironwake::server
