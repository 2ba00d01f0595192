// SFML opens the window and its context. The events are read from X11, since SFML 2.5 tells neither a key's
// place nor that the window is hidden, waits for the clipboard, and has no full screen but the first
// monitor's.
#include "client/platform/desktop/window.hpp"

#include <algorithm>
#include <utility>

#include <SFML/System/Err.hpp>
#include <SFML/Window/Window.hpp>
#include <fmt/core.h>
#include <glm/common.hpp>

#include "client/platform/desktop/require_display.hpp"
#include "client/platform/desktop/x11_clipboard.hpp"
#include "client/platform/desktop/x11_keyboard.hpp"
#include "client/platform/desktop/x11_monitor.hpp"

// These bring Xlib's macros, so they come last.
#include <X11/Xatom.h>
#include <epoxy/glx.h>

namespace ironwake::client {
namespace {

constexpr unsigned gl_major = 3;
constexpr unsigned gl_minor = 3;

X11Window open(sf::Window& window, glm::uvec2 size_px) {
  // SFML remarks on what is no fault, such as a missing audio device. Real faults are checked for and
  // explained.
  sf::err().rdbuf(nullptr);
  const sf::VideoMode opening(size_px.x, std::max(size_px.y, least_window_height_px()));
  window.create(opening, "Ironwake", sf::Style::Default,
                sf::ContextSettings(0, 0, 0, gl_major, gl_minor, sf::ContextSettings::Core));
  const sf::ContextSettings& got = window.getSettings();
  if (!window.setActive() || std::pair(got.majorVersion, got.minorVersion) < std::pair(gl_major, gl_minor)) {
    throw std::runtime_error(
        fmt::format("the game needs OpenGL {}.{}, and this display offers {}.{}. Update the graphics driver, "
                    "or draw in software by starting it with LIBGL_ALWAYS_SOFTWARE=1.",
                    gl_major, gl_minor, got.majorVersion, got.minorVersion));
  }
  if (opening.height != size_px.y) window.setSize({size_px.x, size_px.y});
  return {glXGetCurrentDisplay(), window.getSystemHandle()};
}

/// Xlib ends the program at any error, but another program's window may go while it is being answered.
void survive_vanished_windows() {
  static const XErrorHandler usual = XSetErrorHandler([](::Display* display, XErrorEvent* error) {
    return error->error_code == BadWindow ? 0 : usual(display, error);
  });
}

void push_button(const XButtonEvent& event, InputQueue& queue) {
  const bool down = event.type == ButtonPress;
  const Point at_px(event.x, event.y);
  switch (event.button) {
    case Button1: queue.push(MouseButtonEvent{MouseButton::Left, down, at_px}); break;
    case Button2: queue.push(MouseButtonEvent{MouseButton::Middle, down, at_px}); break;
    case Button3: queue.push(MouseButtonEvent{MouseButton::Right, down, at_px}); break;
    case Button4:
    case Button5:
      if (down) queue.push(WheelEvent{event.button == Button4 ? 1.0F : -1.0F});
      break;
    default: break;
  }
}

bool lists(X11Window window, const char* property, const char* item) {
  const std::vector<Atom> items = window.property<Atom>(window.atom(property), XA_ATOM);
  return std::ranges::find(items, window.atom(item)) != items.end();
}

void tell_window_manager(X11Window window, XEvent message) {
  XSendEvent(window.display, window.root().id, False, SubstructureNotifyMask | SubstructureRedirectMask,
             &message);
}

void place(X11Window window, PixelArea area) {
  XMoveResizeWindow(window.display, window.id, area.corner.x, area.corner.y,
                    static_cast<unsigned>(area.size.x), static_cast<unsigned>(area.size.y));
}

}  // namespace

struct GameWindow::Impl {
  explicit Impl(glm::ivec2 size_px) : x11(open(sfml, size_px)), keyboard(x11.display), clipboard(x11) {}

  void handle(XEvent& event, InputQueue& queue);
  void handle_message(XEvent event);
  void read_place();
  void confine_pointer();
  [[nodiscard]] bool fullscreen() const {
    return managed_fullscreen || (windowed_area && area.size == monitor.area.size);
  }

  std::shared_ptr<void> x_server = require_display();
  sf::Window sfml;
  X11Window x11;
  X11Keyboard keyboard;
  X11Clipboard clipboard;
  PixelArea area;
  MonitorInfo monitor;
  std::optional<PixelArea> windowed_area;  ///< While it fills a monitor with no window manager's help.
  bool managed_fullscreen = false;
  bool minimised = false;
  bool mapped = true;
  bool covered = false;
  bool focused = true;
  bool moved = false;
  bool close_asked = false;
  bool pointer_confined = false;
  bool layout_told = false;
  bool vsync = false;
  bool cursor_shown = true;
};

void GameWindow::Impl::handle(XEvent& event, InputQueue& queue) {
  keyboard.handle(event, queue);
  if (event.xany.window != x11.id) return;
  switch (event.type) {
    case ButtonPress:
    case ButtonRelease: push_button(event.xbutton, queue); break;
    case MotionNotify: queue.push(MouseMoveEvent{Point(event.xmotion.x, event.xmotion.y)}); break;
    case LeaveNotify:
      if (event.xcrossing.mode == NotifyNormal) queue.push(MouseMoveEvent{});
      break;
    case FocusIn:
    case FocusOut:
      focused = event.type == FocusIn;
      keyboard.cancel_dead_key();
      queue.push(FocusEvent{focused});
      break;
    case ConfigureNotify: moved = true; break;
    case MapNotify:
    case UnmapNotify: mapped = event.type == MapNotify; break;
    case VisibilityNotify: covered = event.xvisibility.state == VisibilityFullyObscured; break;
    case PropertyNotify:
      if (event.xproperty.atom != x11.atom("_NET_WM_STATE")) break;
      managed_fullscreen = lists(x11, "_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN");
      minimised = lists(x11, "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN");
      break;
    case ClientMessage: handle_message(event); break;
    case SelectionRequest: clipboard.serve(event.xselectionrequest); break;
    case SelectionNotify: clipboard.receive(event.xselection, queue); break;
    default: break;
  }
}

void GameWindow::Impl::handle_message(XEvent event) {
  if (event.xclient.message_type != x11.atom("WM_PROTOCOLS")) return;
  const auto protocol = static_cast<Atom>(event.xclient.data.l[0]);
  if (protocol == x11.atom("WM_DELETE_WINDOW")) close_asked = true;
  if (protocol != x11.atom("_NET_WM_PING")) return;
  event.xclient.window = x11.root().id;
  tell_window_manager(x11, event);
}

void GameWindow::Impl::read_place() {
  area = area_of(x11);
  monitor = monitor_showing(x11.root(), area);
}

/// In full screen the edges pan the view, so the mouse must not slip on to the next monitor.
void GameWindow::Impl::confine_pointer() {
  const bool wanted = fullscreen() && focused && mapped;
  if (wanted == pointer_confined) return;
  if (!wanted) XUngrabPointer(x11.display, CurrentTime);
  pointer_confined = wanted && XGrabPointer(x11.display, x11.id, True, NoEventMask, GrabModeAsync,
                                            GrabModeAsync, x11.id, None, CurrentTime) == GrabSuccess;
}

GameWindow::GameWindow(glm::ivec2 size_px) : impl_(std::make_unique<Impl>(size_px)) {
  survive_vanished_windows();
  impl_->read_place();
  // SFML 2.5 opens a window too low, and perhaps across two monitors. A window manager would have moved it.
  const PixelArea screen = impl_->monitor.area;
  const PixelArea area = impl_->area;
  if (has_window_manager() || shared_pixels(area, screen) == area.size.x * area.size.y) return;
  const glm::ivec2 corner = screen.corner + glm::max((screen.size - area.size) / 2, 0);
  impl_->sfml.setPosition({corner.x, corner.y});
}

GameWindow::~GameWindow() = default;

bool GameWindow::poll(InputQueue& queue) {
  if (!std::exchange(impl_->layout_told, true)) queue.push(LayoutEvent{keyboard_layout()});
  for (XEvent event{}; XPending(impl_->x11.display) > 0;) {
    XNextEvent(impl_->x11.display, &event);
    impl_->handle(event, queue);
  }
  if (std::exchange(impl_->moved, false)) impl_->read_place();
  impl_->confine_pointer();
  return !std::exchange(impl_->close_asked, false);
}

void GameWindow::swap(bool vsync) {
  if (vsync != std::exchange(impl_->vsync, vsync)) impl_->sfml.setVerticalSyncEnabled(vsync);
  impl_->sfml.display();
}

void GameWindow::show_cursor(bool shown) {
  if (shown != std::exchange(impl_->cursor_shown, shown)) impl_->sfml.setMouseCursorVisible(shown);
}

void GameWindow::request_fullscreen(bool on) {
  const X11Window x11 = impl_->x11;
  if (on == fullscreen()) return;
  if (!impl_->windowed_area && has_window_manager() &&
      lists(x11.root(), "_NET_SUPPORTED", "_NET_WM_STATE_FULLSCREEN")) {
    constexpr long from_application = 1;
    const auto state = static_cast<long>(x11.atom("_NET_WM_STATE_FULLSCREEN"));
    tell_window_manager(x11, {.xclient = {.type = ClientMessage,
                                          .window = x11.id,
                                          .message_type = x11.atom("_NET_WM_STATE"),
                                          .format = 32,
                                          .data = {.l = {on ? 1 : 0, state, 0, from_application}}}});
  } else if (on) {
    impl_->read_place();
    impl_->windowed_area = impl_->area;
    place(x11, impl_->monitor.area);
    XRaiseWindow(x11.display, x11.id);
  } else if (impl_->windowed_area) {
    place(x11, *std::exchange(impl_->windowed_area, std::nullopt));
  }
}

void GameWindow::copy(std::string text) { impl_->clipboard.copy(std::move(text)); }
void GameWindow::request_paste() { impl_->clipboard.request_paste(); }

glm::ivec2 GameWindow::size_px() const { return glm::max(impl_->area.size, 1); }

bool GameWindow::fullscreen() const { return impl_->fullscreen(); }

bool GameWindow::hidden() const { return !impl_->mapped || impl_->minimised || impl_->covered; }
double GameWindow::refresh_hz() const { return impl_->monitor.refresh_hz; }
const KeyboardLayout& GameWindow::keyboard_layout() const { return impl_->keyboard.layout(); }

}  // namespace ironwake::client
