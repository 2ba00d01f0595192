// A server as a process: with its signals, admin socket, HTTP and Agones. The game's own server has none of
// these.
#pragma once

#include "server/ops/config.hpp"

namespace ironwake::server {

/// Returns when a signal or a drain has stopped it. Throws InputError or std::runtime_error if it cannot
/// start.
void run_service(const ConfigSources& sources);

}  // namespace ironwake::server
