// The window, and everything that lives and dies with its OpenGL context.
#pragma once

#include "client/app/pacer.hpp"
#include "client/platform/game_window.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/chart/chart_picture.hpp"
#include "client/ui/gui.hpp"
#include "shared/view/messages.hpp"

namespace ironwake::client {

class Display {
 public:
  Display(std::unique_ptr<GameWindow> window, const std::filesystem::path& model_folder);

  /// Builds the land and the chart of a match. Returns false when it had them already.
  bool load(const MatchInfo& match_info);

  /// Returns what Renderer::draw() does.
  std::optional<LayerSet> draw_world(const Scene& scene, float render_scale, const Preferences& preferences);

  /// Draws the interface over the last picture of the world, or over nothing.
  void compose(bool with_world);

  /// Carries out what the panels have asked of the clipboard.
  void serve_clipboard();

  [[nodiscard]] DisplayTiming timing(bool vsync) const;
  [[nodiscard]] glm::ivec2 size_px() const { return window_->state().size_px; }
  [[nodiscard]] bool hidden() const { return window_->state().hidden; }
  GameWindow& window() { return *window_; }
  ui::Gui& gui() { return gui_; }

  /// Of the match last loaded.
  [[nodiscard]] const ui::ChartPicture& chart() const { return *chart_; }

 private:
  std::unique_ptr<GameWindow> window_;
  Renderer renderer_;
  ui::Gui gui_;
  std::optional<ui::ChartPicture> chart_;
  std::shared_ptr<const Map> map_;
  std::shared_ptr<const Rules> rules_;
};

}  // namespace ironwake::client
