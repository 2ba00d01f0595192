#include "shared/view/situation.hpp"

namespace ironwake {

/// Keeps the score as the server does, since the roster is not sent again for each sinking.
void Situation::tally(const Sinking& sunk) {
  if (is_commanded(sunk.ship)) ++roster.commanders[index(seat_of(sunk.ship))].lost;
  const bool counts = is_commanded(sunk.ship) || (is_neutral(sunk.ship) && in_mission_);
  if (counts && is_commanded(sunk.by)) ++roster.commanders[index(seat_of(sunk.by))].sunk;
}

void Situation::hear(const Announcement& announcement) {
  std::visit(Overloaded{[&](const Roster& newer) { roster = newer; },
                        [&](const Outcome& result) { outcome = result; },
                        [&](const std::vector<Objective>& newer) { objectives = newer; },
                        [&](const Notice& notice) {
                          if (const auto* sunk = std::get_if<Sinking>(&notice)) tally(*sunk);
                        }},
             announcement);
}

}  // namespace ironwake
