// The fog of war: how well each part of the map is seen, as a texture that the sea and the land are lit by.
#pragma once

#include "client/render/frame.hpp"

namespace ironwake::client::render {

/// From 0 in the fog to 255 in plain sight, over the map and its margin. It needs no OpenGL.
class SightMap {
 public:
  static constexpr float texel_m = 16;

  explicit SightMap(const Map& map);

  /// Eases towards what the Scene's lookouts see. Returns whether anything changed.
  bool update(const Frame& frame);

  /// Whether the last update changed the light on any land that may be in the picture.
  [[nodiscard]] bool relit_land() const { return relit_land_; }

  /// From 0 to 1.
  [[nodiscard]] float seen_at(Vec2 at) const;

  /// The one value that holds all round a point, if there is one.
  [[nodiscard]] std::optional<std::uint8_t> alike_within(Vec2 centre, float radius_m) const;

  [[nodiscard]] const Grid<std::uint8_t>& texels() const { return shown_; }

 private:
  void look_from(const Lookout& lookout);
  [[nodiscard]] bool differs_on_land(const Lens& lens) const;

  const Map& map_;
  Grid<std::uint8_t> unfogged_;  ///< With no fog, only the sea beyond the map is dim.
  Grid<std::uint8_t> seen_;
  Grid<std::uint8_t> shown_;
  bool fresh_ = true;
  bool relit_land_ = false;
};

class FogTexture {
 public:
  explicit FogTexture(const Map& map);

  /// Leaves the texture on its unit.
  void update(const Frame& frame);

  [[nodiscard]] const SightMap& map() const { return map_; }

 private:
  SightMap map_;
  Texture texture_;
};

}  // namespace ironwake::client::render
