// Shows a room's matches with no fog, so late that a watcher learns nothing of use to a commander. It plays
// the chunks that are cut for the replay, and unpacks them only while someone is watching.
#pragma once

#include "server/record/recorder.hpp"
#include "server/rooms/join_info.hpp"
#include "server/rooms/player.hpp"

namespace ironwake::server {

class SpectatorFeed {
 public:
  /// The delay must be longer than a chunk.
  explicit SpectatorFeed(Tick delay_ticks) : delay_ticks_(delay_ticks), wait_ticks_(delay_ticks) {}

  /// The chunks that follow are of this match, from its present tick.
  void open(JoinInfo match, Tick tick);
  void add(const ReplayChunk& chunk);

  void send_match_info(Player& watcher) const;

  /// Call once for each tick of the room. It serves those of `players` who are in the spectator feed.
  void play(Players players, Time now);

 private:
  struct Chunk {
    Tick key_tick = 0;
    Tick last_tick = 0;
    std::string stream;
    std::deque<Timed<Announcement>> log;  ///< What has yet to be told.
  };

  struct Recording {
    JoinInfo match;
    Tick tick = 0;  ///< The one last shown.
    MatchStatus match_status;
    std::deque<Chunk> chunks;
  };

  bool advance(Players audience);

  Tick delay_ticks_;
  Tick wait_ticks_;
  std::deque<Recording> recordings_;  ///< The first is being shown, and the last is being played.
  std::optional<DeltaDecoder> decoder_;
};

}  // namespace ironwake::server
