// Reads the insides of a format 1 replay into today's types. It is frozen, with messages, tables and dead
// reckoning of its own, and nothing past it knows of that format. Everything throws ProtocolError.
#pragma once

#include "shared/protocol/server_messages.hpp"
#include "shared/replay/replay.hpp"

namespace ironwake::format1 {

/// The format numbered both bases first, then 9 ships for each neutral faction, then three a seat.
inline constexpr std::size_t first_fleet_ship = 20;
inline std::size_t ship_count(const MatchInfo& match) {
  return first_fleet_ship + 3 * seat_count(match.team_size);
}
UnitId unit_numbered(std::uint64_t number, const MatchInfo& match);

std::optional<ServerMessage> decode_message(const std::string& bytes, const MatchInfo* current);

ViewReader read_views(const MatchInfo& match, const std::string& stream, Tick key_tick);

/// The format has no objectives for the sides' gauges. They are the bases that the match began with.
void add_gauges(const View& first, std::vector<Timed<Announcement>>& log);

}  // namespace ironwake::format1
