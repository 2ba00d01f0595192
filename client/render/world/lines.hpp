// Smooth lines on the water, of a constant width on the screen.
#pragma once

#include "client/render/frame.hpp"

namespace ironwake::client::render {

class Lines {
 public:
  /// Draws the Scene's lines, and the edge of the map.
  void draw(const Frame& frame, const Map& map);

 private:
  struct Vertex {
    glm::vec4 clip;
    glm::vec4 place;  ///< Pixels across the line, its half width, dashes along it, and whether it has any.
    Bytes colour;
  };

  void add(const Frame& frame, const WaterLine& line);

  Program program_{"lines"};
  Geometry geometry_{Field::float4, Field::float4, Field::bytes};
  std::vector<Vertex> vertices_;
};

}  // namespace ironwake::client::render
