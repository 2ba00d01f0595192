#include "shared/view/match_status.hpp"

namespace ironwake {

/// Keeps the score as the server does, since the roster is not sent again for each sinking.
void MatchStatus::tally(const Sinking& sunk) {
  if (is_commanded(sunk.ship)) ++roster.commanders[index(seat_of(sunk.ship))].lost;
  const bool counts = is_commanded(sunk.ship) || (is_neutral(sunk.ship) && in_mission_);
  if (counts && is_commanded(sunk.by)) ++roster.commanders[index(seat_of(sunk.by))].sunk;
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
          [&](const Sinking& sunk) { return !is_neutral(sunk.ship) || team_of(sunk.by) == team_of(seat); },
          [&](const Recap& recap) { return seat_of(recap.ship) == seat; },
          [&](const Report& report) { return report.team.value_or(team_of(seat)) == team_of(seat); },
          [&](const Ping& ping) { return team_of(ping.from) == team_of(seat); },
          [&](const Chat& chat) { return !chat.team_only || team_of(*chat.from) == team_of(seat); },
          [](const Dialogue&) { return true; }},
      notice);
}

}  // namespace ironwake
