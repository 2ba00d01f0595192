// A bot commander's strategy: a plan for each of its ships. Admirals on one team work together without
// conferring, because they reason alike from the same View and the same clock.
#pragma once

#include "server/ai/intelligence.hpp"
#include "shared/core/random.hpp"

namespace ironwake::server {

class Admiral {
 public:
  /// `match_info` must outlive it.
  Admiral(const MatchInfo& match_info, Level level, Random random);

  void hear(const Notice& notice);

  /// It sends ships to the mark of the last objective that is open.
  void hear(std::span<const Objective> objectives);

  /// Call every tick. Returns true when it has made new plans, which it does every 10 to 15 s.
  bool think(const View& view, Plans& plans);

  [[nodiscard]] const Intelligence& intelligence() const { return intelligence_; }

 private:
  /// A place that wants a ship for a while.
  struct Call {
    Vec2 point;
    Tick until = 0;
  };

  [[nodiscard]] Vec2 position_of(const View& view, std::size_t slot) const;
  [[nodiscard]] float along(Vec2 at) const { return progress(*match_info_->map, team_of(seat_), at); }
  [[nodiscard]] Vec2 place(float share, float aside) const;
  [[nodiscard]] Plan advance(const Contact& ship, const Plan& old, Duty duty) const;
  [[nodiscard]] std::optional<SiteId> find_errand(const View& view, const Contact& ship,
                                                  const Plan& plan) const;
  void replan(const View& view, Plans& plans);
  void answer_calls(const View& view, Plans& plans) const;

  const MatchInfo* match_info_;
  SeatId seat_;
  Level level_;
  Random random_;
  Intelligence intelligence_;
  Vec2 home_;
  Vec2 enemy_home_;
  Tick now_ = 0;
  Tick next_plan_ = 0;
  std::size_t guard_slot_;
  Slots afloat_;
  std::array<Vec2, ships_per_seat> last_positions_;
  Call revenge_;
  Call ping_;
  std::optional<Vec2> goal_;
};

}  // namespace ironwake::server
