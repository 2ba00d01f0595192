#include "server/rooms/seating.hpp"

namespace ironwake::server {
namespace {

bool is_free(Players players, SeatId seat) {
  return std::ranges::find(players, std::optional(seat), &Player::seat) == players.end();
}

}  // namespace

std::optional<SeatId> Seating::free_seat(Players players, std::optional<Team> side) const {
  const int team_size = settings_->team_size;
  PerTeam<int> humans{};
  for (const std::shared_ptr<Player>& player : players) {
    if (player->seat) ++humans[index(team_of(*player->seat))];
  }
  if (!side || humans[index(*side)] == team_size)
    side = humans[index(Team::red)] < humans[index(Team::blue)] ? Team::red : Team::blue;
  if (settings_->is_co_op()) side = Team::blue;
  for (std::size_t number = index(*side); number < seat_count(team_size); number += teams.size()) {
    if (is_free(players, static_cast<SeatId>(number))) return static_cast<SeatId>(number);
  }
  return std::nullopt;
}

bool Seating::left_lately(const std::string& address_group, Team side, Time now) const {
  return std::ranges::any_of(leavers_, [&](const Leaver& leaver) {
    return leaver.address_group == address_group && leaver.side == side &&
           now - leaver.left < std::chrono::seconds(settings_->watch_delay_s);
  });
}

bool Seating::has_seen(Players players, const std::string& address_group, Team side, Time now) const {
  return left_lately(address_group, side, now) || std::ranges::any_of(players, [&](const auto& player) {
           return player->address_group == address_group && player->side() == side;
         });
}

std::optional<SeatId> Seating::choose(Players players, const JoinRequest& newcomer, Time now) const {
  const auto before = std::ranges::find(leavers_, newcomer.token, &Leaver::token);
  if (before != leavers_.end())
    return before->seat && is_free(players, *before->seat) ? before->seat : free_seat(players, before->side);

  for (const Team side : teams) {
    const auto watches = [&](const auto& player) {
      return player->address_group == newcomer.address_group && player->watched == side;
    };
    const bool knows =
        left_lately(newcomer.address_group, side, now) || std::ranges::any_of(players, watches);
    if (knows && !left_lately(newcomer.address_group, opponent(side), now)) return free_seat(players, side);
  }

  const JoinOptions& options = newcomer.joining;
  const auto ally = std::ranges::find_if(players, [&](const auto& player) {
    return player->seat && !options.room_code.empty() && player->room_code == options.room_code;
  });
  return free_seat(players, options.side || ally == players.end() ? options.side : (*ally)->side());
}

void Seating::note_leaver(const Player& player, Time now) {
  if (!player.side()) return;
  leavers_.push_front({player.token, player.address_group, player.seat, *player.side(), now});
  if (leavers_.size() > remembered_leavers) leavers_.pop_back();
}

}  // namespace ironwake::server
