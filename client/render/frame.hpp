// What every layer needs to draw one frame: the camera, the clock and the light, and arithmetic on colours.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "client/render/gl.hpp"
#include "client/render/renderer.hpp"

namespace ironwake::client::render {

/// The unit vector to the sun, which stands in the west-south-west.
inline constexpr glm::vec3 to_sun{-0.66F, 0.675F, 0.33F};
inline constexpr glm::vec3 skyward{0, 1, 0};
inline constexpr glm::vec3 wind_mps{3.4F, 0, -1.7F};

/// The open sea round the map that textures of the map also cover, so that shallows can fade out in it.
inline constexpr float margin_m = 128;

constexpr glm::vec3 rgb(std::uint32_t hex) {
  return {static_cast<float>(hex >> 16U) / 255, static_cast<float>((hex >> 8U) & 255U) / 255,
          static_cast<float>(hex & 255U) / 255};
}

inline float saturate(float value) { return std::clamp(value, 0.0F, 1.0F); }

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
inline float ramp(float from, float to, float value) {
  const float share = saturate((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

inline std::uint8_t to_byte(float share) { return static_cast<std::uint8_t>(saturate(share) * 255.99F); }
inline Bytes to_bytes(const glm::vec4& colour) {
  return {to_byte(colour.r), to_byte(colour.g), to_byte(colour.b), to_byte(colour.a)};
}

inline Vec2 on_chart(const glm::vec3& at) { return {at.x, at.z}; }

/// The point `share` of the way round the unit circle.
inline Vec2 around(float share) { return direction(Angle::from_radians(2 * pi * share)); }

/// A Viewpoint, and the picture that it fills.
struct Lens {
  Lens(const Viewpoint& viewpoint, glm::ivec2 picture_px);

  /// The way from the eye through a point of the picture, measured from its bottom left corner.
  [[nodiscard]] glm::vec3 ray(glm::vec2 at_px) const;

  /// Where that ray meets the sea. One that never does is bent down to meet it far off.
  [[nodiscard]] Vec2 sea_at(glm::vec2 at_px) const;

  /// Where in the picture a point in front of the eye falls.
  [[nodiscard]] glm::vec2 to_px(const glm::vec3& at) const;

  [[nodiscard]] float area_px() const { return static_cast<float>(size_px.x * size_px.y); }
  [[nodiscard]] float depth_m(const glm::vec3& at) const { return glm::dot(at - eye, ahead); }

  /// The width of a pixel at a point.
  [[nodiscard]] float pixel_m(const glm::vec3& at) const { return std::max(1.0F, depth_m(at)) / focal_px; }

  /// Whether any of a sphere may be in the picture.
  [[nodiscard]] bool sees(const glm::vec3& centre, float radius_m) const;

  glm::mat4 to_clip;
  glm::ivec2 size_px;
  glm::vec3 eye;
  glm::vec3 right;
  glm::vec3 up;
  glm::vec3 ahead;
  float focal_px;
  std::array<glm::vec4, 4> sides;  ///< The planes that bound the view, facing inwards.
};

struct Frame {
  const Scene& scene;
  const Rules& rules;
  const RenderOptions& options;
  Lens lens;
  float time_s = 0;     ///< Wraps now and then, so that it stays precise. Only for things that oscillate.
  float elapsed_s = 0;  ///< Since the last frame.
};

/// From 0 to 1 and back. It holds still for players who want less flashing.
inline float pulse(const Frame& frame, float per_s) {
  return frame.options.less_flashing ? 0.5F : 0.5F + 0.5F * std::sin(2 * pi * per_s * frame.time_s);
}

/// Gives every shader the frame's camera and clock. `extent_m` is the size of the map with its margin.
void publish(const FrameBlock& block, const Frame& frame, Vec2 extent_m);

}  // namespace ironwake::client::render
