// What a file that users edit means, with its defaults filled in.
#pragma once

#include <filesystem>

#include "server/cli/json.hpp"

namespace ironwake::server {

/// Tells the file's "kind" by its name, or else by its content. Throws InputError.
Json describe_file(const std::filesystem::path& file);

}  // namespace ironwake::server
