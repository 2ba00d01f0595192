#include "client/match/sky_fade.hpp"

#include <glm/common.hpp>

namespace ironwake::client {
namespace {

/// The sea stays for this long after a ship leaves, so that it is seen to go.
constexpr float farewell_s = 0.6F;
constexpr float fade_s = 0.5F;
constexpr float stretch_s = 0.7F;

/// The destination takes this long to grow, and is whole just before the ship is there.
constexpr float landing_s = 1.2F;
constexpr float smallest_map = 0.04F;

float eased(float share) { return glm::smoothstep(0.0F, 1.0F, share); }

}  // namespace

void SkyFade::advance(const WarpStatus* trip, double tick, bool at_chart, float elapsed_s) {
  bool away = false;
  bool at_speed = false;
  if (trip != nullptr) {
    const float gone_s = static_cast<float>(tick - trip->began) * tick_s;
    const float left_s = static_cast<float>(trip->ends - tick) * tick_s;
    landing_ = left_s <= landing_s;
    away = gone_s > farewell_s && !landing_;
    at_speed = away && left_s > landing_s + stretch_s / 2;
  }
  cover_ = approach(cover_, away || at_chart ? 1 : 0, elapsed_s / (landing_ ? landing_s : fade_s));
  stretch_ = approach(stretch_, at_speed ? 1 : 0, elapsed_s / stretch_s);
  if (at_chart || (trip == nullptr && cover_ == 0)) landing_ = false;
}

Sky SkyFade::sky() const {
  if (!landing_) return {eased(cover_), eased(stretch_), 1};
  return {square(eased(cover_)), eased(stretch_), mix(1, smallest_map, eased(cover_))};
}

}  // namespace ironwake::client
