// The tracks of all three Views of a match, from which both snapshots and replays are made.
#pragma once

#include "server/match/match.hpp"
#include "shared/net/footage.hpp"

namespace ironwake {

class Coverage {
 public:
  explicit Coverage(const Match& match) : Coverage(match.briefing({})) { record(match); }

  /// Call after every tick.
  void record(const Match& match) {
    for (const Team team : teams) tracks_[index(team)].record(match.view(team));
    no_fog_.update(match.world());
    tracks_.back().record(no_fog_.view());
  }

  void warm() const {
    for (const Tracks& tracks : tracks_) tracks.warm();
    no_fog_.warm();
  }

  /// By view_number().
  const Tracks& operator[](std::size_t view) const { return tracks_[view]; }

 private:
  explicit Coverage(const Briefing& match) : tracks_{Tracks(match), Tracks(match), Tracks(match)} {}

  std::array<Tracks, view_count> tracks_;
  Fog no_fog_{std::nullopt};
};

}  // namespace ironwake
