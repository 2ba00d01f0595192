// What it takes to bring someone into a match.
#pragma once

#include "server/host/player.hpp"
#include "server/host/venue.hpp"
#include "shared/view/situation.hpp"

namespace ironwake {

struct Showing {
  Briefing briefing;  ///< With no seat or side.
  const Venue* venue = nullptr;
  std::shared_ptr<const Chart> chart;

  /// Their snapshots start after `tick`.
  void brief(Player& player, Tick tick, const Situation& situation) const;
};

}  // namespace ironwake
