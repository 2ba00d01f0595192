// The players of a room: their seats and their names.
#pragma once

#include "server/host/line.hpp"
#include "server/host/settings.hpp"
#include "server/sim/world.hpp"

namespace ironwake {

struct Player {
  Player(const Greeting& greeting, Time now)
      : line(now, greeting.joining.watch), token(greeting.token), instance(greeting.instance), active(now) {}

  Line line;
  std::string token;
  std::uint64_t instance;
  std::string name;
  std::optional<SeatId> seat;
  FleetChoice fleet{};
  std::optional<ShipId> studied;
  bool away = false;
  bool wants_rematch = false;
  Time active;       ///< When they last asked for anything.
  Time quiet_until;  ///< Each message or ping pushes this on, which limits their rate.
  Time changed_side;
};

using Players = std::span<const std::shared_ptr<Player>>;

/// A bot's seat on the side that is asked for, or else on the side with fewer humans. In a mission, blue.
std::optional<SeatId> free_seat(Players players, const ServerSettings& settings, std::optional<Team> side);

std::string bot_name(std::size_t seat);

/// `wanted`, with a number added if a player or a bot has that name in any letter case.
std::string distinct_name(Players players, const std::string& wanted);

/// Every seat's commander, human or bot.
std::vector<Commander> list_commanders(Players players, std::span<const Score> scores);

}  // namespace ironwake
