// The one table of settings, from which the flags, the variables, the file's keys and `check` are all made.
#pragma once

#include <functional>
#include <variant>

#include "server/ops/config.hpp"

namespace ironwake::server {

using ConfigList = std::vector<std::string>;
using ConfigValue = std::variant<std::monostate, std::uint64_t, std::string, ConfigList>;

struct ConfigKey {
  /// A path in a file starts from that file's folder. A list is written with commas outside a file.
  enum class Kind { whole, text, secret, path, list, paths };

  std::string_view name;
  std::string_view placeholder;
  std::string_view help;
  Kind kind = Kind::text;
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  std::function<void(ServerConfig&, const ConfigValue&)> set;  ///< Throws InputError.
  std::function<ConfigValue(const ServerConfig&)> get;

  /// Tries the files that the setting names, once all are set. Throws InputError.
  void (*verify)(const ServerConfig&) = nullptr;

  /// The key that this is another way to give. Such a key has no `get` or `verify` of its own.
  std::string_view stands_for;

  /// Whether a reload can change it.
  bool live = false;
};

std::span<const ConfigKey> config_keys();

/// "team_size" is --team-size and IRONWAKE_TEAM_SIZE.
std::string flag_for(std::string_view key);
std::string variable_for(std::string_view key);

}  // namespace ironwake::server
