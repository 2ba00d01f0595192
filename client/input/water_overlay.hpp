// What is drawn on the water for a commander: the selection, routes, queued orders, and weapons' reach.
#pragma once

#include "client/input/order_controller.hpp"

namespace ironwake::client {

/// The points of a closed ring.
std::vector<Vec2> circle(Vec2 centre, float radius_m);

std::vector<WaterLine> water_overlay(const ClientMatch& match, const OrderController& orders,
                                     const std::optional<Mark>& hovered);

/// The places of the open objectives, each once.
std::vector<Vec2> objective_marks(const ClientMatch& match);

}  // namespace ironwake::client
