// Which orders wait in a ship's queue: the rule that the server applies, and that a paused client shows.
#pragma once

#include "shared/view/order.hpp"

namespace ironwake {

/// Whether a standing order goes into the queue of a ship that is carrying out `current`.
constexpr bool waits_its_turn(const Order& order, Verb current) {
  return order.queued && (is_voyage(order.verb) || order.verb == Verb::stop) && current != Verb::stop &&
         current != Verb::helm;
}

/// Whether an order to a ship that is sunk or in warp sends it somewhere on its return.
constexpr bool sets_rally_point(Verb verb) {
  return verb == Verb::move || verb == Verb::attack || verb == Verb::attack_move || verb == Verb::follow ||
         verb == Verb::orbit;
}

}  // namespace ironwake
