// What lasts as long as its cause: smoke and fire aboard, shields, beams, tracers, exhaust and smoke screens.
#pragma once

#include "client/render/emitter.hpp"
#include "client/render/flotilla.hpp"

namespace ironwake::render {

void show_vessel(const Emitter& emit, Sprites& sprites, const Flotilla& flotilla, const Vessel& vessel);
void show_shot(const Emitter& emit, Sprites& sprites, const SceneShot& shot);

}  // namespace ironwake::render
