#include "server/rooms/roster.hpp"

#include <set>

#include <fmt/format.h>

#include "server/match/match_events.hpp"
#include "shared/core/plain_text.hpp"

namespace ironwake::server {

std::string distinct_name(Players players, const std::string& wanted) {
  std::set<std::string> taken{fold_case(server_speaker)};
  for (const std::shared_ptr<Player>& player : players) taken.insert(fold_case(player->name));
  for (std::size_t seat = 0; seat < seat_count(max_team_size); ++seat)
    taken.insert(fold_case(bot_name(seat)));

  const std::string stem = wanted.empty() ? "Commander" : wanted;
  std::string name = stem;
  for (int number = 2; taken.contains(fold_case(name)); ++number)
    name = fmt::format("{} {}", plain_text(stem, max_name_letters - 4), number);
  return name;
}

Roster list_commanders(Players players, const World& world) {
  Roster roster = roster_of_bots(world);
  for (const std::shared_ptr<Player>& player : players) {
    if (player->asked_to_watch)
      roster.watchers.push_back({player->name, *player->asked_to_watch, player->watched.has_value()});
    if (!player->seat) continue;
    Commander& commander = roster.commanders[index(*player->seat)];
    commander = {player->name, true, player->away, player->wants_rematch, commander.sunk, commander.lost};
  }
  return roster;
}

}  // namespace ironwake::server
