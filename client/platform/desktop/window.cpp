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

#include "client/platform/desktop/gamepads.hpp"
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

bool draws_in_software() {
  const std::string_view device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return device.starts_with("llvmpipe") || device.starts_with("softpipe");
}

class DesktopWindow final : public GameWindow {
 public:
  explicit DesktopWindow(glm::ivec2 size_px);

  bool poll(InputQueue& queue) override;
  Duration swap(bool vsync) override;
  void show_cursor(bool shown) override;
  void request_fullscreen(bool on) override;
  void copy(std::string text) override { clipboard_.copy(std::move(text)); }
  void request_paste() override { clipboard_.request_paste(); }
  [[nodiscard]] KeyboardLayout keyboard_layout() const override { return keyboard_.layout(); }

  [[nodiscard]] WindowState state() const override {
    return {.size_px = glm::max(area_.size, 1),
            .fullscreen = fullscreen(),
            .hidden = !mapped_ || minimised_ || covered_,
            .refresh_hz = monitor_.refresh_hz,
            .software = software_};
  }

 private:
  void handle(XEvent& event, InputQueue& queue);
  void handle_message(XEvent event);
  void read_place();
  void confine_pointer();
  [[nodiscard]] bool fullscreen() const {
    return managed_fullscreen_ || (windowed_area_ && area_.size == monitor_.area.size);
  }

  std::shared_ptr<void> x_server_ = require_display();
  sf::Window sfml_;
  X11Window x11_;
  X11Keyboard keyboard_;
  X11Clipboard clipboard_;
  Gamepads gamepads_;
  bool software_ = draws_in_software();
  PixelArea area_;
  MonitorInfo monitor_;
  std::optional<PixelArea> windowed_area_;  ///< While it fills a monitor with no window manager's help.
  bool managed_fullscreen_ = false;
  bool minimised_ = false;
  bool mapped_ = true;
  bool covered_ = false;
  bool focused_ = true;
  bool moved_ = false;
  bool close_asked_ = false;
  bool pointer_confined_ = false;
  bool layout_told_ = false;
  bool vsync_ = false;
  bool cursor_shown_ = true;
};

void DesktopWindow::handle(XEvent& event, InputQueue& queue) {
  keyboard_.handle(event, queue);
  if (event.xany.window != x11_.id) return;
  switch (event.type) {
    case ButtonPress:
    case ButtonRelease: push_button(event.xbutton, queue); break;
    case MotionNotify: queue.push(MouseMoveEvent{Point(event.xmotion.x, event.xmotion.y)}); break;
    case LeaveNotify:
      if (event.xcrossing.mode == NotifyNormal) queue.push(MouseMoveEvent{});
      break;
    case FocusIn:
    case FocusOut:
      focused_ = event.type == FocusIn;
      keyboard_.cancel_dead_key();
      queue.push(FocusEvent{focused_});
      break;
    case ConfigureNotify: moved_ = true; break;
    case MapNotify:
    case UnmapNotify: mapped_ = event.type == MapNotify; break;
    case VisibilityNotify: covered_ = event.xvisibility.state == VisibilityFullyObscured; break;
    case PropertyNotify:
      if (event.xproperty.atom != x11_.atom("_NET_WM_STATE")) break;
      managed_fullscreen_ = lists(x11_, "_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN");
      minimised_ = lists(x11_, "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN");
      break;
    case ClientMessage: handle_message(event); break;
    case SelectionRequest: clipboard_.serve(event.xselectionrequest); break;
    case SelectionNotify: clipboard_.receive(event.xselection, queue); break;
    default: break;
  }
}

void DesktopWindow::handle_message(XEvent event) {
  if (event.xclient.message_type != x11_.atom("WM_PROTOCOLS")) return;
  const auto protocol = static_cast<Atom>(event.xclient.data.l[0]);
  if (protocol == x11_.atom("WM_DELETE_WINDOW")) close_asked_ = true;
  if (protocol != x11_.atom("_NET_WM_PING")) return;
  event.xclient.window = x11_.root().id;
  tell_window_manager(x11_, event);
}

void DesktopWindow::read_place() {
  area_ = area_of(x11_);
  monitor_ = monitor_showing(x11_.root(), area_);
}

/// In full screen the edges pan the view, so the mouse must not slip on to the next monitor.
void DesktopWindow::confine_pointer() {
  const bool wanted = fullscreen() && focused_ && mapped_;
  if (wanted == pointer_confined_) return;
  if (!wanted) XUngrabPointer(x11_.display, CurrentTime);
  pointer_confined_ = wanted && XGrabPointer(x11_.display, x11_.id, True, NoEventMask, GrabModeAsync,
                                             GrabModeAsync, x11_.id, None, CurrentTime) == GrabSuccess;
}

DesktopWindow::DesktopWindow(glm::ivec2 size_px)
    : x11_(open(sfml_, size_px)), keyboard_(x11_.display), clipboard_(x11_) {
  survive_vanished_windows();
  read_place();
  // SFML 2.5 opens a window too low, and perhaps across two monitors. A window manager would have moved it.
  const PixelArea screen = monitor_.area;
  if (has_window_manager() || shared_pixels(area_, screen) == area_.size.x * area_.size.y) return;
  const glm::ivec2 corner = screen.corner + glm::max((screen.size - area_.size) / 2, 0);
  sfml_.setPosition({corner.x, corner.y});
}

bool DesktopWindow::poll(InputQueue& queue) {
  if (!std::exchange(layout_told_, true)) queue.push(LayoutEvent{keyboard_layout()});
  for (XEvent event{}; XPending(x11_.display) > 0;) {
    XNextEvent(x11_.display, &event);
    handle(event, queue);
  }
  if (std::exchange(moved_, false)) read_place();
  confine_pointer();
  gamepads_.poll(queue);
  return !std::exchange(close_asked_, false);
}

Duration DesktopWindow::swap(bool vsync) {
  // Drawing is queued, and must be over before the wait is timed.
  glFinish();
  const Time drawn = Clock::now();
  if (vsync != std::exchange(vsync_, vsync)) sfml_.setVerticalSyncEnabled(vsync);
  sfml_.display();
  // In software, showing a picture is copying it.
  if (software_) return {};
  // A driver may put off its wait until the next buffer is first drawn to.
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  glFinish();
  return Clock::now() - drawn;
}

void DesktopWindow::show_cursor(bool shown) {
  if (shown != std::exchange(cursor_shown_, shown)) sfml_.setMouseCursorVisible(shown);
}

void DesktopWindow::request_fullscreen(bool on) {
  if (on == fullscreen()) return;
  if (!windowed_area_ && has_window_manager() &&
      lists(x11_.root(), "_NET_SUPPORTED", "_NET_WM_STATE_FULLSCREEN")) {
    constexpr long from_application = 1;
    const auto state = static_cast<long>(x11_.atom("_NET_WM_STATE_FULLSCREEN"));
    tell_window_manager(x11_, {.xclient = {.type = ClientMessage,
                                           .window = x11_.id,
                                           .message_type = x11_.atom("_NET_WM_STATE"),
                                           .format = 32,
                                           .data = {.l = {on ? 1 : 0, state, 0, from_application}}}});
  } else if (on) {
    read_place();
    windowed_area_ = area_;
    place(x11_, monitor_.area);
    XRaiseWindow(x11_.display, x11_.id);
  } else if (windowed_area_) {
    place(x11_, *std::exchange(windowed_area_, std::nullopt));
  }
}

}  // namespace

std::unique_ptr<GameWindow> open_desktop_window(glm::ivec2 size_px) {
  return std::make_unique<DesktopWindow>(size_px);
}

}  // namespace ironwake::client
