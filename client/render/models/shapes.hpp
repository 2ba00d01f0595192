// The stock shapes: six hulls and a fortress, each stretched to the size of a class and not yet armed.
#pragma once

#include "client/render/models/mesh.hpp"

namespace ironwake::client::render {

struct Shape {
  Mesh body;
  Mesh details;  ///< Left out when the ship is small on the screen. Nothing is mounted on them.
  std::vector<glm::vec3> funnels;    ///< Where smoke comes out.
  std::optional<glm::vec3> radar;    ///< Where an aerial turns.
  std::optional<glm::vec3> emitter;  ///< Where its tractor beam starts.
  bool submersible = false;          ///< Its weapons are all inside it, guns apart.

  /// Makes what is built next, to a design of this length and beam, fit the class.
  void fit(const ShipClass& ship, float length_m, float beam_m);
};

/// The shape that the class's `model` names, unless that is a file.
std::optional<Shape> stock_shape(const ShipClass& ship);

Shape destroyer_shape(const ShipClass& ship);
Shape fortress_shape(const ShipClass& ship);

}  // namespace ironwake::client::render
