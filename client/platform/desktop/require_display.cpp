#include "client/platform/desktop/require_display.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <epoxy/glx.h>
#include <fmt/core.h>

namespace ironwake::client {
namespace {

XWindowAttributes root_window() {
  const auto display = std::static_pointer_cast<::Display>(require_display());
  XWindowAttributes root{};
  XGetWindowAttributes(display.get(), XDefaultRootWindow(display.get()), &root);
  return root;
}

}  // namespace

std::shared_ptr<void> require_display() {
  const char* name = std::getenv("DISPLAY");
  if (name == nullptr || *name == '\0') {
    throw std::runtime_error(
        "there is no display to open a window on: DISPLAY is not set. Start the game from a desktop, or try "
        "\"ironwake-server soak\", which needs none.");
  }
  ::Display* display = XOpenDisplay(name);
  if (display == nullptr) {
    throw std::runtime_error(fmt::format(R"(the display "{}" does not answer. Check DISPLAY.)", name));
  }
  std::shared_ptr<::Display> connection(display, XCloseDisplay);
  if (!epoxy_has_glx(display)) {
    throw std::runtime_error(fmt::format(
        R"(the display "{}" has no OpenGL. Install a graphics driver, such as libgl1-mesa-dri.)", name));
  }
  return connection;
}

bool has_window_manager() { return (root_window().all_event_masks & SubstructureRedirectMask) != 0; }

unsigned least_window_height_px() {
  constexpr int showing_px = 16;
  if (has_window_manager()) return 0;
  const XWindowAttributes screen = root_window();
  return static_cast<unsigned>(std::max(0, screen.width - 2 * (screen.height - showing_px)));
}

}  // namespace ironwake::client
