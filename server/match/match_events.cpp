#include "server/match/match_events.hpp"

#include <utility>

#include <fmt/format.h>

namespace ironwake::server {
namespace {

constexpr std::array<std::string_view, 16> seabirds{
    "Petrel", "Gannet",    "Skua",  "Fulmar",     "Tern",  "Cormorant", "Osprey", "Puffin",
    "Auk",    "Albatross", "Noddy", "Shearwater", "Prion", "Eider",     "Plover", "Kittiwake"};

}  // namespace

std::string bot_name(std::size_t seat) {
  const std::string_view bird = seabirds[seat % seabirds.size()];
  return seat < seabirds.size() ? std::string(bird) : fmt::format("{} {}", bird, seat / seabirds.size() + 1);
}

Roster roster_of_bots(const World& world) {
  Roster roster;
  for (const Score& score : world.scores)
    roster.commanders.push_back(
        {.name = bot_name(roster.commanders.size()), .sunk = score.sunk, .lost = score.lost});
  return roster;
}

std::span<const Announcement> MatchEvents::announce(const Match& match) {
  const World& world = match.world();
  latest_.assign(world.notices.begin(), world.notices.end());
  for (const Chat& remark : match.remarks())
    latest_.emplace_back(Chat{{}, true, remark.from, bot_name(index(*remark.from)), remark.phrase});
  if (match.objectives() != objectives_) latest_.emplace_back(objectives_ = match.objectives());
  if (world.outcome && !std::exchange(told_outcome_, true)) latest_.emplace_back(*world.outcome);
  return latest_;
}

}  // namespace ironwake::server
