#include "tests/e2e/screen.hpp"

#include <memory>
#include <stdexcept>

#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace ironwake {

std::uint32_t pixel_at(const std::string& display, int x, int y) {
  const std::unique_ptr<::Display, decltype(&XCloseDisplay)> server(XOpenDisplay(display.c_str()),
                                                                    XCloseDisplay);
  if (!server) throw std::runtime_error("cannot open the display " + display);
  XImage* image = XGetImage(server.get(), XDefaultRootWindow(server.get()), x, y, 1, 1, AllPlanes, ZPixmap);
  const auto colour = static_cast<std::uint32_t>(XGetPixel(image, 0, 0));
  XDestroyImage(image);
  return colour & 0xFFFFFFU;
}

}  // namespace ironwake
