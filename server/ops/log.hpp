// The form of the server's log, which goes to standard error.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace ironwake::server {

enum class LogFormat { plain, json };
inline constexpr std::array<std::string_view, 2> log_format_names{"plain", "json"};

enum class LogLevel { debug, info, warning, error };
inline constexpr std::array<std::string_view, 4> log_level_names{"debug", "info", "warning", "error"};

/// Call it once before any thread starts. Later calls may come while other threads are logging.
void set_log(LogFormat format, LogLevel level);

/// From now on, logging never waits for whoever reads the log. Call it before set_log() and before any thread
/// starts, and call flush_log() before the program ends.
void log_in_background();

/// Waits until the log has been written, or for `limit`.
void flush_log(std::chrono::milliseconds limit);

std::uint64_t dropped_log_lines();

}  // namespace ironwake::server
