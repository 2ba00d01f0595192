#include "client/render/frame.hpp"

namespace ironwake::client::render {
namespace {

/// The least slope at which a ray falls to the sea. water.glsl uses the same.
constexpr float least_fall = 0.02F;

glm::vec4 row(const glm::mat4& matrix, int at) {
  return {matrix[0][at], matrix[1][at], matrix[2][at], matrix[3][at]};
}

/// The `Frame` block of common.glsl.
struct FrameUniforms {
  glm::mat4 to_clip;
  glm::vec3 eye;
  float time_s;
  glm::vec3 to_sun;
  float flash;
  glm::vec3 ahead;
  float focal_px;
  glm::vec2 per_extent_m;
  glm::vec2 chart_origin;
  float haze_from_m;
  float haze_per_m;
  glm::vec2 padding;
};

}  // namespace

Lens::Lens(const Viewpoint& viewpoint, glm::ivec2 picture_px)
    : to_clip(viewpoint.projection * viewpoint.view),
      size_px(picture_px),
      eye(viewpoint.eye),
      right(row(viewpoint.view, 0)),
      up(row(viewpoint.view, 1)),
      ahead(-row(viewpoint.view, 2)),
      focal_px(viewpoint.projection[1][1] * static_cast<float>(picture_px.y) / 2),
      sides{row(to_clip, 3) + row(to_clip, 0), row(to_clip, 3) - row(to_clip, 0),
            row(to_clip, 3) + row(to_clip, 1), row(to_clip, 3) - row(to_clip, 1)} {
  for (glm::vec4& side : sides) side /= glm::length(glm::vec3(side));
}

glm::vec3 Lens::ray(glm::vec2 at_px) const {
  const glm::vec2 clip = 2.0F * at_px / glm::vec2(size_px) - 1.0F;
  return ahead + right * (clip.x / glm::dot(glm::vec3(row(to_clip, 0)), right)) +
         up * (clip.y / glm::dot(glm::vec3(row(to_clip, 1)), up));
}

Vec2 Lens::sea_at(glm::vec2 at_px) const {
  const glm::vec3 way = ray(at_px);
  return on_chart(eye + way * (eye.y / std::max(least_fall, -way.y)));
}

glm::vec2 Lens::to_px(const glm::vec3& at) const {
  const glm::vec4 clip = to_clip * glm::vec4(at, 1);
  return (glm::vec2(clip) / std::max(clip.w, 1.0F) + 1.0F) * glm::vec2(size_px) / 2.0F;
}

bool Lens::sees(const glm::vec3& centre, float radius_m) const {
  return std::ranges::all_of(
      sides, [&](const glm::vec4& side) { return glm::dot(side, glm::vec4(centre, 1)) > -radius_m; });
}

void publish(const FrameBlock& block, const Frame& frame, Vec2 extent_m) {
  const Lens& lens = frame.lens;
  const glm::vec2 per_extent_m = 1.0F / glm::vec2(extent_m.x, extent_m.y);
  // Haze begins at the middle of the picture, so that it gives depth at any zoom and never dulls the action.
  const float focus_m = lens.depth_m(in_world(frame.scene.viewpoint.focus));
  const FrameUniforms uniforms{.to_clip = lens.to_clip,
                               .eye = lens.eye,
                               .time_s = frame.time_s,
                               .to_sun = to_sun,
                               .flash = frame.options.less_flashing ? 0.3F : 1,
                               .ahead = lens.ahead,
                               .focal_px = lens.focal_px,
                               .per_extent_m = per_extent_m,
                               .chart_origin = margin_m * per_extent_m,
                               .haze_from_m = focus_m,
                               .haze_per_m = 1 / (3 * std::max(0.0F, focus_m) + 2000)};
  block.set(std::as_bytes(std::span(&uniforms, 1)));
}

}  // namespace ironwake::client::render
