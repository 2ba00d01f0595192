// The names of a room's players.
#pragma once

#include "server/rooms/player.hpp"

namespace ironwake::server {

/// `wanted`, with a number added if a player, a bot or the server has that name in any letter case.
std::string distinct_name(Players players, const std::string& wanted);

/// Every seat's commander, human or bot, and the watchers of each side.
Roster list_commanders(Players players, const World& world);

}  // namespace ironwake::server
