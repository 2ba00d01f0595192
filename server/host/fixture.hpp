// One match of a room, with all that follows it: tracks for its snapshots, and reels for the replay and the
// gallery.
#pragma once

#include "server/host/gallery.hpp"
#include "server/match/herald.hpp"

namespace ironwake {

class Fixture {
 public:
  /// Plays the head start before anything is recorded. `venue` and `gallery` must outlive it.
  Fixture(Venue& venue, Gallery& gallery, MatchSetup setup, Tick head_start, Showing shown);

  /// Finishes the replay.
  ~Fixture();
  Fixture(const Fixture&) = delete;
  Fixture& operator=(const Fixture&) = delete;

  /// Plays a tick. Returns its news, which is not recorded until it is given to note().
  std::span<const Announcement> tick();

  void note(const Announcement& announcement);

  void warm() const {
    match.warm();
    coverage_.warm();
  }

  /// The snapshots of that side or, with none, of everything.
  Broadcast& broadcast(std::optional<Team> side) { return broadcasts_[view_number(side)]; }

  [[nodiscard]] const World& world() const { return match.world(); }
  [[nodiscard]] const Situation& situation() const { return situation_; }

  Match match;
  Showing showing;

 private:
  void cut_reel(bool closing);

  Venue* venue_;
  Gallery* gallery_;
  Herald herald_;
  Situation situation_;
  Coverage coverage_;
  std::array<Broadcast, view_count> broadcasts_{Broadcast(coverage_[0]), Broadcast(coverage_[1]),
                                                Broadcast(coverage_[2])};
  Recorder recorder_;
  std::shared_ptr<Archive::Recording> recording_;
};

}  // namespace ironwake
