// Checks players' orders, and gives them to their ships.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

/// An order is dropped unless its numbers are finite, its target is in sight, and any weapon that it names is
/// loaded and in range.
void apply_orders(World& world, std::span<const SeatOrder> orders);

}  // namespace ironwake::server
