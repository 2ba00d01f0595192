#include "shared/view/gunnery.hpp"

namespace ironwake {
namespace {

bool clears_land(const Weapon& weapon, const Map& map, Vec2 from, Vec2 to) {
  if (weapon.traits().flight == Flight::cruising || map.open_water(from, to)) return true;
  if (weapon.traits().flight != Flight::lobbed || map.is_land(to)) return false;
  constexpr int samples = 12;
  const float flight_s = distance(from, to) / weapon.speed_mps;
  for (int sample = 1; sample < samples; ++sample) {
    const float share = static_cast<float>(sample) / samples;
    if (map.height_m(mix(from, to, share)) >
        shell_height_m(weapon, muzzle_height_m, flight_s, flight_s * share)) {
      return false;
    }
  }
  return true;
}

}  // namespace

float train(float train_rad, const Motion& ship, const Mount& mount, const Weapon& weapon,
            std::optional<Angle> aim, float elapsed_s) {
  const Angle wanted = aim ? *aim - ship.heading - mount.facing : Angle{};
  const float step_rad = weapon.traverse_rps * elapsed_s;
  if (mount.half_arc_rad >= pi) return approach(Angle::from_radians(train_rad), wanted, step_rad).radians();
  return approach(train_rad, std::clamp(wanted.radians(), -mount.half_arc_rad, mount.half_arc_rad), step_rad);
}

float gravity_mps2(const Weapon& weapon) {
  if (weapon.traits().flight != Flight::lobbed) return 0;
  return 8 * weapon.apex_m * square(weapon.speed_mps / weapon.range_m);
}

float shell_height_m(const Weapon& weapon, float height_m, float flight_s, float elapsed_s) {
  if (elapsed_s >= flight_s) return 0;
  return (height_m / flight_s + gravity_mps2(weapon) / 2 * elapsed_s) * (flight_s - elapsed_s);
}

Vec2 lead_point(const Weapon& weapon, Vec2 from, const Motion& target) {
  if (weapon.traits().guidance == Guidance::lock) return target.position;
  // Nobody holds a turn for long, so only this much of one is allowed for.
  constexpr float longest_turn_s = 2;
  Vec2 point = target.position;
  for (int refinement = 0; refinement < 3; ++refinement) {
    const float flight_s = distance(from, point) / weapon.speed_mps;
    const Angle chord =
        target.heading + Angle::from_radians(target.turn_rps * std::min(flight_s, longest_turn_s) / 2);
    point = target.position + direction(chord) * (target.speed_mps * flight_s);
  }
  return point;
}

std::optional<Vec2> firing_solution(const Rules& rules, const Map& map, const Contact& shooter,
                                    const Battery& battery, const Contact& target, float range_share) {
  const Weapon& weapon = rules[battery.weapon];
  if (!can_strike(weapon.kind, shooter.layer, target.layer)) return std::nullopt;
  const Vec2 from = shooter.position();
  const float range_m = weapon.range_m * range_share;
  if (target.shielded || !within(from, target.position(), range_m)) return std::nullopt;
  if (target.ship_class == base_class && !within(from, target.position(), rules[base_class].reach_m))
    return std::nullopt;

  const Vec2 point = lead_point(weapon, from, target.motion);
  if (!within(from, point, range_m) || !map.contains(point)) return std::nullopt;
  const Angle aim = bearing(point - from);
  const auto mount_bears = [&](const Mount& mount) { return bears(shooter.motion, mount, aim); };
  if (std::ranges::none_of(battery.mounts, mount_bears) || !clears_land(weapon, map, from, point))
    return std::nullopt;
  return point;
}

Vec2 scatter(Vec2 from, Vec2 point, float error, Random& random) {
  const float most_m = error * distance(from, point);
  return point + Vec2{random.between(-most_m, most_m), random.between(-most_m, most_m)};
}

}  // namespace ironwake
