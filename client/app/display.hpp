// The window, and everything that lives and dies with its OpenGL context.
#pragma once

#include <SFML/Window/Window.hpp>

#include "client/render/renderer.hpp"
#include "client/ui/chart_picture.hpp"
#include "client/ui/gui.hpp"
#include "shared/view/messages.hpp"

namespace ironwake {

class Display {
 public:
  /// `size_px` is the window's, when it is not full screen. Throws std::runtime_error, in words for the
  /// player.
  Display(glm::ivec2 size_px, bool fullscreen, const std::filesystem::path& model_folder);

  /// Passes on the events that are waiting. Returns false when the window has been closed.
  bool poll(InputQueue& queue);

  /// Builds the land and the chart of a match. Returns false when it had them already.
  bool load(const Briefing& briefing);

  /// Returns what Renderer::draw() does.
  std::optional<LayerSet> draw_world(const Scene& scene, float render_scale, const Preferences& preferences);

  /// Draws the interface over the last picture of the world, or over nothing, and waits until that is done.
  void compose(bool with_world);

  void swap(bool vsync);
  void show_cursor(bool shown);

  [[nodiscard]] glm::ivec2 size_px() const;
  [[nodiscard]] bool fullscreen() const { return fullscreen_; }
  ui::Gui& gui() { return gui_; }

  /// Of the match last loaded.
  [[nodiscard]] const ui::ChartPicture& chart() const { return *chart_; }

 private:
  std::unique_ptr<sf::Window> window_;
  Renderer renderer_;
  ui::Gui gui_;
  std::optional<ui::ChartPicture> chart_;
  std::shared_ptr<const Sea> sea_;
  std::shared_ptr<const Rules> rules_;
  bool fullscreen_;
  bool software_;
  bool vsync_ = false;
  bool cursor_shown_ = true;
};

}  // namespace ironwake
