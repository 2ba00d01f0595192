// What each Effect of a Scene looks like: muzzle flashes, splashes, hits and explosions.
#pragma once

#include "client/render/effects/emitter.hpp"
#include "client/render/models/ship_poses.hpp"

namespace ironwake::client::render {

void show_effect(const Emitter& emit, const ShipPoses& poses, const Effect& effect);

}  // namespace ironwake::client::render
