// Who and what is on a server, as its operator is shown them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shared/core/ids.hpp"

namespace ironwake {

struct PlayerEntry {
  std::uint64_t id = 0;  ///< Stays the same when they rejoin.
  std::size_t match = 0;
  std::string name;
  std::string side;     ///< Or "watching".
  std::string address;  ///< Where they were last heard from.
  bool connected = false;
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

struct Census {
  std::vector<MatchEntry> matches;
  std::vector<PlayerEntry> players;
};

/// Why that IP address may not be here, in words for the player. Empty when it may. Any thread calls it.
using AddressBar = std::function<std::string(const std::string& address)>;

}  // namespace ironwake
