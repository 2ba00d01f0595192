// A stretch of one View's tracks, as replays and late spectators get it: a key frame, then each tick's
// changes.
#pragma once

#include "shared/net/tracks.hpp"

namespace ironwake {

namespace wire {
class Footage;
}

/// The Views that are filmed are numbered: each team's, and then the one that holds everything.
inline constexpr std::size_t view_count = teams.size() + 1;
constexpr std::size_t view_number(std::optional<Team> side) { return side ? index(*side) : teams.size(); }

/// Adds a frame to an encoded Footage: the key frame if it is empty, and otherwise what changed at `now`.
void film(const Tracks& tracks, Tick now, std::string& footage);

/// Turns footage back into tracks. Everything throws ProtocolError when the footage is damaged.
class Projector {
 public:
  /// Starts at the key frame.
  Projector(const Briefing& match, const std::string& footage, Tick key_tick);
  ~Projector();
  Projector(const Projector&) = delete;
  Projector& operator=(const Projector&) = delete;

  /// Goes on into the footage that follows. The present one must have been run to its end.
  void load_next(const std::string& footage);

  /// Forward only.
  void run_to(Tick tick);

  [[nodiscard]] Tick tick() const { return tick_; }
  Tracks& tracks() { return tracks_; }

 private:
  void apply(Tick baseline, Tick tick);

  Tracks tracks_;
  std::unique_ptr<wire::Footage> footage_;
  Tick key_tick_ = 0;
  Tick tick_ = 0;
};

}  // namespace ironwake
