// Draws ships and ordnance. What lies below the waterline is seen through the water.
#pragma once

#include "client/render/flotilla.hpp"

namespace ironwake::render {

class Ships {
 public:
  void build(const Models& models);

  /// Draws into `picture`, which is bound and has a depth buffer.
  void draw(const Frame& frame, const Models& models, std::span<const Vessel> vessels, const Target& picture);

  /// Draws one ship into whatever is bound, through `to_clip` instead of the frame's camera.
  void draw_alone(const Frame& frame, const Vessel& vessel, const glm::mat4& to_clip);

 private:
  void draw_pieces(const Finish& finish);
  void draw_ordnance(const Frame& frame, const Models& models);

  Program program_{"ships"};
  Geometry geometry_{Field::float3, Field::float3, Field::bytes, Field::bytes};
  std::vector<Piece> pieces_;
};

}  // namespace ironwake::render
