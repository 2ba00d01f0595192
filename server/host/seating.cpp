#include "server/host/seating.hpp"

namespace ironwake {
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

bool Seating::left_lately(const std::string& household, Team side, Time now) const {
  return std::ranges::any_of(leavers_, [&](const Leaver& leaver) {
    return leaver.household == household && leaver.side == side &&
           now - leaver.left < std::chrono::seconds(settings_->watch_delay_s);
  });
}

bool Seating::has_seen(Players players, const std::string& household, Team side, Time now) const {
  return left_lately(household, side, now) || std::ranges::any_of(players, [&](const auto& player) {
           return player->household == household && player->side() == side;
         });
}

std::optional<SeatId> Seating::choose(Players players, const Greeting& newcomer, Time now) const {
  const auto before = std::ranges::find(leavers_, newcomer.token, &Leaver::token);
  if (before != leavers_.end())
    return before->seat && is_free(players, *before->seat) ? before->seat : free_seat(players, before->side);

  for (const Team side : teams) {
    const auto watches = [&](const auto& player) {
      return player->household == newcomer.household && player->watched == side;
    };
    const bool knows = left_lately(newcomer.household, side, now) || std::ranges::any_of(players, watches);
    if (knows && !left_lately(newcomer.household, opponent(side), now)) return free_seat(players, side);
  }

  const Joining& wishes = newcomer.joining;
  const auto ally = std::ranges::find_if(players, [&](const auto& player) {
    return player->seat && !wishes.room_code.empty() && player->room_code == wishes.room_code;
  });
  return free_seat(players, wishes.side || ally == players.end() ? wishes.side : (*ally)->side());
}

void Seating::note_leaver(const Player& player, Time now) {
  if (!player.side()) return;
  leavers_.push_front({player.token, player.household, player.seat, *player.side(), now});
  if (leavers_.size() > remembered_leavers) leavers_.pop_back();
}

}  // namespace ironwake
