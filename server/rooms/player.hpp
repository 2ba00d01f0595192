// Someone in a room: a commander, or a watcher.
#pragma once

#include "server/rooms/rate_limiter.hpp"
#include "server/rooms/server_session.hpp"
#include "server/sim/world.hpp"

namespace ironwake::server {

/// How the lobby and the operator know a player.
struct Ticket {
  std::uint64_t player = 0;
  std::uint64_t admission = 0;  ///< Tells this one from the player's earlier ones. None has 0.
  std::string address;
};

struct Player {
  Player(const JoinRequest& request, bool local_admin, Time now)
      : session(now, local_admin),
        token(request.token),
        instance(request.instance),
        address_group(request.address_group),
        room_code(request.joining.room_code),
        is_local_admin(local_admin),
        active(now) {}

  /// The team whose View they get.
  [[nodiscard]] std::optional<Team> side() const { return seat ? team_of(*seat) : watched; }

  /// Whether they see everything, late.
  [[nodiscard]] bool is_delayed() const { return !side() && !is_local_admin; }

  ServerSession session;
  Ticket ticket;
  std::string token;
  std::uint64_t instance;
  std::string address_group;
  std::string room_code;
  bool is_local_admin;  ///< A watcher of their own server, who sees all at once and may study and change the
                        ///< bots.
  std::string name;
  std::optional<SeatId> seat;
  std::optional<Team> asked_to_watch;
  std::optional<Team> watched;          ///< The same, for as long as they may.
  std::weak_ptr<const Player> sponsor;  ///< The commander who agreed to that.
  std::optional<Team> next_side;        ///< Asked for, and due in the next match.
  FleetChoice fleet{};
  std::optional<UnitId> studied;
  bool away = false;
  bool wants_rematch = false;
  Time active;  ///< When they last asked for anything.
  Time changed_side;
  RateLimiter talk;
};

using Players = std::span<const std::shared_ptr<Player>>;

}  // namespace ironwake::server
