// What a server sends reliably, to and from its Protobuf form.
#pragma once

#include "shared/protocol/match_info_codec.hpp"

namespace ironwake {

using ServerMessage = std::variant<FramedMatchInfo, Announcement, Insight>;

std::string encode(const Announcement& announcement);
std::string encode(const Insight& insight);

/// Checks every id against `current`, which is null before the first MatchInfo. Throws ProtocolError.
/// None for one that only a later release knows.
std::optional<ServerMessage> decode_server_message(const std::string& bytes, const MatchInfo* current);

}  // namespace ironwake
