// What it takes to bring someone into a match.
#pragma once

#include "server/rooms/player.hpp"
#include "server/rooms/server_assets.hpp"
#include "shared/view/match_status.hpp"

namespace ironwake::server {

struct JoinInfo {
  MatchInfo match_info;  ///< With no seat or side.
  const ServerAssets* assets = nullptr;
  std::shared_ptr<const LoadedMap> loaded_map;

  /// Their snapshots start after `tick`.
  void send_match_info(Player& player, Tick tick, const MatchStatus& match_status) const;
};

}  // namespace ironwake::server
