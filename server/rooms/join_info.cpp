#include "server/rooms/join_info.hpp"

namespace ironwake::server {

void JoinInfo::send_match_info(Player& player, Tick tick, const MatchStatus& match_status) const {
  MatchInfo own = match_info;
  own.seat = player.seat;
  own.side = player.side();
  player.session.send_match_info(own, tick, assets->packed_rules, loaded_map->packed);
  player.session.send_message(encode(match_status.roster));
  if (!match_status.objectives.empty()) player.session.send_message(encode(match_status.objectives));
  if (match_status.outcome) player.session.send_message(encode(*match_status.outcome));
}

}  // namespace ironwake::server
