// The game's window on an X11 desktop.
#pragma once

#include <memory>

#include "client/platform/game_window.hpp"

namespace ironwake::client {

/// Makes an OpenGL 3.3 context current. Throws std::runtime_error, in words for the player.
std::unique_ptr<GameWindow> open_desktop_window(glm::ivec2 size_px);

}  // namespace ironwake::client
