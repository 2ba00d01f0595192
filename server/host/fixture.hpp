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
    recorder_.warm();
    match.warm();
    coverage_.warm();
  }

  /// This tick's snapshots, by view_number().
  [[nodiscard]] std::array<Broadcast, view_count> broadcasts() const {
    return {{{coverage_[0], world().tick}, {coverage_[1], world().tick}, {coverage_[2], world().tick}}};
  }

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
  Recorder recorder_;
  std::shared_ptr<Archive::Recording> recording_;
};

}  // namespace ironwake
