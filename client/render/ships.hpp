// Draws ships, ordnance and towns. What lies below the waterline is seen through the water.
#pragma once

#include "client/render/flotilla.hpp"

namespace ironwake::render {

class Ships {
 public:
  void build(const Models& models);

  /// Draws into `picture`, which is bound and has a depth buffer.
  void draw(const Frame& frame, const Models& models, std::span<const Vessel> vessels,
            std::span<const Prop> scenery, const Target& picture);

  /// Draws one ship into whatever is bound, through `to_clip` instead of the frame's camera.
  void draw_alone(const Frame& frame, const Vessel& vessel, const glm::mat4& to_clip);

 private:
  [[nodiscard]] Prop prop(const Frame& frame, const Vessel& vessel) const;
  void start(const glm::mat4& to_clip);
  void draw_pieces(std::span<const Piece> pieces, const Finish& finish);
  void draw_ordnance(const Frame& frame, const Models& models);
  void draw_boxes(const Frame& frame, float margin_px);
  void draw_smooth(const Frame& frame, const Target& picture);

  Program program_{"ships"};
  Geometry geometry_{Field::float3, Field::float3, Field::bytes, Field::bytes};
  Program wipe_program_{"resolve", {"WIPE"}};
  Program resolve_program_{"resolve"};
  Geometry box_geometry_{Field::float3};
  Target fine_;           ///< Twice the size of the picture. Only the parts round ships are ever touched.
  bool crowded_ = false;  ///< Whether too many ships are in the picture to draw them well.
  std::vector<Prop> smoothed_;
  std::vector<glm::vec3> box_corners_;
};

}  // namespace ironwake::render
