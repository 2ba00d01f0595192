// A bot commander's strategy: what it remembers of the enemy, and a plan for each of its ships.
#pragma once

#include "server/ai/plan.hpp"
#include "shared/core/random.hpp"
#include "shared/view/messages.hpp"

namespace ironwake {

using Plans = std::array<Plan, ships_per_seat>;

class Admiral {
 public:
  /// `briefing` must outlive it.
  Admiral(const Briefing& briefing, Level level, Random random);

  void hear(const Notice& notice);

  /// Call every tick. Returns true when it has made new plans, which it does every 10 to 15 s.
  bool think(const View& view, Plans& plans);

 private:
  /// What is known of one enemy ship.
  struct Report {
    Vec2 position;
    Tick when = 0;
    float strength = 0;
  };

  /// A place that wants a ship for a while.
  struct Call {
    Vec2 point;
    Tick until = 0;
  };

  void take_reports(const View& view);
  [[nodiscard]] float progress(Vec2 at) const;
  [[nodiscard]] Vec2 place(float progress, float aside) const;
  [[nodiscard]] std::optional<Report> raid_on_home() const;
  [[nodiscard]] bool is_needed(const View& view, const Contact& ship, const Report& raid) const;
  [[nodiscard]] bool defence_looks_weak(const View& view) const;
  [[nodiscard]] Plan advance(const Contact& ship, const Plan& old, Mission mission) const;
  void replan(const View& view, Plans& plans);
  void answer_calls(const View& view, Plans& plans) const;

  const Briefing* briefing_;
  SeatId seat_;
  Level level_;
  Random random_;
  Vec2 home_;
  Vec2 enemy_home_;
  Tick now_ = 0;
  Tick next_plan_ = 0;
  std::vector<Report> reports_;  ///< By ShipId.
  Fleet::size_type guard_slot_ = 0;
  std::array<Vec2, ships_per_seat> last_positions_;
  Call revenge_;
  Call ping_;
};

}  // namespace ironwake
