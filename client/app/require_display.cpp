#include "client/app/require_display.hpp"

#include <cstdlib>
#include <stdexcept>

#include <epoxy/glx.h>
#include <fmt/core.h>

namespace ironwake {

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

}  // namespace ironwake
