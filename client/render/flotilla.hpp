// How ships sit in the water from frame to frame: bob, heel, recoil, diving and sinking. It needs no OpenGL.
#pragma once

#include "client/render/models.hpp"

namespace ironwake::render {

/// One draw of a part of the models' mesh.
struct Piece {
  Range triangles;
  glm::mat4 to_world{1};
  float recoil_m = 0;
};

/// How a whole model is coloured.
struct Finish {
  glm::vec3 team_colour{1};
  float scorch = 0;  ///< From 0 fresh to 1 burnt out.
  float flash = 0;   ///< How far a hit has turned it white.
  float dived = 0;   ///< What is meant to be under water is drawn more plainly there.
};

/// A ship of this frame's Scene, posed.
struct Vessel {
  const SceneShip& ship;
  const ShipClass& kind;
  const ShipModel& model;
  glm::mat4 to_world{1};
  Finish finish;
  std::array<float, max_batteries> recoil{};  ///< From 0 at rest to 1 fully back.

  [[nodiscard]] glm::vec3 place(const glm::vec3& aboard) const { return to_world * glm::vec4(aboard, 1); }
  [[nodiscard]] glm::vec3 centre() const { return place((model.low + model.high) / 2.0F); }
  [[nodiscard]] float radius_m() const { return glm::distance(model.low, model.high) / 2; }
  [[nodiscard]] glm::mat4 turret_to_world(const Turret& turret) const;

  /// A corner of a box that holds it with room to spare. The bits of `corner` say high or low in x, y and z.
  [[nodiscard]] glm::vec3 box_corner(unsigned corner, float room_m) const;

  /// Adds what there is to draw of it.
  void add_pieces(const Frame& frame, bool detailed, std::vector<Piece>& pieces) const;
};

/// Places a model that points along `ahead`, with its top as near the sky as that allows.
glm::mat4 pointing(const glm::vec3& position, const glm::vec3& ahead);

class Flotilla {
 public:
  void update(const Frame& frame, const Models& models);

  /// These point into the Scene that was last given.
  [[nodiscard]] std::span<const Vessel> vessels() const { return vessels_; }
  [[nodiscard]] const Vessel* find(std::optional<ShipId> id) const;

 private:
  struct Memory {
    float heel_rad = 0;
    float flash = 0;
    std::array<float, max_batteries> recoil{};
  };

  Memory& memory(ShipId id);
  void note(const Frame& frame, const Effect& effect);

  std::vector<Memory> memories_;  ///< By ShipId.
  std::vector<Vessel> vessels_;
};

}  // namespace ironwake::render
