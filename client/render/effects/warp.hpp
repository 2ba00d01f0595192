// Warp as it is seen on the sea: a drive spooling up, the leap through a gate, and the warning of an arrival.
#pragma once

#include "client/render/effects/emitter.hpp"
#include "client/render/models/ship_poses.hpp"

namespace ironwake::client::render {

void show_warps(const Emitter& emit, Sprites& sprites, const ShipPoses& poses);

}  // namespace ironwake::client::render
