// Decides which layers a frame draws, and which it takes from an earlier frame. It needs no OpenGL.
#pragma once

#include "client/render/frame.hpp"

namespace ironwake::client::render {

enum class LayerUpdate : std::uint8_t {
  skip,     ///< Nothing of the layer is in the picture.
  direct,   ///< It is drawn straight into the picture, since the next frame will draw it again.
  refresh,  ///< It is drawn, and kept for the frames that follow.
  reuse,
};

class LayerSchedule {
 public:
  /// `occupied` are the layers that have something to show. The islands change only with the fog.
  PerLayer<LayerUpdate> plan(const Frame& frame, LayerSet occupied, bool fog_changed);

  /// Makes the next frame draw everything.
  void forget() { anchor_.reset(); }

 private:
  std::optional<Lens> anchor_;  ///< The camera, when it last moved.
  PerLayer<float> wait_s_{};
  LayerSet kept_;
  bool islands_stale_ = false;
};

}  // namespace ironwake::client::render
