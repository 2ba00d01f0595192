// The command line of `ironwake`.
#pragma once

#include <filesystem>
#include <optional>
#include <variant>

#include <glm/vec2.hpp>

#include "shared/core/ids.hpp"
#include "shared/transport/address.hpp"

namespace ironwake::client {

inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_usage = 2;

struct LaunchOptions {
  std::optional<Address> server;
  std::optional<std::string> name;
  std::string room_code;
  std::optional<Team> side;
  std::filesystem::path replay;
  bool solo = false;
  bool watch = false;
  std::optional<std::string> mission;
  std::optional<std::uint64_t> seed;
  std::optional<int> team_size;
  int head_start_s = 0;
  std::filesystem::path data_dir;
  std::optional<glm::ivec2> size_px;
  std::optional<double> quit_after_s;
  std::filesystem::path stats_file;
};

/// The options or, when it has printed help, the version or a mistake of usage, the exit code.
/// Throws InputError for a bad value.
std::variant<LaunchOptions, int> parse_options(int argc, const char* const* argv);

}  // namespace ironwake::client
