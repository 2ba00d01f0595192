// The islands: faceted hills and cliffs, and the trees and boulders on them, in chunks that are culled.
#pragma once

#include "client/render/world/terrain.hpp"

namespace ironwake::client::render {

class Land {
 public:
  void build(const Terrain& terrain);
  void draw(const Frame& frame) const;

 private:
  struct Chunk {
    glm::vec3 centre{0};
    std::array<Range, 3> ground;  ///< From fine to coarse.
    std::array<Range, 2> plants;  ///< Likewise.
  };

  void build_ground(const Terrain& terrain);
  void build_plants(const Terrain& terrain);

  Program ground_program_{"ground"};
  Program plant_program_{"plants"};
  Geometry ground_{Field::float3, Field::bytes};
  Geometry plants_{Field::float3, Field::bytes};
  Grid<Chunk> chunks_;
};

}  // namespace ironwake::client::render
