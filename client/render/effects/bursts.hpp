// Pixel explosions: a destroyed ship bursts into the pixels of its own picture.
#pragma once

#include "client/render/models/ships.hpp"
#include "shared/core/random.hpp"

namespace ironwake::client::render {

/// A ship as the game's camera sees it, and the part of the picture that it fills.
struct ShipSprite {
  Image image;
  glm::ivec2 corner_px{0};  ///< Its bottom left.
  int texel_px = 1;
  glm::vec3 centre{0};  ///< Of the ship.
};

/// Renders a ship offscreen, unburnt. The caller must bind its own target afterwards.
ShipSprite take_sprite(const Frame& frame, Ships& ships, const Vessel& vessel);

class Bursts {
 public:
  /// Makes a shard of each pixel that the ship covers, exactly where the lens shows that pixel.
  void add(const Lens& lens, const ShipSprite& sprite, Random& random);
  void forget() { shards_.clear(); }
  void advance(float elapsed_s);
  [[nodiscard]] bool empty() const { return shards_.empty(); }
  void draw();

 private:
  struct Shard {
    glm::vec3 position;
    glm::vec3 velocity;
    glm::vec4 colour;
    float size_m;
    float life_s;
    float left_s;
  };

  struct Vertex {
    glm::vec4 place;  ///< The position, then the size.
    Bytes colour;
  };

  Program program_{"shards"};
  Geometry geometry_{Field::float4, Field::bytes};
  std::vector<Shard> shards_;
  std::vector<Vertex> vertices_;
};

}  // namespace ironwake::client::render
