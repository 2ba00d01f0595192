// What is drawn on the water for a commander: the selection, routes, queued orders, and weapons' reach.
#pragma once

#include "client/input/command.hpp"

namespace ironwake {

/// The points of a closed ring.
std::vector<Vec2> circle(Vec2 centre, float radius_m);

std::vector<WaterLine> markings(const Battle& battle, const Command& command,
                                const std::optional<Mark>& hovered);

/// The places of the open objectives, each once.
std::vector<Vec2> objective_marks(const Battle& battle);

}  // namespace ironwake
