#include "server/host/showing.hpp"

namespace ironwake {

void Showing::brief(Player& player, Tick tick, const Situation& situation) const {
  Briefing own = briefing;
  own.seat = player.seat;
  own.side = player.side();
  player.line.brief(own, tick, venue->packed_rules, chart->packed);
  player.line.dispatch(encode(situation.roster));
  if (!situation.objectives.empty()) player.line.dispatch(encode(situation.objectives));
  if (situation.outcome) player.line.dispatch(encode(*situation.outcome));
}

}  // namespace ironwake
