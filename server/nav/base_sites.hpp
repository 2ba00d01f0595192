// Turns a map file into a sea that a match can be played on, by finding fair places for the bases
// and the settlements.
#pragma once

#include <filesystem>

#include "shared/map/map.hpp"

namespace ironwake::server {

/// The bases stand in connected water, a good sail apart, each with about as much sea and harbour as the
/// other. Throws InputError, naming the file, when it cannot be read or has no two such places.
Map load_map(const std::filesystem::path& path);

}  // namespace ironwake::server
