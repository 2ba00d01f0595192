// One match of a room, with all that follows it: tables for its snapshots, and chunks for the replay and the
// spectator feed.
#pragma once

#include "server/match/match_events.hpp"
#include "server/rooms/spectator_feed.hpp"

namespace ironwake::server {

class HostedMatch {
 public:
  /// Plays the head start before anything is recorded. `assets` and `feed` must outlive it.
  HostedMatch(ServerAssets& assets, SpectatorFeed& feed, MatchSetup setup, Tick head_start, JoinInfo shown);

  /// Finishes the replay.
  ~HostedMatch();
  HostedMatch(const HostedMatch&) = delete;
  HostedMatch& operator=(const HostedMatch&) = delete;

  /// Plays a tick. Returns its news, which is not recorded until it is given to note().
  std::span<const Announcement> tick();

  void note(const Announcement& announcement);

  /// This tick's snapshots, by view_number().
  [[nodiscard]] std::array<SnapshotEncoder, view_count> encoders() const {
    return {
        {{view_tables_[0], world().tick}, {view_tables_[1], world().tick}, {view_tables_[2], world().tick}}};
  }

  [[nodiscard]] const World& world() const { return match.world(); }
  [[nodiscard]] const MatchStatus& match_status() const { return match_status_; }

  Match match;
  JoinInfo join_info;

 private:
  void cut_chunk(bool closing);

  ServerAssets* assets_;
  SpectatorFeed* feed_;
  MatchEvents events_;
  MatchStatus match_status_;
  ViewTables view_tables_;
  Recorder recorder_;
  std::shared_ptr<ReplayArchive::Recording> recording_;
};

}  // namespace ironwake::server
