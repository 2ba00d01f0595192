// What each Effect of a Scene looks like: muzzle flashes, splashes, hits and explosions.
#pragma once

#include "client/render/emitter.hpp"
#include "client/render/flotilla.hpp"

namespace ironwake::render {

void show_effect(const Emitter& emit, const Flotilla& flotilla, const Effect& effect);

}  // namespace ironwake::render
