// Someone in a room: a commander, or a watcher.
#pragma once

#include "server/host/allowance.hpp"
#include "server/host/line.hpp"
#include "server/sim/world.hpp"

namespace ironwake {

struct Link;

/// How the lobby and the operator know a player.
struct Ticket {
  std::uint64_t player = 0;
  std::uint64_t admission = 0;  ///< Tells this one from the player's earlier ones. None has 0.
  std::string address;
};

struct Player {
  Player(const Greeting& greeting, bool is_insider, Time now)
      : line(now, is_insider),
        token(greeting.token),
        instance(greeting.instance),
        household(greeting.household),
        room_code(greeting.joining.room_code),
        insider(is_insider),
        active(now) {}

  /// The team whose View they get.
  [[nodiscard]] std::optional<Team> side() const { return seat ? team_of(*seat) : watched; }

  /// Whether they see everything, late.
  [[nodiscard]] bool in_gallery() const { return !side() && !insider; }

  Line line;
  std::shared_ptr<Link> link;  ///< Null while they are cut off.
  Ticket ticket;
  std::string token;
  std::uint64_t instance;
  std::string household;
  std::string room_code;
  bool insider;  ///< A watcher of their own server, who sees all at once and may study and change the bots.
  std::string name;
  std::optional<SeatId> seat;
  std::optional<Team> asked_to_watch;
  std::optional<Team> watched;          ///< The same, for as long as they may.
  std::weak_ptr<const Player> sponsor;  ///< The commander who agreed to that.
  std::optional<Team> next_side;        ///< Asked for, and due in the next match.
  FleetChoice fleet{};
  std::optional<ShipId> studied;
  bool away = false;
  bool wants_rematch = false;
  Time active;  ///< When they last asked for anything.
  Time changed_side;
  Allowance talk;
};

using Players = std::span<const std::shared_ptr<Player>>;

}  // namespace ironwake
