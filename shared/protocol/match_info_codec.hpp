// A MatchInfo, with its map and rules, to and from its Protobuf form.
#pragma once

#include <string>

#include "shared/view/messages.hpp"

namespace ironwake {

namespace wire {
class MatchInfo;
}

/// How a MatchInfo's ticks are numbered on the wire.
struct Frames {
  std::uint32_t of_tick_zero = 0;
  std::uint32_t first = 0;
};

struct FramedMatchInfo {
  MatchInfo match_info;
  Frames frames;
};

/// The bulky parts of a MatchInfo, which a server packs once for all its players.
std::string pack(const Rules& rules);
std::string pack(const Map& map);

/// Unpack them. Both throw ProtocolError.
std::shared_ptr<const Rules> shared_rules(const std::string& packed);
std::shared_ptr<const Map> shared_map(const std::string& packed);

std::string encode(const FramedMatchInfo& framed, const std::string& packed_rules,
                   const std::string& packed_map);

/// Throws ProtocolError.
FramedMatchInfo decode_match_info(const wire::MatchInfo& in);

}  // namespace ironwake
