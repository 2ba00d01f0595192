#include "client/render/layer_schedule.hpp"

namespace ironwake::client::render {
namespace {

/// A glide never quite ends, so a camera that has moved less than this counts as still.
constexpr float still_px = 0.05F;

/// Waves and surf travel at about this speed, and look smooth in steps of this size.
constexpr float waves_mps = 2.3F;
constexpr float wave_step_px = 0.25F;

/// The soft edge of the fog, which lies on the water and the islands, needs this rate at any zoom.
constexpr float fog_hz = 12;

bool has_moved(const Lens& before, const Lens& now) {
  if (before.size_px != now.size_px) return true;
  const glm::vec2 far_px(now.size_px);
  return std::ranges::any_of(std::array{glm::vec2(0), glm::vec2(far_px.x, 0), far_px}, [&](glm::vec2 corner) {
    const glm::vec3 place = in_world(before.sea_at(corner));
    return glm::distance(before.to_px(place), now.to_px(place)) > still_px;
  });
}

float period_s(const Frame& frame, std::size_t layer) {
  if (const int chosen_hz = frame.options.layer_hz[layer]; chosen_hz > 0)
    return 1 / static_cast<float>(chosen_hz);
  if (layer == index(WorldLayer::islands)) return 1 / fog_hz;
  if (layer != index(WorldLayer::water)) return 0;
  const float pixel_m = frame.lens.pixel_m(in_world(frame.scene.viewpoint.focus));
  return std::min(1 / fog_hz, wave_step_px * pixel_m / waves_mps);
}

}  // namespace

PerLayer<LayerUpdate> LayerSchedule::plan(const Frame& frame, LayerSet occupied, bool fog_changed) {
  // While time stands still nothing would fall due, so whatever has changed shows at once.
  const bool together = !anchor_ || has_moved(*anchor_, frame.lens) || frame.elapsed_s <= 0;
  if (together) anchor_ = frame.lens;
  islands_stale_ = islands_stale_ || fog_changed;

  PerLayer<LayerUpdate> turns{};
  for (std::size_t layer = 0; layer < layer_count; ++layer) {
    const float every_s = period_s(frame, layer);
    const bool changed = layer != index(WorldLayer::islands) || islands_stale_;
    wait_s_[layer] -= frame.elapsed_s;
    if (!occupied[layer]) {
      turns[layer] = LayerUpdate::skip;
    } else if (together || (changed && every_s <= frame.elapsed_s)) {
      turns[layer] = LayerUpdate::direct;
    } else if (kept_[layer] && (!changed || wait_s_[layer] > 0)) {
      turns[layer] = LayerUpdate::reuse;
    } else {
      turns[layer] = LayerUpdate::refresh;
      wait_s_[layer] = every_s + (kept_[layer] ? std::max(wait_s_[layer], -frame.elapsed_s) : 0);
    }
    kept_[layer] = turns[layer] >= LayerUpdate::refresh;
  }
  islands_stale_ = islands_stale_ && turns[index(WorldLayer::islands)] == LayerUpdate::reuse;
  return turns;
}

}  // namespace ironwake::client::render
