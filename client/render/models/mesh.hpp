// Flat-faced models, put together from simple solids. In a model, x is ahead, y up and z to starboard.
#pragma once

#include "client/render/frame.hpp"

namespace ironwake::client::render {

struct Paint {
  glm::vec3 colour{1};
  float team = 0;  ///< How much the team's colour tints it.
  float glow = 0;  ///< How much it shines by itself.
};

namespace paint {
inline constexpr Paint team{rgb(0xffffff), 1};
inline constexpr Paint team_dark{rgb(0xd0d0d4), 1};
inline constexpr Paint team_lamp{rgb(0xffffff), 1, 1};
inline constexpr Paint white{rgb(0xf4f4f0)};
inline constexpr Paint pale{rgb(0xc9d0d6)};
inline constexpr Paint steel{rgb(0x8794a1)};
inline constexpr Paint slate{rgb(0x505c6b)};
inline constexpr Paint soot{rgb(0x232932)};
inline constexpr Paint glass{rgb(0x16304d)};
inline constexpr Paint teak{rgb(0xb58d5e)};
inline constexpr Paint timber{rgb(0x6b4a32)};
inline constexpr Paint rust{rgb(0x9a5230)};
inline constexpr Paint amber{rgb(0xffb52e)};
inline constexpr Paint lamp{rgb(0xfff1b8), 0, 1};
inline constexpr Paint plasma{rgb(0x9ff5ff), 0, 1};
}  // namespace paint

/// Port and starboard, as signs of z.
inline constexpr std::array both_sides{-1.0F, 1.0F};

/// A convex loop of points.
using Ring = std::vector<glm::vec3>;

/// A level ring.
Ring circle(const glm::vec3& centre, float radius, int sides);

/// A ring that faces along `axis`.
Ring hoop(const glm::vec3& centre, const glm::vec3& axis, float radius, int sides);

/// A stripe round a solid, up to a share of its height.
struct Band {
  float to = 1;
  Paint paint;
};

/// A deckhouse.
struct Block {
  float aft = 0;
  float fore = 0;
  float half_width = 0;
  float foot = 0;
  float top = 0;
  float lean = 0;  ///< How far its walls slope in.
  float nose = 0;  ///< How much is cut off its forward corners.
  float rake = 0;  ///< How far its roof lies aft of its floor.
  float z = 0;
};

struct MeshVertex {
  glm::vec3 position;
  glm::vec3 normal;
  Bytes colour;  ///< Alpha is the team's share.
  Bytes traits;  ///< Glow, and whether it recoils.
};

class Mesh {
 public:
  using Bands = std::initializer_list<Band>;

  /// A flat convex face, turned away from the point `inside`.
  void face(const Ring& corners, const glm::vec3& inside, const Paint& paint);

  /// A face that is seen from both sides.
  void sheet(const Ring& corners, const Paint& paint);

  /// Walls from one ring to another of as many points, closed at the second when `end` is given.
  void loft(const Ring& from, const Ring& to, Bands walls, std::optional<Paint> end = {});

  void block(const Block& block, Bands walls, const Paint& roof);
  void drum(const glm::vec3& foot, float radius, float top_radius, float height, Bands walls,
            const Paint& roof, int sides = 8);
  void dome(const glm::vec3& foot, float radius, const Paint& paint);
  void rod(const glm::vec3& from, const glm::vec3& to, float radius, const Paint& paint, int sides = 4);

  /// A painted mark, such as a stripe on a deck: a level rectangle that faces up.
  void patch(const glm::vec3& centre, float half_length, float half_width, const Paint& paint);

  /// The height of the highest face over a point, or 0. Unlike the rest, it works in scaled metres.
  [[nodiscard]] float height_at(float x, float z) const;

  std::vector<MeshVertex> vertices;
  std::vector<std::uint32_t> indices;
  glm::vec3 scale{1};    ///< Applied to whatever is added next,
  Vec2 ahead{1, 0};      ///< which is then turned to face this way on the chart,
  glm::vec3 offset{0};   ///< and moved by this.
  bool recoils = false;  ///< Whether what is added next is a gun's barrel.

 private:
  void add_face(const Ring& corners, std::span<const float> shades, const glm::vec3& inside,
                const Paint& paint);
};

}  // namespace ironwake::client::render
