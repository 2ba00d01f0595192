#include "client/match/dangers.hpp"

namespace ironwake::client {

std::vector<IncomingTorpedo> incoming_torpedoes(const ClientMatch& match) {
  constexpr float warning_s = 6;
  const auto playback_lag_s =
      static_cast<float>((match.latest.view.tick - match.snapshots.tick()) / ticks_per_second);
  std::vector<IncomingTorpedo> found;
  for (const Shot& shot : match.latest.view.shots) {
    if (shot.fate != Fate::live || match.rules()[shot.weapon].traits().flight != Flight::running) continue;
    if (!match.is_enemy(shot.team)) continue;
    const float ahead_s = std::min(warning_s, seconds(shot.ends - match.latest.view.tick));
    for (const std::size_t slot : slots_in(match.afloat())) {
      const Contact& ship = match.own(slot);
      const Vec2 from = shot.motion.position;
      const Vec2 closing = velocity(shot.motion) - velocity(ship.motion);
      const Vec2 nearest = nearest_point({from, from + closing * ahead_s}, ship.position());
      // It homes a little, so a near miss counts.
      const float near_m =
          (match.rules()[ship.ship_class].length_m + match.rules()[shot.weapon].radius_m) / 2;
      if (dot(closing, ship.position() - from) > 0 && within(nearest, ship.position(), near_m)) {
        found.push_back({from - velocity(shot.motion) * playback_lag_s, slot});
        break;
      }
    }
  }
  return found;
}

bool base_under_fire(const ClientMatch& match) {
  constexpr Tick alarm_ticks = ticks(5);
  return match.base_hit && match.latest.view.tick - *match.base_hit < alarm_ticks;
}

float sting(const ClientMatch& match, std::size_t slot) {
  constexpr float fade_s = 1.6F;
  const Tick hit = match.latest.fleet[slot].last_hit;
  if (hit == 0 || !match.afloat().has(slot)) return 0;
  return std::clamp(1 - seconds(match.latest.view.tick - hit) / fade_s, 0.0F, 1.0F);
}

}  // namespace ironwake::client
