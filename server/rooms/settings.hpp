// How a server is set up.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/modes/mode_table.hpp"
#include "shared/rules/rules.hpp"
#include "shared/transport/address.hpp"

namespace ironwake::server {

inline constexpr int least_watch_delay_s = 10;
inline constexpr std::size_t max_server_name_letters = 60;
inline constexpr std::string_view key_file_name = "server-key.pem";

/// What users call an empty entry of `maps`.

inline constexpr std::string_view generated_map = "generated";

struct ServerSettings {
  std::string name = "Ironwake server";
  std::string bind;                   ///< An IP address. Empty listens on all of them, IPv4 and IPv6.
  std::uint16_t port = default_port;  ///< 0 takes any free one.
  std::filesystem::path data_dir;     ///< Overrides the built-in rules and trees.

  // Each is gone through in turn, and must have an entry.
  std::vector<std::string> modes{""};           ///< Names of modes, and ids of missions. "" is Assault.
  std::vector<std::filesystem::path> maps{""};  ///< Moving AI .map or PNG files. "" is a generated map.

  int team_size = 4;
  Level bot_level = Level::normal;
  int map_cells = 0;                  ///< 256, 512 or 1024; 0 suits the team size.
  std::optional<std::uint64_t> seed;  ///< Of the first map. None picks one at random.
  Tick head_start = 0;                ///< How much of the first match is played before anyone sees it.

  std::string password;            ///< Empty lets anyone in.
  std::string motd;                ///< Plain text, said to each player who joins.
  std::filesystem::path key_file;  ///< Is made if it is missing. Empty makes a key that is not kept.

  int max_watchers = 8;    ///< Of one match.
  int watch_delay_s = 60;  ///< How late everything is shown. At least least_watch_delay_s.

  std::filesystem::path replay_dir;  ///< Empty records nothing, as does a cap of 0.
  int replay_cap_mb = 1024;

  int threads = 1;
  int max_matches = 256;
  int max_per_address = 64;  ///< Players from one IP address. Loopback is not counted.

  /// The server inside a player's own game: it shows its own machine everything at once, allows pausing, lets
  /// nobody go idle while they are alone, and waits for Rematch.
  bool embedded = false;

  /// Empty when no mission is played.
  [[nodiscard]] std::string_view first_mission() const {
    for (const std::string& id : modes) {
      if (!id.empty() && !is_mode(id)) return id;
    }
    return "";
  }

  [[nodiscard]] std::string_view first_mode() const {
    if (is_co_op()) return patrol_mode;
    return modes.front().empty() ? assault_mode : modes.front();
  }

  /// Whether all humans are on the blue side, in every mode.
  [[nodiscard]] bool is_co_op() const { return !first_mission().empty(); }

  /// The humans that one match can seat.
  [[nodiscard]] std::size_t capacity() const {
    return is_co_op() ? static_cast<std::size_t>(team_size) : seat_count(team_size);
  }
};

}  // namespace ironwake::server
