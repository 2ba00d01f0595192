// What a server sends reliably, to and from its Protobuf form.
#pragma once

#include "shared/net/briefing.hpp"

namespace ironwake {

using Dispatch = std::variant<FramedBriefing, Announcement, Insight>;

std::string encode(const Announcement& announcement);
std::string encode(const Insight& insight);

/// Checks every id against `current`, which is null before the first briefing. Throws ProtocolError.
Dispatch decode_dispatch(const std::string& bytes, const Briefing* current);

}  // namespace ironwake
