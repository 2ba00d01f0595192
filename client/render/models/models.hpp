// The models of a match: each class's shape with its weapons mounted, and the things that those launch.
#pragma once

#include "client/render/models/shapes.hpp"

namespace ironwake::client::render {

struct Turret {
  std::size_t battery = 0;
  std::size_t mount = 0;
  glm::vec3 pivot{0};
  glm::vec3 muzzle{0};  ///< From the pivot, with the gun pointing ahead.
  Range triangles;
};

struct ShipModel {
  Range body;
  Range detailed_body;
  std::vector<Turret> turrets;
  std::vector<glm::vec3> funnels;
  std::array<glm::vec3, 3> fires{};  ///< Where fires break out.
  std::optional<glm::vec3> radar;
  Range aerial;
  glm::vec3 emitter{0};  ///< Where its beam, and its point defence, fire from.
  float deck_m = 0;      ///< The height of its deck near the stern.
  glm::vec3 low{0};      ///< The corners of a box that holds it, wherever its turrets point.
  glm::vec3 high{0};
};

/// All share one mesh. It needs no OpenGL.
struct Models {
  Mesh mesh;
  std::vector<ShipModel> ships;  ///< By ClassId.
  Range torpedo;
  Range missile;
  Range depth_charge;
  Range mine;
  Range decoy;

  Range add(const Mesh& part);

  const ShipModel& operator[](ClassId id) const { return ships[index(id)]; }
};

/// A class whose model file cannot be read from `folder` gets a destroyer's shape, and a warning in the log.
Models build_models(const Rules& rules, const std::filesystem::path& folder);

}  // namespace ironwake::client::render
