// What a platform gives the game to draw in, with its keyboard, mouse, gamepads and clipboard.
#pragma once

#include "client/input/input.hpp"
#include "shared/core/clock.hpp"

namespace ironwake::client {

struct WindowState {
  glm::ivec2 size_px{1};
  bool fullscreen = false;
  bool hidden = false;    ///< Minimised, on another desktop or wholly covered.
  double refresh_hz = 0;  ///< Of the monitor that it is on; 0 when that is not known.
  bool software = false;  ///< Whether the processor draws, with no graphics card.
};

class GameWindow {
 public:
  virtual ~GameWindow() = default;

  /// Passes on the events that are waiting. Returns false when the player has asked to close the window.
  virtual bool poll(InputQueue& queue) = 0;

  /// Shows what has been drawn. Returns how long it then waited for the display, if it can tell.
  virtual Duration swap(bool vsync) = 0;

  virtual void show_cursor(bool shown) = 0;

  /// Asks to fill the monitor that the window is on, or to stop. The system may do it later, or never.
  virtual void request_fullscreen(bool on) = 0;

  virtual void copy(std::string text) = 0;

  /// The text comes as a TextEvent, if it comes.
  virtual void request_paste() = 0;

  [[nodiscard]] virtual WindowState state() const = 0;
  [[nodiscard]] virtual KeyboardLayout keyboard_layout() const = 0;
};

}  // namespace ironwake::client
