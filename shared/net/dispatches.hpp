// What a server sends reliably, to and from its Protobuf form.
#pragma once

#include <string>

#include "shared/view/messages.hpp"

namespace ironwake {

/// How a briefing's ticks are numbered on the wire.
struct Frames {
  std::uint32_t of_tick_zero = 0;
  std::uint32_t first = 0;
};

struct FramedBriefing {
  Briefing briefing;
  Frames frames;
};

using Dispatch = std::variant<FramedBriefing, Roster, Outcome, Notice>;

/// The bulky parts of a briefing, which a server packs once for all its players.
std::string pack(const Rules& rules);
std::string pack(const Sea& sea);

std::string encode(const FramedBriefing& framed, const std::string& packed_rules,
                   const std::string& packed_sea);
std::string encode(const Roster& roster);
std::string encode(const Outcome& outcome);
std::string encode(const Notice& notice);

/// Checks every id against `current`, which is null before the first briefing. Throws ProtocolError.
Dispatch decode_dispatch(const std::string& bytes, const Briefing* current);

}  // namespace ironwake
