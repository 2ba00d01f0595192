// The arithmetic of warp, for the server that enforces it and the chart that shows it beforehand.
#pragma once

#include "shared/map/map.hpp"
#include "shared/rules/rules.hpp"

namespace ironwake {

inline constexpr int max_warp_speed = 9;

/// In quadrants, a diagonal step counting as one.
inline int warp_distance(Quadrant from, Quadrant to) {
  return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

constexpr int warp_energy(int distance, int speed) { return distance * speed; }
constexpr int warp_days(int distance, int speed) { return (10 * distance + speed - 1) / speed; }

/// From leaving the sea to coming back, barring a mishap.
inline Tick warp_ticks(const WarpRules& rules, int distance, int speed) {
  return warp_days(distance, speed) * rules.day_ticks;
}

/// The fastest speed that a store of energy pays for. Warp 1 is always allowed, so nobody is stranded.
constexpr int fastest_warp(int distance, float energy) {
  return std::clamp(static_cast<int>(energy) / std::max(1, distance), 1, max_warp_speed);
}

inline float mishap_chance(const WarpRules& rules, int distance) {
  return std::min(1.0F, rules.mishap_per_quadrant * static_cast<float>(distance));
}

/// The enemy jams its home third, so that nobody can arrive there.
inline bool is_jammed(const Map& map, Team team, Vec2 at) { return progress(map, team, at) > 2.0F / 3; }
inline bool is_jammed(const Map& map, Team team, Quadrant quadrant) {
  return is_jammed(map, team, quadrant_centre(map, quadrant));
}

/// Whether a beacon guides a team's ships into a quadrant: its base's, all over its home third, or that of a
/// settlement for which `is_calling(id)`. In Assault, a ship pays dearly for arriving anywhere else.
template <class IsCalling>
bool has_beacon(const Map& map, Team team, Quadrant quadrant, IsCalling is_calling) {
  if (is_jammed(map, opponent(team), quadrant) || quadrant == quadrant_at(map, map.base(team))) return true;
  for (std::size_t id = 0; id < map.settlements().size(); ++id) {
    if (quadrant_at(map, map.settlements()[id]) == quadrant && is_calling(static_cast<SiteId>(id)))
      return true;
  }
  return false;
}

/// The quadrant that a trip has reached after a share of its time.
inline Quadrant quadrant_reached(Quadrant from, Quadrant to, float share) {
  const Vec2 at = mix(centre_of(from, 1), centre_of(to, 1), std::clamp(share, 0.0F, 1.0F));
  return {static_cast<int>(at.x), static_cast<int>(at.y)};
}

}  // namespace ironwake
