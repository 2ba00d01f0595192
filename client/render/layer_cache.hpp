// A clear sheet that keeps one layer's drawing, to be laid over the picture again in later frames.
#pragma once

#include <functional>

#include "client/render/layer_schedule.hpp"

namespace ironwake::client::render {

class LayerCache {
 public:
  /// How what is drawn on it meets the rest of the picture.
  enum class Depth : std::uint8_t {
    opaque,  ///< It covers the whole picture.
    flat,    ///< It lies over what is there, and under all that follows.
    first,   ///< It hides what follows and is further off.
    shared,  ///< Likewise, and what is there can hide it.
    behind,  ///< What is there can hide it, and it hides nothing.
  };

  explicit LayerCache(Depth depth) : depth_(depth) {}

  /// Brings the layer into `picture`, and leaves that bound. `draw` is given the target that it must draw in.
  void show(LayerUpdate turn, const Target& picture, const std::function<void(const Target&)>& draw);

 private:
  Depth depth_;
  Target cached_;
  Program program_{"layer_cache"};
  Geometry geometry_{Field::float2};
};

}  // namespace ironwake::client::render
