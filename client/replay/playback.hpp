// Plays a replay into a ClientMatch: at any speed, from any moment, and through either side's fog.
#pragma once

#include "client/match/client_match.hpp"
#include "shared/replay/replay.hpp"

namespace ironwake::client {

class Playback {
 public:
  static constexpr std::array<float, 6> speeds{0.25F, 0.5F, 1, 2, 4, 8};
  static constexpr float skip_s = 10;

  explicit Playback(Replay replay);

  /// Moves on by that much real time, and brings the battle and its scene to the moment reached. Returns the
  /// notices passed on the way: after a seek, none. Throws InputError on meeting damage.
  std::vector<Notice> show(ClientMatch& match, float elapsed_s);

  /// Both take effect in the next show().
  void seek(double tick);
  void look_from(std::optional<Team> side);
  [[nodiscard]] bool seeking() const { return seeking_; }

  /// At the end, to go on is to start again.
  void pause(bool paused);
  [[nodiscard]] bool paused() const { return paused_ || at_end(); }
  [[nodiscard]] bool at_end() const { return tick_ >= replay_.last_tick(); }

  [[nodiscard]] double tick() const { return tick_; }
  [[nodiscard]] const Replay& replay() const { return replay_; }

  /// Of the two sides' ships, in order.
  [[nodiscard]] std::span<const Timed<Sinking>> sinkings() const { return sinkings_; }

  /// Those of the side that is looked from, or of both.
  [[nodiscard]] std::vector<Insight::Intent> plans() const;

  std::size_t speed = 2;  ///< In `speeds`.
  bool shows_plans = false;

 private:
  void cut(ClientMatch& match);
  void feed(ClientMatch& match, Tick tick);
  std::vector<Notice> hear_until(Tick tick);

  Replay replay_;
  std::vector<Timed<Sinking>> sinkings_;
  MatchStatus match_status_;
  std::size_t heard_ = 0;  ///< Entries of the log.
  double tick_;
  Tick fed_ = 0;
  std::optional<Team> side_;
  bool paused_ = false;
  bool seeking_ = true;
};

}  // namespace ironwake::client
