// What lasts as long as its cause: smoke and fire aboard, shields, beams, tracers, exhaust and smoke screens.
#pragma once

#include "client/render/effects/emitter.hpp"
#include "client/render/models/ship_poses.hpp"

namespace ironwake::client::render {

void show_vessel(const Emitter& emit, Sprites& sprites, const ShipPoses& poses, const Vessel& vessel);
void show_shot(const Emitter& emit, Sprites& sprites, const SceneShot& shot);

}  // namespace ironwake::client::render
