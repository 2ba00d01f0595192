// Cuts a match into reels as it is played. It only gathers: packing and writing are left to another thread.
#pragma once

#include "server/record/coverage.hpp"
#include "shared/net/replay.hpp"

namespace ironwake {

inline constexpr Tick reel_ticks = ticks(5);

struct Reel {
  Tick key_tick = 0;
  Tick last_tick = 0;
  std::array<std::string, view_count> footage;
  std::vector<Timed<Announcement>> log;
  std::vector<Timed<Insight>> plans;  ///< Each has only the intents that changed.
  std::vector<Timed<MatchInput>> inputs;
  std::uint64_t hash = 0;
};

class Recorder {
 public:
  /// Both must outlive it.
  Recorder(const Match& match, const Coverage& coverage, Tick first_reel_ticks = reel_ticks);

  /// Belongs to the tick that was last played.
  void note(const Announcement& announcement) { reel_.log.push_back({match_->world().tick, announcement}); }

  /// Call after every tick, once the coverage has it.
  void record();

  [[nodiscard]] bool is_full() const { return reel_.last_tick >= full_at_; }

  void warm() const;

  /// Ends the reel, and starts the next.
  Reel cut();

 private:
  void start(Tick length);
  void film_all();
  void note_plans();

  const Match* match_;
  const Coverage* coverage_;
  Reel reel_;
  Tick full_at_ = 0;
  std::vector<Insight::Intent> intents_;  ///< As last noted, by ShipId.
};

}  // namespace ironwake
