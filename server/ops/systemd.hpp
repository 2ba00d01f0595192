// Tells systemd how the server is doing, when systemd started it.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace ironwake::server {

/// Sends a state of sd_notify(3), such as "READY=1". Does nothing without NOTIFY_SOCKET.
void notify_systemd(std::string_view state);

/// How often to send "WATCHDOG=1". None when the unit has no watchdog.
std::optional<std::chrono::microseconds> watchdog_period();

}  // namespace ironwake::server
