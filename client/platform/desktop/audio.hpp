// Sound on a desktop, through SFML and OpenAL.
#pragma once

#include <memory>

#include "client/platform/audio_output.hpp"

namespace ironwake::client {

/// Null when there is no device.
std::unique_ptr<AudioOutput> open_desktop_audio();

}  // namespace ironwake::client
