// Shows a room's matches with no fog, so late that a watcher learns nothing of use to a commander. It plays
// the reels that are cut for the replay, and unpacks them only while someone is watching.
#pragma once

#include "server/host/player.hpp"
#include "server/host/showing.hpp"
#include "server/record/recorder.hpp"

namespace ironwake {

class Gallery {
 public:
  /// The delay must be longer than a reel.
  explicit Gallery(Tick delay_ticks) : delay_ticks_(delay_ticks), wait_ticks_(delay_ticks) {}

  /// The reels that follow are of this match, from its present tick.
  void open(Showing match, Tick tick);
  void add(const Reel& reel);

  void brief(Player& watcher) const;

  /// Call once for each tick of the room. It serves those of `players` who are in the gallery.
  void play(Players players, Time now);

 private:
  struct Stretch {
    Tick key_tick = 0;
    Tick last_tick = 0;
    std::string footage;
    std::deque<Timed<Announcement>> log;  ///< What has yet to be told.
  };

  struct Programme {
    Showing match;
    Tick tick = 0;  ///< The one last shown.
    Situation situation;
    std::deque<Stretch> stretches;
  };

  bool advance(Players audience);

  Tick delay_ticks_;
  Tick wait_ticks_;
  std::deque<Programme> programmes_;  ///< The first is being shown, and the last is being played.
  std::optional<Projector> projector_;
};

}  // namespace ironwake
