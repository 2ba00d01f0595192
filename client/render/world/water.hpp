// The sea: waves, glints, shallows over the seabed, surf and beaches. It lies behind everything else.
#pragma once

#include "client/render/world/fog_texture.hpp"
#include "client/render/world/terrain.hpp"

namespace ironwake::client::render {

class Water {
 public:
  Water();

  /// Also leaves the wave pattern on its unit, for the layers that use it as noise.
  void draw(const Frame& frame, const Terrain& terrain, const SightMap& sight);

 private:
  struct Vertex {
    glm::vec2 clip;
    glm::vec4 ray;  ///< Then how well the tile is seen, when it all is alike.
  };

  /// Whether a tile is near a shore, and whether the edge of the fog crosses it, as bits.
  static constexpr std::size_t kinds = 4;

  void add_row(const Frame& frame, const Terrain& terrain, const SightMap& sight, int bottom_px);
  void flush();
  [[nodiscard]] std::size_t copy_for(float tile_m, float pixel_m) const;

  std::array<Program, kinds> programs_{Program("water"), Program("water", {"COASTAL"}),
                                       Program("water", {"FOG_EDGE"}),
                                       Program("water", {"COASTAL", "FOG_EDGE"})};
  Geometry geometry_{Field::float2, Field::float4};
  std::vector<Texture> patterns_;        ///< The waves, each copy half the size of the last.
  std::vector<Texture> rough_patterns_;  ///< The same, not interpolated.
  std::array<std::vector<Vertex>, kinds> tiles_;
};

}  // namespace ironwake::client::render
