// The settings of `serve`, gathered from flags, variables and a TOML file, in that order of strength.
#pragma once

#include <map>
#include <set>

#include "server/ops/log.hpp"
#include "server/rooms/settings.hpp"
#include "shared/files/toml_table.hpp"

namespace ironwake::server {

struct ServerConfig : ServerSettings {
  std::string http = "127.0.0.1:9777";  ///< Or "off".
  std::filesystem::path state_dir;  ///< Holds the key, bans, replays and admin socket, unless they are set.
  std::filesystem::path admin_socket;  ///< Empty puts it in the state folder, named for the port.
  std::filesystem::path ban_file;
  LogFormat log_format = LogFormat::plain;
  LogLevel log_level = LogLevel::info;
  int drain_s = 0;

  std::set<std::string_view> given;  ///< The keys that were not left at their defaults.
};

/// Each map is by key, as in "team_size".
struct ConfigSources {
  std::map<std::string, std::string, std::less<>> flags;
  std::map<std::string, std::string, std::less<>> variables;
  std::filesystem::path file;
};

/// The IRONWAKE_ variables of this process that are not empty, by key.
std::map<std::string, std::string, std::less<>> config_variables();

/// Like TomlTable::parse(), whose errors quote the text, but it never quotes a password.
TomlTable parse_config_file(const std::filesystem::path& file);

/// Reads every setting, and tries the files that they name. Throws InputError, which says where the fault is.
ServerConfig load_config(const ConfigSources& sources);

/// Reads only these keys, and tries no files.
ServerConfig peek_config(const ConfigSources& sources, std::span<const std::string_view> keys);

/// Throws InputError, which says what to set, when no state folder was given and there is no default.
void require_state_dir(const ServerConfig& config);

struct ConfigChanges {
  std::vector<std::string> made;          ///< In words, which never hold the password.
  std::vector<std::string_view> waiting;  ///< The keys that differ, and need a restart.
};

/// Copies into `running` what can change without a restart.
ConfigChanges adopt_config(ServerConfig& running, const ServerConfig& fresh);

/// A complaint for each variable that names no setting.
std::vector<std::string> stray_variables(const ConfigSources& sources);

/// Where the admin socket of the server on `port` is. Empty when there is no state folder.
std::filesystem::path admin_socket_path(const ServerConfig& config, std::uint16_t port);

/// An operator's words as plain text that fits a line of chat. Throws InputError when they are too long.
std::string checked_line(const std::string& text);

/// Port 0 takes any free one. Throws InputError.
Address parse_http_address(std::string_view text);

}  // namespace ironwake::server
