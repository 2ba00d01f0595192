// Finds the monitor that a window is on.
#pragma once

#include <glm/vec2.hpp>

#include "client/platform/desktop/x11.hpp"

namespace ironwake::client {

/// A part of the desktop.
struct PixelArea {
  glm::ivec2 corner{0};  ///< Top left.
  glm::ivec2 size{0};
};

struct MonitorInfo {
  PixelArea area;
  double refresh_hz = 0;  ///< 0 when it is not known.
};

PixelArea area_of(X11Window window);
int shared_pixels(PixelArea a, PixelArea b);

/// The monitor that shows most of `area`. A server that lists none is taken to have one, of unknown rate.
MonitorInfo monitor_showing(X11Window root, PixelArea area);

}  // namespace ironwake::client
