// What a commander should be warned of: torpedoes on their way, and where hits came from.
#pragma once

#include "client/match/client_match.hpp"

namespace ironwake::client {

struct IncomingTorpedo {
  Vec2 position;         ///< Where it is drawn.
  std::size_t slot = 0;  ///< The ship that it is running at.
};

/// The enemy torpedoes in sight that could reach one of the player's ships in the next few seconds.
std::vector<IncomingTorpedo> incoming_torpedoes(const ClientMatch& match);

/// Whether the player's base has been hit in the last few seconds.
bool base_under_fire(const ClientMatch& match);

/// From 1 when one of the player's ships has just been hit to 0 a moment later.
float sting(const ClientMatch& match, std::size_t slot);

}  // namespace ironwake::client
