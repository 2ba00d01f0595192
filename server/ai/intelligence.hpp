// What an admiral remembers of the enemy's ships, and what it concludes from that.
#pragma once

#include "server/ai/plan.hpp"
#include "shared/view/messages.hpp"

namespace ironwake::server {

/// A ship's last known place, or the sum of several.
struct Sighting {
  Vec2 position;
  Tick when = 0;  ///< In the future for a ship that is sunk and will then be back.
  float strength = 0;
};

class Intelligence {
 public:
  /// `match_info` must outlive it.
  Intelligence(const MatchInfo& match_info, Team team);

  void note(const View& view);
  void note(const Sinking& sunk, Tick now);

  /// The enemy lately seen nearest to the base, with the strength of all those within `range_m` of it.
  [[nodiscard]] std::optional<Sighting> raid(Tick now, float range_m) const;

  /// Whether the friendly ships that are out outweigh the enemy's that could be in their way.
  [[nodiscard]] bool defence_looks_weak(const View& view) const;

  /// Whether time is short and its base is not the healthier, so that defending cannot win the match.
  [[nodiscard]] bool is_losing_on_time(const View& view) const;

  /// The strength of the enemies lately seen within `range_m` of a point.
  [[nodiscard]] float strength_near(Vec2 point, float range_m, Tick now) const;

  [[nodiscard]] std::vector<Insight::Belief> beliefs(Tick now) const;

 private:
  const MatchInfo* match_info_;
  Team team_;
  std::vector<Sighting> sightings_;  ///< By the UnitId of a commander's ship; of no strength for a friend's.
};

/// The strength of a side's ships within `range_m` of a point, leaving out one of its commanders' ships.
float friendly_strength(const Rules& rules, const View& view, UnitId besides, Vec2 point, float range_m);

}  // namespace ironwake::server
