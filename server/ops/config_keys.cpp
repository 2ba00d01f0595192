#include "server/ops/config_keys.hpp"

#include <algorithm>

#include <arpa/inet.h>
#include <fmt/format.h>

#include "server/ops/ban_list.hpp"
#include "server/ops/mod.hpp"
#include "server/rooms/rotation.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/rules/data_folder.hpp"

namespace ironwake::server {
namespace {

using Kind = ConfigKey::Kind;
using Config = ServerConfig;

const std::string& as_text(const ConfigValue& value) { return std::get<std::string>(value); }

template <class Field>
ConfigKey whole(std::string_view name, Field field, std::uint64_t low, std::uint64_t high,
                std::string_view help) {
  const auto set = [field](Config& config, const ConfigValue& value) {
    config.*field = static_cast<std::remove_cvref_t<decltype(config.*field)>>(std::get<std::uint64_t>(value));
  };
  const auto get = [field](const Config& config) { return static_cast<std::uint64_t>(config.*field); };
  return {name, "N", help, Kind::whole, low, high, set, get};
}

/// `clean` returns what to keep, or throws InputError.
ConfigKey text(std::string_view name, std::string Config::* field, std::string_view placeholder,
               std::string (*clean)(const std::string&), std::string_view help, Kind kind = Kind::text) {
  const auto set = [=](Config& config, const ConfigValue& value) { config.*field = clean(as_text(value)); };
  return {name, placeholder, help, kind, 0, 0, set, [field](const Config& config) { return config.*field; }};
}

/// Only a shell expands "~". Here it would make a folder of that name, which is dangerous to remove.
std::filesystem::path clean_path(const std::filesystem::path& path) {
  std::filesystem::path start;
  for (const std::filesystem::path& part : path) {
    start /= part;
    if (part == "~" && !exists(start)) throw InputError(R"("~" is not expanded here; write the whole path)");
  }
  return path;
}

ConfigKey path(std::string_view name, std::filesystem::path Config::* field, std::string_view placeholder,
               std::string_view help) {
  const auto set = [field](Config& config, const ConfigValue& value) {
    config.*field = clean_path(as_text(value));
  };
  const auto get = [field](const Config& config) { return (config.*field).string(); };
  return {name, placeholder, help, Kind::path, 0, 0, set, get};
}

template <class Field>
ConfigKey choice(std::string_view name, Field field, std::span<const std::string_view> known,
                 std::string_view help) {
  const auto set = [=](Config& config, const ConfigValue& value) {
    const std::optional<std::size_t> found = find_word(as_text(value), known);
    if (!found) throw InputError(unknown_word("value", as_text(value), known));
    config.*field = static_cast<std::remove_cvref_t<decltype(config.*field)>>(*found);
  };
  const auto get = [=](const Config& config) { return std::string(known[index(config.*field)]); };
  return {name, "WORD", help, Kind::text, 0, 0, set, get};
}

/// A list in which the word `usual`, in any letter case, is stored as an empty entry.
template <class Field>
ConfigKey rotation(std::string_view name, Field field, Kind kind, std::string_view usual,
                   std::string_view help) {
  const auto set = [=](Config& config, const ConfigValue& value) {
    constexpr std::size_t most = 64;
    const auto& entries = std::get<ConfigList>(value);
    if (entries.empty() || entries.size() > most)
      throw InputError(fmt::format("must have 1 to {} entries", most));
    (config.*field).clear();
    for (const std::string& entry : entries)
      (config.*field).emplace_back(find_word(entry, {&usual, 1}) ? "" : entry);
  };
  const auto get = [=](const Config& config) {
    ConfigList entries;
    for (const auto& entry : config.*field)
      entries.push_back(entry.empty() ? std::string(usual) : std::string(entry));
    return entries;
  };
  return {name, "LIST", help, kind, 0, 0, set, get};
}

/// Gives the only entry of a list.
ConfigKey single(std::string_view name, const ConfigKey& list, std::string_view placeholder,
                 std::string_view help) {
  const auto set = [set_list = list.set](Config& config, const ConfigValue& value) {
    set_list(config, ConfigList{as_text(value)});
  };
  const Kind kind = list.kind == Kind::paths ? Kind::path : Kind::text;
  return {.name = name,
          .placeholder = placeholder,
          .help = help,
          .kind = kind,
          .set = set,
          .stands_for = list.name};
}

ConfigKey live(ConfigKey key) {
  key.live = true;
  return key;
}

ConfigKey verified(void (*verify)(const Config&), ConfigKey key) {
  key.verify = verify;
  return key;
}

std::string clean_name(const std::string& name) { return plain_text(name, max_server_name_letters); }

std::string clean_password(const std::string& password) {
  if (password.size() > max_password_bytes)
    throw InputError(fmt::format("must be at most {} bytes long", max_password_bytes));
  return password;
}

std::string clean_bind(const std::string& address) {
  in6_addr parsed{};
  const std::string bare = address.substr(0, address.find('%'));
  if (address.empty() || address == "localhost" || inet_pton(AF_INET, address.c_str(), &parsed) == 1 ||
      inet_pton(AF_INET6, bare.c_str(), &parsed) == 1) {
    return address;
  }
  throw InputError(fmt::format(R"("{}" is not an IP address)", address));
}

std::string clean_http(const std::string& address) {
  if (find_word(address, std::array<std::string_view, 1>{"off"})) return "off";
  return to_string(parse_http_address(address));
}

ConfigKey password_file() {
  const auto set = [](Config& config, const ConfigValue& value) {
    const std::string bytes = read_file(as_text(value), max_data_file_bytes);
    std::vector<std::string_view> lines = text_lines(bytes, as_text(value));
    std::erase(lines, "");
    if (lines.size() != 1) throw InputError(as_text(value) + " must hold the password on its only line");
    config.password = clean_password(std::string(lines[0]));
  };
  return {.name = "password_file",
          .placeholder = "FILE",
          .help = "A file that holds the password",
          .kind = Kind::path,
          .set = set,
          .stands_for = "password"};
}

ConfigKey seed() {
  const auto set = [](Config& config, const ConfigValue& value) {
    config.seed = std::get<std::uint64_t>(value);
  };
  const auto get = [](const Config& config) {
    return config.seed ? ConfigValue(*config.seed) : ConfigValue();
  };
  return {"seed", "N", "The seed of the first map; the default is random", Kind::whole, 0, UINT64_MAX,
          set,    get};
}

ConfigKey map_size() {
  constexpr std::array<std::uint64_t, 3> sizes{256, 512, 1024};
  ConfigKey key = whole("map_size", &Config::map_cells, 0, sizes.back(),
                        "Cells across a generated map: 256, 512 or 1024; 0 suits the team size");
  key.set = [sizes, set = key.set](Config& config, const ConfigValue& value) {
    const auto cells = std::get<std::uint64_t>(value);
    if (cells != 0 && std::ranges::count(sizes, cells) == 0) throw InputError("must be 256, 512 or 1024");
    set(config, value);
  };
  return key;
}

void verify_data(const Config& config) { try_mod(config.data_dir); }
void verify_modes(const Config& config) { check_modes(config); }
void verify_bans(const Config& config) { read_bans(config.ban_file, date_now()); }
void verify_maps(const Config& config) { check_maps(config); }

void verify_key(const Config& config) {
  if (config.given.contains("key_file")) read_file(config.key_file, max_data_file_bytes);
}

std::vector<ConfigKey> make_keys() {
  constexpr std::uint64_t many = 100000;
  constexpr std::uint64_t day_s = 86400;
  const ConfigKey modes = rotation("modes", &Config::modes, Kind::list, assault_mode,
                                   "What is played, in turn: assault, or missions' ids");
  const ConfigKey maps = rotation("maps", &Config::maps, Kind::paths, generated_map,
                                  "Assault's maps, in turn: generated, or .map and PNG files");
  return {
      live(text("name", &Config::name, "TEXT", clean_name, "What players see the server called")),
      live(text("motd", &Config::motd, "TEXT", checked_line, "A message for each player who joins")),
      live(text("password", &Config::password, "TEXT", clean_password,
                "What players must give to join; as a flag it shows in ps", Kind::secret)),
      password_file(),
      whole("team_size", &Config::team_size, 1, max_team_size,
            "Commanders on each side, with three ships each"),
      live(choice("bot_level", &Config::bot_level, level_names, "How well bots play: easy, normal or hard")),
      verified(verify_data,
               path("data", &Config::data_dir, "DIR", "A folder whose files replace the built-in ones")),
      live(verified(verify_modes, modes)),
      single("mission", modes, "ID", "Play only this mission, in co-op"),
      live(verified(verify_maps, maps)),
      single("map", maps, "FILE", "Play only on this picture of land and water, or Moving AI .map"),
      live(map_size()),
      seed(),
      live(whole("max_matches", &Config::max_matches, 1, many, "Matches at once")),
      live(whole("max_per_address", &Config::max_per_address, 1, many,
                 "Players from one address, loopback aside")),
      whole("max_watchers", &Config::max_watchers, 0, 64, "Watchers in each match"),
      whole("watch_delay_s", &Config::watch_delay_s, least_watch_delay_s, 600,
            "How far behind a watcher of both sides is kept"),
      whole("port", &Config::port, 0, UINT16_MAX, "The UDP port; 0 takes any free one"),
      text("bind", &Config::bind, "ADDR", clean_bind, "Listen on this IP address only, not on all"),
      whole("threads", &Config::threads, 1, 256, "Threads that play matches"),
      text("http", &Config::http, "ADDR:PORT", clean_http, "Serves /metrics, /healthz and /readyz; or off"),
      path("state_dir", &Config::state_dir, "DIR", "Holds the key, bans, replays and admin socket"),
      verified(verify_key,
               path("key_file", &Config::key_file, "FILE", "A key to use in place of the state folder's")),
      verified(verify_bans, path("ban_file", &Config::ban_file, "FILE",
                                 "Where bans are kept, if not in the state folder")),
      path("replay_dir", &Config::replay_dir, "DIR", "Where replays go, if not in the state folder"),
      whole("replay_cap_mb", &Config::replay_cap_mb, 0, 10'000'000,
            "The most that replays may fill; 0 records none"),
      path("admin_socket", &Config::admin_socket, "FILE", "Where admin connects, if not in the state folder"),
      live(choice("log_format", &Config::log_format, log_format_names, "plain or json")),
      live(choice("log_level", &Config::log_level, log_level_names, "debug, info, warning or error")),
      live(whole("drain_s", &Config::drain_s, 0, day_s, "How long matches may go on after SIGTERM")),
  };
}

}  // namespace

std::span<const ConfigKey> config_keys() {
  static const std::vector<ConfigKey> keys = make_keys();
  return keys;
}

std::string flag_for(std::string_view key) {
  std::string flag = "--" + std::string(key);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string variable_for(std::string_view key) {
  std::string variable = "IRONWAKE_";
  for (const char letter : key)
    variable += static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return variable;
}

}  // namespace ironwake::server
