// How a ship moves. The server and the client's prediction both call sail().
#pragma once

#include "shared/map/map.hpp"
#include "shared/rules/rules.hpp"

namespace ironwake {

struct Motion {
  Vec2 position;
  Angle heading;
  float speed_mps = 0;  ///< Negative astern.
  float turn_rps = 0;   ///< Positive to starboard.

  friend bool operator==(const Motion&, const Motion&) = default;
};

/// Each from -1 to 1: full astern to full ahead, and hard to port to hard to starboard.
struct Controls {
  float throttle = 0;
  float rudder = 0;

  friend bool operator==(const Controls&, const Controls&) = default;
};

inline Vec2 velocity(const Motion& motion) { return direction(motion.heading) * motion.speed_mps; }
inline float top_speed_mps(const ShipClass& ship, Layer layer) {
  return layer == Layer::submerged ? ship.dived_speed_mps : ship.speed_mps;
}

/// The ship's footprint on the water is everything within half its beam of this line.
inline Segment keel(const Motion& motion, const ShipClass& ship) {
  const Vec2 half = direction(motion.heading) * ((ship.length_m - ship.beam_m) / 2);
  return {motion.position - half, motion.position + half};
}

/// Moves a ship for one tick. One that is not aground stays so: it slides along a shore that it meets.
void sail(Motion& motion, Controls controls, const ShipClass& ship, Layer layer, const Map& map);

/// Pushes a ship by `push` at the point `at` of its keel, which also swings it, and takes off the speed that
/// it had against the push. It is never pushed aground.
void shove(Motion& motion, Vec2 at, Vec2 push, const ShipClass& ship, const Map& map);

/// Whether the keel lies on land.
bool aground(const Motion& motion, const ShipClass& ship, const Map& map);

/// The one steering rule: the unit vector towards a point. Following, homing and flocking add these up.
inline Vec2 track(Vec2 from, Vec2 point) { return unit(point - from); }

/// The same rule, against the point.
inline Vec2 evade(Vec2 from, Vec2 point) { return -track(from, point); }

}  // namespace ironwake
