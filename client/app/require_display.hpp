// Looks for a display before SFML does, since SFML aborts when there is none.
#pragma once

namespace ironwake {

/// Throws std::runtime_error, in words for the player, unless an X display with OpenGL answers.
void require_display();

}  // namespace ironwake
