// The models of settlements, whole and in ruins, and the parts of them that move. It needs no OpenGL.
#pragma once

#include "client/render/models/models.hpp"
#include "client/render/world/terrain.hpp"

namespace ironwake::client::render {

/// It is built in place: its coordinates are the world's.
struct TownModel {
  Range whole;
  Range ruined;
  glm::vec3 low{0};  ///< The corners of a box that holds it, with its flag and sails.
  glm::vec3 high{0};
  glm::vec3 lantern{0};
  glm::vec3 masthead{0};
  glm::vec3 hub{0};  ///< Of its mill, if it has one.
};

struct TownParts {
  Range flag_strip;  ///< It hangs from its origin and is `flag_strip_m` long. Several make a flag.
  Range sails;       ///< They turn about x.
  Range lifeboat;
  std::array<Range, 3> debris;
};

inline constexpr float flag_strip_m = 3.4F;
inline constexpr int flag_strips = 5;

TownModel build_town(Models& models, const Town& town);
TownParts build_town_parts(Models& models);

}  // namespace ironwake::client::render
