#include "shared/rules/motion.hpp"

namespace ironwake {
namespace {

constexpr float astern_share = 0.45F;
constexpr float braking_share = 1.5F;

/// Thrusters give this share of the full turn to a ship that is not under way.
constexpr float thruster_share = 0.8F;
constexpr float sliding_share = 0.3F;
constexpr float rudder_swing_s = 0.6F;

/// How many points along the keel feel for the shore.
constexpr int keel_points = 7;

Vec2 keel_point(Segment line, int point) {
  return mix(line.from, line.to, static_cast<float>(point) / (keel_points - 1));
}

void displace(Motion& motion, Vec2 at, Vec2 push, const ShipClass& ship) {
  // A push off centre swings the ship, unless it is turning the other way: then it levers itself clear.
  const float off_centre_m = cross(at - motion.position, unit(push));
  const float lever_m =
      off_centre_m * motion.turn_rps < -ship.length_m * ship.turn_rps / 16 ? 0 : off_centre_m;
  const float inertia_m2 = square(ship.length_m) / 8;
  const float sliding = inertia_m2 / (inertia_m2 + square(lever_m));
  const float against = dot(unit(push), direction(motion.heading)) * (motion.speed_mps < 0 ? 1.0F : -1.0F);
  motion.position += push * sliding;
  motion.heading += Angle::from_radians(length(push) * sliding * lever_m / inertia_m2);
  // A knock takes off speed, but leaves enough for the ship to slide clear.
  const float kept_mps =
      std::copysign(std::min(std::abs(motion.speed_mps), ship.speed_mps * sliding_share), motion.speed_mps);
  if (against > 0) motion.speed_mps = mix(motion.speed_mps, kept_mps, 0.2F * square(against));
}

/// Slides a ship off the shore. Where that fails, it stays as it was `before`.
void keep_afloat(Motion& motion, const Motion& before, const ShipClass& ship, const Map& map) {
  if (map.has_room(motion.position, ship.length_m / 2 + cell_m)) return;
  constexpr float most_push_m = 2.5F;
  // The margin exceeds the corner of a cell, which the smooth shore line cuts off.
  const float margin_m = std::max(ship.beam_m / 2, cell_m * 0.6F);
  Segment line = keel(motion, ship);
  for (int point = 0; point < keel_points; ++point) {
    const Vec2 at = keel_point(line, point);
    const float depth_m = map.has_room(at, margin_m) ? 0 : margin_m - map.clearance_m(at);
    if (depth_m <= 0) continue;
    // A ship's side is smooth, so only its ends can catch on a rock.
    const Vec2 abeam = starboard(direction(motion.heading));
    const bool is_end = point == 0 || point == keel_points - 1;
    const Vec2 away = is_end ? map.seaward(at) : abeam * dot(map.seaward(at), abeam);
    displace(motion, at, away * std::min(depth_m, most_push_m), ship);
    line = keel(motion, ship);
  }
  if (aground(motion, ship, map)) motion = {before.position, before.heading};
}

}  // namespace

void sail(Motion& motion, Controls controls, const ShipClass& ship, Layer layer, const Map& map) {
  const Motion before = motion;
  const float top_mps = top_speed_mps(ship, layer);
  const float wanted_mps = controls.throttle * top_mps * (controls.throttle < 0 ? astern_share : 1);
  const float effort = wanted_mps * motion.speed_mps < 0 ? braking_share : 1;
  motion.speed_mps = approach(motion.speed_mps, wanted_mps, ship.acceleration_mps2 * effort * tick_s);

  const float bite = mix(thruster_share, 1, std::min(1.0F, 2 * std::abs(motion.speed_mps) / top_mps));
  motion.turn_rps = approach(motion.turn_rps, controls.rudder * ship.turn_rps * bite,
                             ship.turn_rps / rudder_swing_s * tick_s);
  if (motion.speed_mps == 0 && motion.turn_rps == 0) return;

  motion.heading += Angle::from_radians(motion.turn_rps * tick_s);
  motion.position += velocity(motion) * tick_s;
  keep_afloat(motion, before, ship, map);
}

void shove(Motion& motion, Vec2 at, Vec2 push, const ShipClass& ship, const Map& map) {
  const Motion before = motion;
  displace(motion, at, push, ship);
  keep_afloat(motion, before, ship, map);
}

bool aground(const Motion& motion, const ShipClass& ship, const Map& map) {
  if (map.has_room(motion.position, ship.length_m / 2)) return false;
  const Segment line = keel(motion, ship);
  for (int point = 0; point < keel_points; ++point) {
    if (map.is_land(keel_point(line, point))) return true;
  }
  return false;
}

}  // namespace ironwake
