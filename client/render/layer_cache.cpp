#include "client/render/layer_cache.hpp"

namespace ironwake::client::render {

void LayerCache::show(LayerUpdate turn, const Target& picture,
                      const std::function<void(const Target&)>& draw) {
  if (turn == LayerUpdate::skip) return;
  if (turn == LayerUpdate::direct) {
    draw(picture);
    return;
  }
  if (turn == LayerUpdate::refresh) {
    if (cached_.size_px() != picture.size_px()) cached_ = Target(picture.size_px(), depth_ != Depth::opaque);
    cached_.bind();
    clear_target();
    if (depth_ == Depth::shared || depth_ == Depth::behind) picture.copy(GL_DEPTH_BUFFER_BIT);
    draw(cached_);
  }
  picture.bind();
  if (depth_ == Depth::opaque) {
    cached_.copy(GL_COLOR_BUFFER_BIT);
    return;
  }
  // Blending the whole picture would cost a software rasteriser more than drawing the islands again.
  const bool solid = depth_ == Depth::first || depth_ == Depth::shared;
  if (solid) cached_.copy(GL_DEPTH_BUFFER_BIT);
  begin(solid ? Pass::inlay : Pass::overlay);
  cached_.colour().bind(Unit::picture);
  program_.use();
  geometry_.stream_quads(std::array<glm::vec2, 4>{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}});
}

}  // namespace ironwake::client::render
