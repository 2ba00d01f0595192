// Looks for a display before SFML does, since SFML aborts when there is none.
#pragma once

#include <memory>

namespace ironwake::client {

/// Throws std::runtime_error, in words for the player, unless an X display with OpenGL answers. Keep the
/// connection that it returns: a server left with no client resets, and turns away whoever calls meanwhile.
[[nodiscard]] std::shared_ptr<void> require_display();

bool has_window_manager();

/// SFML 2.5 centres a new window's height on the screen's width, and then waits until the window shows. With
/// no window manager to move it, one less high than this would open below a wide screen and never show.
unsigned least_window_height_px();

}  // namespace ironwake::client
