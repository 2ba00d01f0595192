#include "server/host/roster.hpp"

#include <fmt/format.h>

#include "shared/core/input.hpp"
#include "shared/core/names.hpp"

namespace ironwake {
namespace {

constexpr std::array<std::string_view, 16> seabirds{
    "Petrel", "Gannet",    "Skua",  "Fulmar",     "Tern",  "Cormorant", "Osprey", "Puffin",
    "Auk",    "Albatross", "Noddy", "Shearwater", "Prion", "Eider",     "Plover", "Kittiwake"};

}  // namespace

std::string bot_name(std::size_t seat) {
  const std::string_view bird = seabirds[seat % seabirds.size()];
  return seat < seabirds.size() ? std::string(bird) : fmt::format("{} {}", bird, seat / seabirds.size() + 1);
}

std::optional<SeatId> free_seat(Players players, const ServerSettings& settings, std::optional<Team> side) {
  const int team_size = settings.team_size;
  PerTeam<int> humans{};
  for (const std::shared_ptr<Player>& player : players) {
    if (player->seat) ++humans[index(team_of(*player->seat))];
  }
  if (!side || humans[index(*side)] == team_size)
    side = humans[index(Team::red)] < humans[index(Team::blue)] ? Team::red : Team::blue;
  if (!settings.mission.empty()) side = Team::blue;
  for (std::size_t number = index(*side); number < seat_count(team_size); number += teams.size()) {
    const std::optional seat = static_cast<SeatId>(number);
    if (std::ranges::find(players, seat, &Player::seat) == players.end()) return seat;
  }
  return std::nullopt;
}

std::string distinct_name(Players players, const std::string& wanted) {
  std::vector<std::string> names;
  for (const std::shared_ptr<Player>& player : players) names.push_back(player->name);
  for (std::size_t seat = 0; seat < seat_count(max_team_size); ++seat) names.push_back(bot_name(seat));
  const std::vector<std::string_view> taken(names.begin(), names.end());

  const std::string stem = wanted.empty() ? "Commander" : wanted;
  std::string name = stem;
  for (int number = 2; find_word(name, taken); ++number)
    name = fmt::format("{} {}", plain_text(stem, max_name_letters - 4), number);
  return name;
}

std::vector<Commander> list_commanders(Players players, std::span<const Score> scores) {
  std::vector<Commander> commanders;
  commanders.reserve(scores.size());
  for (const Score& score : scores)
    commanders.push_back({.name = bot_name(commanders.size()), .sunk = score.sunk, .lost = score.lost});
  for (const std::shared_ptr<Player>& player : players) {
    if (!player->seat) continue;
    Commander& commander = commanders[index(*player->seat)];
    commander = {player->name, true, player->away, player->wants_rematch, commander.sunk, commander.lost};
  }
  return commanders;
}

}  // namespace ironwake
