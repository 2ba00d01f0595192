// Aiming, from what a View holds. Ships that fire at will, bot captains and the lead marker all use this.
#pragma once

#include "shared/core/random.hpp"
#include "shared/view/view.hpp"

namespace ironwake {

/// How far above the water a shell leaves its gun.
inline constexpr float muzzle_height_m = 5;

/// Where a mount stands on the water.
inline Vec2 mount_position(const Motion& ship, const Mount& mount) {
  return ship.position + direction(ship.heading) * mount.at_m;
}

/// Whether a compass bearing lies within a mount's arc.
inline bool bears(const Motion& ship, const Mount& mount, Angle aim) {
  return separation(aim, ship.heading + mount.facing) <= mount.half_arc_rad;
}

/// Turns a mount for `elapsed_s` towards `aim`, or back to rest, never leaving its arc. `train_rad` and the
/// result are measured from the mount's facing.
float train(float train_rad, const Motion& ship, const Mount& mount, const Weapon& weapon,
            std::optional<Angle> aim, float elapsed_s);

/// How hard a shell falls, which is what gives it its apex at full range. 0 for what is not lobbed.
float gravity_mps2(const Weapon& weapon);

/// The height, after `elapsed_s`, of a shell that is at `height_m` now and lands in `flight_s`.
float shell_height_m(const Weapon& weapon, float height_m, float flight_s, float elapsed_s);

/// Where to aim from `from` so that a shot meets a ship that holds its speed and turn.
Vec2 lead_point(const Weapon& weapon, Vec2 from, const Motion& target);

/// The point to aim a battery at, if a salvo could really hit: by range, arc, land in the way and depth.
std::optional<Vec2> firing_solution(const Rules& rules, const Map& map, const Contact& shooter,
                                    const Battery& battery, const Contact& target, float range_share = 1);

/// `point`, moved by a random error in X and in Y of up to `error` times its distance from `from`.
Vec2 scatter(Vec2 from, Vec2 point, float error, Random& random);

}  // namespace ironwake
