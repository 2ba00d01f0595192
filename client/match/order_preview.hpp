// Shows an order that was given in a pause, which the server will not carry out or answer until that ends.
#pragma once

#include "client/match/client_match.hpp"

namespace ironwake::client {

/// Writes what the order will do into the battle's latest fleet, with straight lines for routes. The next
/// snapshot replaces that with the truth.
void preview_order(ClientMatch& match, const Order& order);

}  // namespace ironwake::client
