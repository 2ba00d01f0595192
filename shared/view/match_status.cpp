#include "shared/view/match_status.hpp"

namespace ironwake {

/// Keeps the score as the server does, since the roster is not sent again for each sinking.
void MatchStatus::tally(const Sinking& sunk) {
  if (sunk.owner.commander) ++roster.commanders[index(*sunk.owner.commander)].lost;
  const bool counts = sunk.owner.commander || (is_neutral(sunk.owner.team) && co_op_);
  if (counts && sunk.by.commander) ++roster.commanders[index(*sunk.by.commander)].sunk;
}

void MatchStatus::hear(const Announcement& announcement) {
  std::visit(Overloaded{[&](const Roster& newer) { roster = newer; },
                        [&](const Outcome& result) { outcome = result; },
                        [&](const std::vector<Objective>& newer) { objectives = newer; },
                        [&](const Notice& notice) {
                          if (const auto* sunk = std::get_if<Sinking>(&notice)) tally(*sunk);
                        }},
             announcement);
}

bool is_for(const Notice& notice, SeatId seat) {
  return std::visit(
      Overloaded{
          [&](const Sinking& sunk) { return !is_neutral(sunk.owner.team) || sunk.by.team == team_of(seat); },
          [&](const Recap& recap) { return seat_of(recap.ship) == seat; },
          [&](const Report& report) { return report.team.value_or(team_of(seat)) == team_of(seat); },
          [&](const Ping& ping) { return team_of(ping.from) == team_of(seat); },
          [&](const Chat& chat) { return !chat.team_only || team_of(*chat.from) == team_of(seat); },
          [](const Dialogue&) { return true; }},
      notice);
}

}  // namespace ironwake
