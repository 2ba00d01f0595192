#include "client/platform/desktop/x11_monitor.hpp"

#include <algorithm>

#include <X11/extensions/Xrandr.h>
#include <glm/common.hpp>

namespace ironwake::client {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

bool lists_monitors(::Display* display) {
  int first_event = 0;
  int first_error = 0;
  std::pair version{0, 0};
  return XRRQueryExtension(display, &first_event, &first_error) != False &&
         XRRQueryVersion(display, &version.first, &version.second) != 0 && version >= std::pair{1, 5};
}

double refresh_hz(X11Window root, RROutput id) {
  const Owned<XRRScreenResources> all(XRRGetScreenResourcesCurrent(root.display, root.id),
                                      XRRFreeScreenResources);
  if (!all) return 0;
  const Owned<XRROutputInfo> output(XRRGetOutputInfo(root.display, all.get(), id), XRRFreeOutputInfo);
  if (!output || output->crtc == None) return 0;
  const Owned<XRRCrtcInfo> crtc(XRRGetCrtcInfo(root.display, all.get(), output->crtc), XRRFreeCrtcInfo);
  for (const XRRModeInfo& mode : std::span(all->modes, static_cast<std::size_t>(all->nmode))) {
    if (!crtc || mode.id != crtc->mode || mode.hTotal == 0 || mode.vTotal == 0) continue;
    const double fields = (mode.modeFlags & RR_Interlace) != 0 ? 2 : 1;
    return fields * static_cast<double>(mode.dotClock) / mode.hTotal / mode.vTotal;
  }
  return 0;
}

PixelArea area_of(const XRRMonitorInfo& monitor) {
  return {{monitor.x, monitor.y}, {monitor.width, monitor.height}};
}

}  // namespace

int shared_pixels(PixelArea a, PixelArea b) {
  const glm::ivec2 size =
      glm::max(glm::min(a.corner + a.size, b.corner + b.size) - glm::max(a.corner, b.corner), 0);
  return size.x * size.y;
}

PixelArea area_of(X11Window window) {
  XWindowAttributes attributes{};
  XGetWindowAttributes(window.display, window.id, &attributes);
  PixelArea area{.size = {attributes.width, attributes.height}};
  ::Window child = 0;
  XTranslateCoordinates(window.display, window.id, attributes.root, 0, 0, &area.corner.x, &area.corner.y,
                        &child);
  return area;
}

MonitorInfo monitor_showing(X11Window root, PixelArea area) {
  int count = 0;
  const Owned<XRRMonitorInfo> all(
      lists_monitors(root.display) ? XRRGetMonitors(root.display, root.id, True, &count) : nullptr,
      XRRFreeMonitors);
  if (count <= 0) return {area_of(root)};
  const XRRMonitorInfo& best =
      *std::ranges::max_element(all.get(), all.get() + count, {},
                                [&](const XRRMonitorInfo& one) { return shared_pixels(area_of(one), area); });
  return {area_of(best), best.noutput > 0 ? refresh_hz(root, best.outputs[0]) : 0};
}

}  // namespace ironwake::client
