// What is drawn on the water for a commander: the selection, routes, queued orders, and weapons' reach.
#pragma once

#include "client/input/battle_input.hpp"

namespace ironwake::client {

/// The points of a closed ring.
std::vector<Vec2> circle(Vec2 centre, float radius_m);

/// The places of the open objectives, each once.
std::vector<Vec2> objective_marks(const ClientMatch& match);

/// Sets the scene's lines: the commander's own, and the match's overlay.
void lay_water_overlay(ClientMatch& match, const BattleInput& input);

}  // namespace ironwake::client
