// The sea: waves, glints, shallows over the seabed, surf and beaches. It lies behind everything else.
#pragma once

#include "client/render/relief.hpp"

namespace ironwake::render {

/// A tile of choppy water, which other layers also use as noise. common.glsl describes the channels.
Image wave_pattern();

class Water {
 public:
  void draw(const Frame& frame, const Relief& relief, const Sea& sea);

 private:
  struct Vertex {
    glm::vec2 clip;
    glm::vec3 ray;
  };

  Program open_{"water"};
  Program coastal_{"water", "COASTAL"};
  Geometry geometry_{Field::float2, Field::float3};
  std::vector<Vertex> open_tiles_;
  std::vector<Vertex> coastal_tiles_;
};

}  // namespace ironwake::render
