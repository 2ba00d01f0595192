#include "server/host/showing.hpp"

namespace ironwake {

void Showing::brief(Player& player, Tick tick, const Situation& situation) const {
  FramedBriefing framed{briefing,
                        {frame_of_tick_zero, frame_of_tick_zero + static_cast<std::uint32_t>(tick) + 1}};
  framed.briefing.seat = player.seat;
  framed.briefing.side = player.side();
  player.line.brief(framed, venue->packed_rules, chart->packed);
  player.line.dispatch(encode(situation.roster));
  if (!situation.objectives.empty()) player.line.dispatch(encode(situation.objectives));
  if (situation.outcome) player.line.dispatch(encode(*situation.outcome));
}

}  // namespace ironwake
