// Reads what an X server shows. Xlib's macros clash with the tests' names, so it is kept apart.
#pragma once

#include <cstdint>
#include <string>

namespace ironwake {

/// The colour of a point of the screen, as 0xRRGGBB. Throws std::runtime_error.
std::uint32_t pixel_at(const std::string& display, int x, int y);

}  // namespace ironwake
