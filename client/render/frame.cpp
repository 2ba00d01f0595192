#include "client/render/frame.hpp"

namespace ironwake::render {
namespace {

/// The least slope at which a ray falls to the sea. water.glsl uses the same.
constexpr float least_fall = 0.02F;

glm::vec4 row(const glm::mat4& matrix, int at) {
  return {matrix[0][at], matrix[1][at], matrix[2][at], matrix[3][at]};
}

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

}  // namespace ironwake::render
