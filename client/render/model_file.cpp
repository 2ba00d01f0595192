#include "client/render/model_file.hpp"

namespace ironwake::render {

std::optional<Shape> read_shape(const std::filesystem::path&, const ShipClass&) { return std::nullopt; }

}  // namespace ironwake::render
