// The game's window on a desktop: its OpenGL context, keyboard, mouse and clipboard.
#pragma once

#include <memory>

#include "client/input/input.hpp"

namespace ironwake::client {

class GameWindow {
 public:
  /// Makes an OpenGL 3.3 context current. Throws std::runtime_error, in words for the player.
  explicit GameWindow(glm::ivec2 size_px);
  ~GameWindow();
  GameWindow(const GameWindow&) = delete;
  GameWindow& operator=(const GameWindow&) = delete;

  /// Passes on the events that are waiting. Returns false when the player has asked to close the window.
  bool poll(InputQueue& queue);

  void swap(bool vsync);
  void show_cursor(bool shown);

  /// Asks to fill the monitor that the window is on, or to stop. The desktop may do it later, or never.
  void request_fullscreen(bool on);

  void copy(std::string text);

  /// The text comes as a TextEvent, if it comes.
  void request_paste();

  [[nodiscard]] glm::ivec2 size_px() const;
  [[nodiscard]] bool fullscreen() const;

  /// Whether it is minimised, on another desktop or wholly covered.
  [[nodiscard]] bool hidden() const;

  /// Of the monitor that it is on; 0 when that is not known.
  [[nodiscard]] double refresh_hz() const;

  [[nodiscard]] const KeyboardLayout& keyboard_layout() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace ironwake::client
