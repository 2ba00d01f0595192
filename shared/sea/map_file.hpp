// Reads a coast from a file.
#pragma once

#include <filesystem>

#include "shared/core/grid.hpp"

namespace ironwake {

inline constexpr std::size_t max_map_file_bytes = std::size_t{16} * 1024 * 1024;

/// A Moving AI map, or a PNG in which light is land, told apart by content. Throws InputError, also when the
/// size is not one that a match can be played on.
Coast parse_coast(std::string_view bytes, std::string_view file);
Coast read_coast(const std::filesystem::path& path);

}  // namespace ironwake
