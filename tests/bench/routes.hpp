// Times the router against plain grid A*.
#pragma once

#include <filesystem>
#include <span>

namespace ironwake::server {

/// Prints a table for the given Moving AI maps, each with its scenario beside it as PATH.scen, or for
/// generated seas when none are given. Throws InputError.
void bench_routes(std::span<const std::filesystem::path> maps);

}  // namespace ironwake::server
