// What a commander could do or watch while their own ships have no fight on their hands.
#pragma once

#include "client/input/command.hpp"

namespace ironwake {

struct Counsel {
  std::string words;
  Mark mark;
  Slots ships;  ///< Those to send to the mark. With none, it is only something to look at.
};

/// Work for the ships that are idle, or else a fight of the team's to watch. There must be a seat. A mission
/// has its objectives instead.
std::optional<Counsel> counsel(const Battle& battle);

/// Whether none of the player's ships has an enemy near it.
bool all_is_quiet(const Battle& battle);

}  // namespace ironwake
