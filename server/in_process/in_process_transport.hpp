// A server for one player, inside their own game, with no socket and no thread. Each poll plays the ticks
// that have come due, and hands their packets across in memory.
#pragma once

#include <memory>

#include "server/rooms/settings.hpp"
#include "shared/transport/transport.hpp"

namespace ironwake::server {

/// Slow frames do not slow the match. After a longer gap between polls than this, as when the machine has
/// slept, the match goes on from where it was.
inline constexpr Duration longest_catch_up = std::chrono::seconds(5);

/// Loads the data and the first map. Throws InputError.
std::shared_ptr<Transport> make_in_process_transport(const ServerSettings& settings);

}  // namespace ironwake::server
