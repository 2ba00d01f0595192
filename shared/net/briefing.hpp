// A briefing, with its map and rules, to and from its Protobuf form.
#pragma once

#include <string>

#include "shared/view/messages.hpp"

namespace ironwake {

namespace wire {
class Briefing;
}

/// How a briefing's ticks are numbered on the wire.
struct Frames {
  std::uint32_t of_tick_zero = 0;
  std::uint32_t first = 0;
};

struct FramedBriefing {
  Briefing briefing;
  Frames frames;
};

/// The bulky parts of a briefing, which a server packs once for all its players.
std::string pack(const Rules& rules);
std::string pack(const Sea& sea);

std::string encode(const FramedBriefing& framed, const std::string& packed_rules,
                   const std::string& packed_sea);

/// Throws ProtocolError.
FramedBriefing decode_briefing(const wire::Briefing& in);

}  // namespace ironwake
