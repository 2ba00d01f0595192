// Cuts a match into chunks as it is played. It only gathers: packing and writing are left to ReplayArchive.
#pragma once

#include "server/record/view_tables.hpp"
#include "shared/replay/replay.hpp"

namespace ironwake::server {

inline constexpr Tick chunk_ticks = ticks(5);

struct ReplayChunk {
  Tick key_tick = 0;
  Tick last_tick = 0;
  std::array<std::string, view_count> stream;
  std::vector<Timed<Announcement>> log;
  std::vector<Timed<Insight>> plans;  ///< Each has only the intents that changed.
  std::vector<Timed<MatchInput>> inputs;
  std::uint64_t hash = 0;
};

class Recorder {
 public:
  /// Both must outlive it.
  Recorder(const Match& match, const ViewTables& view_tables, Tick first_chunk_ticks = chunk_ticks);

  /// Belongs to the tick that was last played.
  void note(const Announcement& announcement) { chunk_.log.push_back({match_->world().tick, announcement}); }

  /// Call after every tick, once the view tables have it.
  void record();

  [[nodiscard]] bool is_full() const { return chunk_.last_tick >= full_at_; }

  /// Ends the chunk, and starts the next.
  ReplayChunk cut();

 private:
  void start(Tick length);
  void append_frames();
  void note_plans();

  const Match* match_;
  const ViewTables* view_tables_;
  ReplayChunk chunk_;
  Tick full_at_ = 0;
  std::vector<Insight::Intent> intents_;  ///< As last noted, by UnitId.
};

}  // namespace ironwake::server
