// Draws ships, ordnance and towns. What lies below the waterline is seen through the water.
#pragma once

#include "client/render/models/ship_poses.hpp"

namespace ironwake::client::render {

class Ships {
 public:
  void build(const Models& models);

  /// Picks what is in this frame's picture.
  void gather(const Frame& frame, const Models& models, std::span<const Vessel> vessels,
              std::span<const Prop> scenery);

  /// Whether there are torpedoes or dived submarines.
  [[nodiscard]] bool any_submerged() const { return !submerged_.empty(); }

  /// These draw into `picture`, which is bound and has a depth buffer.
  void draw_submerged(const Frame& frame, const Target& picture) { draw(frame, submerged_, picture); }
  void draw_surfaced(const Frame& frame, const Target& picture) { draw(frame, surfaced_, picture); }

  /// Draws one ship into whatever is bound, through `to_clip` instead of the frame's camera.
  void draw_alone(const Frame& frame, const Vessel& vessel, const glm::mat4& to_clip);

 private:
  struct Batch {
    std::vector<Prop> plain;
    std::vector<Prop> smoothed;

    [[nodiscard]] bool empty() const { return plain.empty() && smoothed.empty(); }
  };

  [[nodiscard]] Prop prop(const Frame& frame, const Vessel& vessel) const;
  void start(const glm::mat4& to_clip);
  void draw_pieces(std::span<const Piece> pieces, const Finish& finish);
  void gather_ordnance(const Frame& frame, const Models& models);
  void draw(const Frame& frame, const Batch& batch, const Target& picture);
  void draw_boxes(const Frame& frame, std::span<const Prop> solids, float margin_px);
  void draw_smooth(const Frame& frame, std::span<const Prop> solids, const Target& picture);

  Program program_{"ships"};
  Geometry geometry_{Field::float3, Field::float3, Field::bytes, Field::bytes};
  Program wipe_program_{"resolve", {"WIPE"}};
  Program resolve_program_{"resolve"};
  Geometry box_geometry_{Field::float3};
  Target fine_;           ///< Twice the size of the picture. Only the parts round ships are ever touched.
  bool crowded_ = false;  ///< Whether too many ships are in the picture to draw them well.
  Batch submerged_;
  Batch surfaced_;
  std::vector<glm::vec3> box_corners_;
};

}  // namespace ironwake::client::render
