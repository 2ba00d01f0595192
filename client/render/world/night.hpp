// The night sky: a galaxy, stars that drift or stream past in warp, and the sea's picture faded over them.
#pragma once

#include "client/render/frame.hpp"

namespace ironwake::client::render {

inline bool sea_shows(const Sky& sky) { return sky.cover < 1 && sky.sea_scale > 0; }

class Night {
 public:
  Night();

  /// Fills picture(), at the size of `sea`, which is read only if sea_shows().
  void draw(const Frame& frame, const Target& sea);

  [[nodiscard]] const Target& picture() const { return picture_; }

 private:
  struct Star {
    glm::vec3 place;  ///< From 0 to 1 across, up and into a box that repeats.
    glm::vec3 colour;
    float magnitude = 0;  ///< From 0 for the faintest to 1.
  };

  struct Vertex {
    glm::vec2 clip;
    glm::vec3 shape;  ///< Radii ahead of the star and beside it, and the length of its tail.
    Bytes colour;
  };

  void add_streak(glm::vec2 tail, glm::vec2 head, float radius, const glm::vec3& colour);
  void add_star(const Frame& frame, const Star& star);
  void add_meteor(const Frame& frame);
  void fill(const Program& program, const glm::vec4& settings);

  Program galaxy_program_{"night"};
  Program tunnel_program_{"night", {"TUNNEL"}};
  Program sea_program_{"night", {"SEA"}};
  Program star_program_{"stars"};
  Geometry screen_{Field::float2};
  Geometry streaks_{Field::float2, Field::float3, Field::bytes};
  Texture galaxy_;
  Target picture_;
  std::vector<Star> stars_;
  std::vector<Vertex> vertices_;
  float aspect_ = 1;
  double travel_ = 0;  ///< How many of the stars' boxes the eye has gone through.
};

}  // namespace ironwake::client::render
