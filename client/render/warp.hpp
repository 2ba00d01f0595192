// Warp as it is seen on the sea: a drive spooling up, the leap through a gate, and the warning of an arrival.
#pragma once

#include "client/render/emitter.hpp"
#include "client/render/flotilla.hpp"

namespace ironwake::render {

void show_warps(const Emitter& emit, Sprites& sprites, const Flotilla& flotilla);

}  // namespace ironwake::render
