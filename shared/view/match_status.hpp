// How a match stands, as someone who has heard its announcements knows.
#pragma once

#include "shared/view/messages.hpp"

namespace ironwake {

struct MatchStatus {
  MatchStatus() = default;
  explicit MatchStatus(const MatchInfo& match)
      : roster{std::vector<Commander>(seat_count(match.team_size))}, co_op_(match.mode.co_op) {}

  void hear(const Announcement& announcement);

  Roster roster;
  std::optional<Outcome> outcome;
  std::vector<Objective> objectives;

 private:
  void tally(const Sinking& sunk);

  bool co_op_ = false;
};

/// Whether a seat may be told a notice.
bool is_for(const Notice& notice, SeatId seat);

}  // namespace ironwake
