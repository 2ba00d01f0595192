#include "client/scene/dangers.hpp"

namespace ironwake {

std::vector<IncomingTorpedo> incoming_torpedoes(const Battle& battle) {
  constexpr float warning_s = 6;
  const auto playback_lag_s =
      static_cast<float>((battle.latest.view.tick - battle.timeline.tick()) / ticks_per_second);
  std::vector<IncomingTorpedo> found;
  for (const Shot& shot : battle.latest.view.shots) {
    if (shot.fate != Fate::live || battle.rules()[shot.weapon].kind != WeaponKind::torpedo) continue;
    if (!battle.is_enemy(shot.team)) continue;
    const float ahead_s = std::min(warning_s, seconds(shot.ends - battle.latest.view.tick));
    for (const std::size_t slot : slots_in(battle.afloat())) {
      const Contact& ship = battle.own(slot);
      const Vec2 from = shot.motion.position;
      const Vec2 closing = velocity(shot.motion) - velocity(ship.motion);
      const Vec2 nearest = nearest_point({from, from + closing * ahead_s}, ship.position());
      // It homes a little, so a near miss counts.
      const float near_m =
          (battle.rules()[ship.ship_class].length_m + battle.rules()[shot.weapon].radius_m) / 2;
      if (dot(closing, ship.position() - from) > 0 && within(nearest, ship.position(), near_m)) {
        found.push_back({from - velocity(shot.motion) * playback_lag_s, slot});
        break;
      }
    }
  }
  return found;
}

bool base_under_fire(const Battle& battle) {
  constexpr Tick alarm_ticks = ticks(5);
  return battle.base_hit && battle.latest.view.tick - *battle.base_hit < alarm_ticks;
}

float sting(const Battle& battle, std::size_t slot) {
  constexpr float fade_s = 1.6F;
  const Tick hit = battle.latest.fleet[slot].last_hit;
  if (hit == 0 || !battle.afloat().has(slot)) return 0;
  return std::clamp(1 - seconds(battle.latest.view.tick - hit) / fade_s, 0.0F, 1.0F);
}

}  // namespace ironwake
