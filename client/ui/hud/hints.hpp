// What a commander could do or watch while their own ships have no fight on their hands.
#pragma once

#include "client/input/order_controller.hpp"

namespace ironwake::client {

/// How long each tip stays.
inline constexpr Tick tip_ticks = ticks(10);

struct Hint {
  std::string words;
  Mark mark;
  Slots ships;  ///< Those to send to the mark. With none, it is only something to look at.
};

/// Work for the ships that are idle, or else a fight of the team's to watch. There must be a seat. A mission
/// has its objectives instead.
std::optional<Hint> hint(const ClientMatch& match);

/// How to give orders, until the player has given a few. After that each tip is shown at most once, in the
/// quiet at the start of an Assault. Empty when there is nothing to say.
std::string opening_tip(const ClientMatch& match, const Bindings& keys, int orders_given);

}  // namespace ironwake::client
