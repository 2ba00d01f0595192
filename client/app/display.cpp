#include "client/app/display.hpp"

#include <glm/common.hpp>

#include "client/platform/opengl.hpp"

namespace ironwake::client {
namespace {

Quality quality_for(Detail detail, bool software) {
  switch (detail) {
    case Detail::low: return Quality::low;
    case Detail::medium: return Quality::medium;
    case Detail::high: return Quality::high;
    case Detail::automatic: break;
  }
  return software ? Quality::medium : Quality::high;
}

}  // namespace

Display::Display(std::unique_ptr<GameWindow> window, const std::filesystem::path& model_folder)
    : window_(std::move(window)) {
  renderer_.set_model_folder(model_folder);
}

bool Display::load(const MatchInfo& match_info) {
  if (map_ == match_info.map && rules_ == match_info.rules) return false;
  map_ = match_info.map;
  rules_ = match_info.rules;
  renderer_.set_match(rules_, map_);
  chart_.emplace(*map_);
  return true;
}

std::optional<LayerSet> Display::draw_world(const Scene& scene, float render_scale,
                                            const Preferences& preferences) {
  renderer_.set_options({quality_for(preferences.detail, window_->state().software), !preferences.flashing,
                         preferences.layer_hz});
  return renderer_.draw(scene, glm::max(glm::ivec2(glm::vec2(size_px()) * render_scale), 1));
}

void Display::compose(bool with_world) {
  if (with_world) {
    renderer_.present(size_px());
  } else {
    constexpr glm::vec3 night{0.03F, 0.08F, 0.13F};
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(night.r, night.g, night.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  gui_.end_frame();
}

DisplayTiming Display::timing(bool vsync) const {
  const WindowState state = window_->state();
  return {state.refresh_hz, vsync, state.software};
}

void Display::serve_clipboard() {
  ui::ClipboardRequests asked = gui_.take_clipboard_requests();
  if (asked.copy) window_->copy(std::move(*asked.copy));
  if (asked.paste) window_->request_paste();
}

}  // namespace ironwake::client
