// Finds a way for a whole hull through a tight place, as a chain of poses: positions, each with a heading.
#pragma once

#include <span>
#include <vector>

#include "shared/rules/motion.hpp"

namespace ironwake::server {

/// From one pose to the next a ship moves at most this far each way, and its ends swing at most this far.
inline constexpr float pose_step_m = 2.5F;

/// Another ship: everything within `radius_m` of `keel`. It may be pushed aside, but is better sailed round.
struct Obstruction {
  Segment keel;
  float radius_m = 0;
};

/// A way from `from` to within a cell of `to`, last pose first, for a hull that can move in any direction and
/// turn on the spot. No pose is aground. The search is bounded, and returns none when it finds no way.
std::vector<Motion> find_poses(const Map& map, std::span<const Obstruction> obstacles, const ShipClass& ship,
                               const Motion& from, Vec2 to);

/// The least clearance anywhere along the keel.
float keel_clearance_m(const Map& map, const Motion& pose, const ShipClass& ship);

/// How far a ship moves between two poses, or how far its ends swing if that is more.
float pose_gap_m(const Motion& a, const Motion& b, const ShipClass& ship);

inline Motion pose_between(const Motion& a, const Motion& b, float share) {
  return {mix(a.position, b.position, share), mix(a.heading, b.heading, share)};
}

}  // namespace ironwake::server
