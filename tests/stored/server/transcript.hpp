// Replays and maps as lines of text, to compare with those that an earlier release gave for the same files.
#pragma once

#include <string>
#include <vector>

#include "shared/replay/replay.hpp"

namespace ironwake {

using Transcript = std::vector<std::string>;

Transcript transcribe(const Map& map);

/// Of a format 1 replay: its rules and map, its log, and what each side saw.
Transcript transcribe(Replay& replay);

}  // namespace ironwake
