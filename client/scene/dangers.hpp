// What a commander should be warned of: torpedoes on their way, and where hits came from.
#pragma once

#include "client/scene/battle.hpp"

namespace ironwake {

struct IncomingTorpedo {
  Vec2 position;         ///< Where it is drawn.
  std::size_t slot = 0;  ///< The ship that it is running at.
};

/// The enemy torpedoes in sight that could reach one of the player's ships in the next few seconds.
std::vector<IncomingTorpedo> incoming_torpedoes(const Battle& battle);

/// Whether the player's base has been hit in the last few seconds.
bool base_under_fire(const Battle& battle);

/// From 1 when one of the player's ships has just been hit to 0 a moment later.
float sting(const Battle& battle, std::size_t slot);

}  // namespace ironwake
