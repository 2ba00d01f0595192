#include "client/app/display.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>
#include <glm/common.hpp>

#include "client/app/require_display.hpp"

namespace ironwake {
namespace {

constexpr unsigned gl_major = 3;
constexpr unsigned gl_minor = 3;

/// SFML 2.5 opens a window too low, and without a window manager nothing else would raise it.
void keep_on_screen(sf::Window& window) {
  const int spare_px =
      static_cast<int>(sf::VideoMode::getDesktopMode().height) - static_cast<int>(window.getSize().y);
  const sf::Vector2i at = window.getPosition();
  if (at.y > spare_px) window.setPosition({std::max(0, at.x), std::max(0, spare_px / 2)});
}

std::unique_ptr<sf::Window> open_window(glm::ivec2 size_px, bool fullscreen) {
  const sf::ContextSettings wanted(0, 0, 0, gl_major, gl_minor, sf::ContextSettings::Core);
  const sf::VideoMode mode =
      fullscreen ? sf::VideoMode::getDesktopMode()
                 : sf::VideoMode(static_cast<unsigned>(size_px.x), static_cast<unsigned>(size_px.y));
  const bool has_modes = fullscreen && !sf::VideoMode::getFullscreenModes().empty();
  const sf::Uint32 filling = has_modes ? sf::Style::Fullscreen : sf::Style::None;
  const sf::VideoMode opening(mode.width,
                              has_modes ? mode.height : std::max(mode.height, least_window_height_px()));
  auto window = std::make_unique<sf::Window>(opening, "Ironwake",
                                             fullscreen ? filling : sf::Uint32{sf::Style::Default}, wanted);
  const sf::ContextSettings& got = window->getSettings();
  if (!window->setActive() || std::pair(got.majorVersion, got.minorVersion) < std::pair(gl_major, gl_minor)) {
    throw std::runtime_error(
        fmt::format("the game needs OpenGL {}.{}, and this display offers {}.{}. Update the graphics driver, "
                    "or draw in software "
                    "by starting it with LIBGL_ALWAYS_SOFTWARE=1.",
                    gl_major, gl_minor, got.majorVersion, got.minorVersion));
  }
  if (opening != mode) window->setSize({mode.width, mode.height});
  keep_on_screen(*window);
  return window;
}

bool draws_in_software() {
  const std::string_view device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return device.starts_with("llvmpipe") || device.starts_with("softpipe");
}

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

Display::Display(glm::ivec2 size_px, bool fullscreen, const std::filesystem::path& model_folder)
    : window_(open_window(size_px, fullscreen)), fullscreen_(fullscreen), software_(draws_in_software()) {
  renderer_.set_model_folder(model_folder);
}

bool Display::poll(InputQueue& queue) {
  for (sf::Event event{}; window_->pollEvent(event);) {
    if (event.type == sf::Event::Closed) return false;
    queue.push(event);
  }
  return true;
}

bool Display::load(const Briefing& briefing) {
  if (sea_ == briefing.sea && rules_ == briefing.rules) return false;
  sea_ = briefing.sea;
  rules_ = briefing.rules;
  renderer_.set_match(rules_, sea_);
  chart_.emplace(*sea_);
  return true;
}

std::optional<LayerSet> Display::draw_world(const Scene& scene, float render_scale,
                                            const Preferences& preferences) {
  renderer_.set_options(
      {quality_for(preferences.detail, software_), !preferences.flashing, preferences.layer_hz});
  const auto drawn = renderer_.draw(scene, glm::max(glm::ivec2(glm::vec2(size_px()) * render_scale), 1));
  // Drawing is queued, and the pacer needs to know what it cost.
  glFinish();
  return drawn;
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
  glFinish();
}

void Display::swap(bool vsync) {
  if (vsync != vsync_) window_->setVerticalSyncEnabled(vsync_ = vsync);
  window_->display();
}

void Display::show_cursor(bool shown) {
  if (shown != cursor_shown_) window_->setMouseCursorVisible(cursor_shown_ = shown);
}

glm::ivec2 Display::size_px() const {
  return glm::max(glm::ivec2(window_->getSize().x, window_->getSize().y), 1);
}

}  // namespace ironwake
