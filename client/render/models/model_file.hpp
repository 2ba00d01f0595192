// Shapes from glTF, OBJ and MD2 files.
#pragma once

#include "client/render/models/shapes.hpp"

namespace ironwake::client::render {

/// The file that the class's `model` names, stretched to its length and beam. When that cannot be used, this
/// logs one warning that says why.
std::optional<Shape> read_shape(const std::filesystem::path& folder, const ShipClass& ship);

}  // namespace ironwake::client::render
