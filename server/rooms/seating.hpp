// Who sits where: friends together, a returning player in their old seat, and nobody where they could use
// what they have just seen from the other side.
#pragma once

#include "server/rooms/player.hpp"
#include "server/rooms/settings.hpp"

namespace ironwake::server {

/// A room remembers this many who have left.
inline constexpr std::size_t remembered_leavers = 256;

class Seating {
 public:
  explicit Seating(const ServerSettings& settings) : settings_(&settings) {}

  /// None when every seat has a human.
  [[nodiscard]] std::optional<SeatId> choose(Players players, const JoinRequest& newcomer, Time now) const;

  /// A bot's seat on that side, or else on the other. With no side, on the one with fewer humans. In
  /// co-op, blue.
  [[nodiscard]] std::optional<SeatId> free_seat(Players players, std::optional<Team> side) const;

  /// Whether someone of that address group has that side's View, or had it too lately for it to be stale.
  [[nodiscard]] bool has_seen(Players players, const std::string& address_group, Team side, Time now) const;

  void note_leaver(const Player& player, Time now);
  void start_match() { leavers_.clear(); }

 private:
  struct Leaver {
    std::string token;
    std::string address_group;
    std::optional<SeatId> seat;
    Team side = Team::blue;
    Time left;
  };

  [[nodiscard]] bool left_lately(const std::string& address_group, Team side, Time now) const;

  const ServerSettings* settings_;
  std::deque<Leaver> leavers_;  ///< Newest first.
};

}  // namespace ironwake::server
