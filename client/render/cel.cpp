#include "client/render/cel.hpp"

namespace ironwake::render {

void Cel::show(Turn turn, const Target& picture, const std::function<void(const Target&)>& draw) {
  if (turn == Turn::skip) return;
  if (turn == Turn::direct) {
    draw(picture);
    return;
  }
  if (turn == Turn::refresh) {
    if (sheet_.size_px() != picture.size_px()) sheet_ = Target(picture.size_px(), depth_ != Depth::opaque);
    sheet_.bind();
    clear_target();
    if (depth_ == Depth::shared || depth_ == Depth::behind) picture.copy(GL_DEPTH_BUFFER_BIT);
    draw(sheet_);
  }
  picture.bind();
  if (depth_ == Depth::opaque) {
    sheet_.copy(GL_COLOR_BUFFER_BIT);
    return;
  }
  // Blending the whole picture would cost a software rasteriser more than drawing the islands again.
  const bool solid = depth_ == Depth::first || depth_ == Depth::shared;
  if (solid) sheet_.copy(GL_DEPTH_BUFFER_BIT);
  begin(solid ? Pass::inlay : Pass::overlay);
  sheet_.colour().bind(Unit::picture);
  program_.use();
  geometry_.stream_quads(std::array<glm::vec2, 4>{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}});
}

}  // namespace ironwake::render
