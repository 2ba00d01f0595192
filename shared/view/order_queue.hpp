// Which orders wait in a ship's queue: the rule that the server applies, and that a paused client shows.
#pragma once

#include "shared/view/order.hpp"

namespace ironwake {

/// Whether a standing order goes into the queue of a ship that is carrying out `current`.
constexpr bool waits_its_turn(const Order& order, Verb current) {
  return order.queued && order.verb < Verb::warp && current != Verb::stop && current != Verb::helm;
}

}  // namespace ironwake
