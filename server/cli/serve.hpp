// The flags that `serve` and `admin` take their settings from.
#pragma once

#include <functional>

#include "server/cli/commands.hpp"
#include "server/ops/config.hpp"

namespace ironwake::server {

/// Adds --config and a flag for each of `keys`, or for every key when there are none. Call the result once
/// the command line is parsed.
std::function<ConfigSources()> add_config_flags(CLI::App& command,
                                                std::span<const std::string_view> keys = {});

}  // namespace ironwake::server
