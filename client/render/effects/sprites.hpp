// Pictures from the atlas, placed in the world for one frame: lying on the water, or turned to the camera.
#pragma once

#include "client/render/effects/sprite_atlas.hpp"

namespace ironwake::client::render {

/// Colours for sprites are multiplied by their alpha: a tint covers what is behind it, and a light adds to
/// it.
inline glm::vec4 tint(const glm::vec3& colour, float opacity) { return {colour * opacity, opacity}; }
inline glm::vec4 light(const glm::vec3& colour, float strength) { return {colour * strength, 0}; }

/// The corners of a picture, anticlockwise from its bottom left.
using Corners = std::array<glm::vec3, 4>;

/// A frame of an animation, `size_m` square, that turns about its pivot at `base` to face the camera.
Corners billboard(const Lens& lens, Animation animation, const glm::vec3& base, float size_m);

class Sprites {
 public:
  /// Empties the lists. The lens must last until they are drawn.
  void start(const Lens& lens);

  void lay(Slot slot, Vec2 centre, float radius_m, float turn, const glm::vec4& colour);
  void face(Slot slot, const glm::vec3& centre, float radius_m, float turn, const glm::vec4& colour);
  void stand(Animation animation, float age, const glm::vec3& base, float size_m, const glm::vec4& colour);

  /// A round picture across `axis`, tipped towards the eye far enough never to be seen edge on.
  void hoop(Slot slot, const glm::vec3& centre, const glm::vec3& axis, float radius_m,
            const glm::vec4& colour);

  /// A glow that is brightest between two points, and fades out beyond them.
  void flare(const glm::vec3& from, const glm::vec3& to, float radius_m, const glm::vec4& colour);

  /// The picture's right edge is at `head`. It is never drawn too thin to see.
  void stretch(Slot slot, const glm::vec3& tail, const glm::vec3& head, float radius_m,
               const glm::vec4& colour);

  /// A stretch of the middle of a glow, so that several join up into one line.
  void link(const glm::vec3& from, const glm::vec3& to, float radius_m, const glm::vec4& colour);

  [[nodiscard]] bool any_airborne() const { return !airborne_.empty(); }

  void draw_laid();
  void draw_airborne();

 private:
  struct Vertex {
    glm::vec3 position;
    glm::vec2 source;
    Bytes colour;
  };
  using Quad = std::array<Vertex, 4>;

  static Quad quad(const Corners& corners, const glm::vec4& source, const glm::vec4& colour);
  [[nodiscard]] glm::vec4 source(Slot slot, const glm::vec3& at, float size_m) const;
  [[nodiscard]] Corners ribbon(const glm::vec3& from, const glm::vec3& to, float radius_m) const;
  void add_airborne(Corners corners, const glm::vec4& source, const glm::vec4& colour,
                    const glm::vec3& anchor, float forward_m);

  Program program_{"sprites"};
  Geometry geometry_{Field::float3, Field::float2, Field::bytes};
  Texture atlas_{paint_atlas(), Sampling::clamped};
  const Lens* lens_ = nullptr;
  std::vector<Quad> airborne_;
  std::vector<std::pair<float, std::size_t>> order_;  ///< How near each of those is, and its index.
  std::vector<Vertex> laid_;
  std::vector<Vertex> sorted_;
};

}  // namespace ironwake::client::render
