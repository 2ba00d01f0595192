// Reads a coast from a file.
#pragma once

#include <filesystem>

#include "shared/map/picture.hpp"

namespace ironwake {

inline constexpr std::size_t max_map_file_bytes = std::size_t{16} * 1024 * 1024;

/// A Moving AI map, a PNG or a JPEG, told apart by content. Throws InputError, also when the size is not one
/// that a match can be played on.
MapReading parse_map(std::string_view bytes, std::string_view file);
MapReading read_map(const std::filesystem::path& path);

}  // namespace ironwake
