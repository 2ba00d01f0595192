// Who and what is on a server, as its operator is shown them.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/core/ids.hpp"
#include "shared/view/phrase.hpp"

namespace ironwake::server {

struct PlayerEntry {
  std::uint64_t id = 0;  ///< Stays the same when they rejoin.
  std::size_t match = 0;
  std::string name;
  std::string side;     ///< Or "watching".
  std::string address;  ///< Where they were last heard from.
  bool connected = false;
  std::optional<std::chrono::sys_seconds> left;  ///< When, if they have.
};

struct MatchEntry {
  std::size_t id = 0;
  std::string mode;
  std::string map;
  Tick tick = 0;
  bool over = false;
  int commanders = 0;
  int watchers = 0;
};

inline constexpr std::size_t max_recent_players = 1000;

struct ServerListing {
  std::vector<MatchEntry> matches;
  std::vector<PlayerEntry> players;
  std::vector<PlayerEntry> recent;  ///< The last who have left, newest first.
};

/// Why that IP address may not be here. None when it may. Any thread calls it.
using BanCheck = std::function<Phrase(const std::string& address)>;

}  // namespace ironwake::server
