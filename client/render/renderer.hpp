// Draws Scenes with OpenGL 3.3 into a cached picture, which can be shown any number of times.
#pragma once

#include <filesystem>
#include <memory>

#include <glm/vec2.hpp>

#include "client/match/layers.hpp"
#include "client/match/scene.hpp"

namespace ironwake::client {

enum class Quality : std::uint8_t {
  low,     ///< Fewer trees and particles, and jagged edges on ships.
  medium,  ///< What a software rasteriser can draw 25 times a second.
  high,    ///< Every detail at every distance.
};

struct RenderOptions {
  Quality quality = Quality::medium;
  bool less_flashing = false;  ///< Dims muzzle flashes, blasts and glints, and steadies what flickers.
  PerLayer<int> layer_hz{};    ///< While the camera is still. At 0 a layer is drawn as often as it needs.

  friend bool operator==(const RenderOptions&, const RenderOptions&) = default;
};

/// Needs a platform's OpenGL context for its whole life. Throws std::runtime_error when that cannot run it.
class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Takes effect at the next draw().
  void set_options(const RenderOptions& options);

  /// Where the next set_match() looks for the files that classes name as their `model`.
  void set_model_folder(std::filesystem::path folder);

  /// Builds the land and the ships of a match, and forgets the last one's wakes and smoke.
  void set_match(std::shared_ptr<const Rules> rules, std::shared_ptr<const Map> map);

  /// Draws the world into the cached picture, at that size in pixels. Returns the layers that were drawn
  /// afresh, or nothing when the picture already showed this Scene.
  std::optional<LayerSet> draw(const Scene& scene, glm::ivec2 size_px);

  /// Stretches the cached picture over the window, and leaves the window's framebuffer bound.
  void present(glm::ivec2 window_px);

 private:
  struct Layers;
  std::unique_ptr<Layers> layers_;
};

}  // namespace ironwake::client
