// How ships sit in the water: bob, heel, recoil, diving, sinking and warp. It needs no OpenGL.
#pragma once

#include "client/render/models/models.hpp"

namespace ironwake::client::render {

/// One draw of a part of the models' mesh.
struct Piece {
  Range triangles;
  glm::mat4 to_world{1};
  float recoil_m = 0;
};

/// How a whole model is coloured.
struct Finish {
  glm::vec3 team_colour{1};
  float scorch = 0;   ///< From 0 fresh to 1 burnt out.
  float flash = 0;    ///< How far a hit has turned it white.
  float dived = 0;    ///< What is meant to be under water is drawn more plainly there.
  float seen = 1;     ///< From 0 in the fog of war.
  float distant = 0;  ///< How far it takes its team's colour all over, so that a few pixels show whose it is.
};

/// Something solid, placed and coloured for this frame.
struct Figure {
  glm::mat4 to_world{1};
  glm::vec3 low{0};  ///< The corners of a box that holds it, before it is placed.
  glm::vec3 high{0};
  Finish finish;

  [[nodiscard]] glm::vec3 place(const glm::vec3& aboard) const { return to_world * glm::vec4(aboard, 1); }
  [[nodiscard]] glm::vec3 centre() const { return place((low + high) / 2.0F); }
  [[nodiscard]] float radius_m() const { return glm::distance(place(low), place(high)) / 2; }

  /// A corner of its box, with room to spare. The bits of `corner` say high or low in x, y and z.
  [[nodiscard]] glm::vec3 box_corner(unsigned corner, float room_m) const;
};

/// A figure, and what there is to draw of it.
struct Prop : Figure {
  std::vector<Piece> pieces;
};

/// A ship of this frame's Scene, posed. Those that are wholly in warp have none.
struct Vessel : Figure {
  const SceneShip& ship;
  const ShipClass& kind;
  const ShipModel& model;
  std::array<float, max_batteries> recoil{};  ///< From 0 at rest to 1 fully back.
  glm::vec3 gate{0};  ///< The point in the air that it leaves the sea by, or arrives from.
  bool inbound = false;

  [[nodiscard]] glm::mat4 turret_to_world(const Turret& turret) const;
  [[nodiscard]] Prop prop(const Frame& frame, bool detailed) const;
};

/// Turns a model clockwise on the chart.
glm::mat4 turned(const glm::mat4& placed, float angle_rad);

/// Places a model that points along `ahead`, with its top as near the sky as that allows.
glm::mat4 pointing(const glm::vec3& position, const glm::vec3& ahead);

class ShipPoses {
 public:
  void update(const Frame& frame, const Models& models);

  /// These point into the Scene that was last given.
  [[nodiscard]] std::span<const Vessel> vessels() const { return vessels_; }
  [[nodiscard]] const Vessel* find(std::optional<UnitId> id) const;

 private:
  struct Memory {
    float heel_rad = 0;
    float warp = 0;
    bool inbound = false;  ///< Whether its warp last fell.
    float flash = 0;
    std::array<float, max_batteries> recoil{};
  };

  Memory& memory(UnitId id);
  void note(const Frame& frame, const Effect& effect);

  std::vector<Memory> memories_;  ///< By UnitId.
  std::vector<Vessel> vessels_;
};

}  // namespace ironwake::client::render
