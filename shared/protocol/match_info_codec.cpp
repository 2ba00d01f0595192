#include "shared/protocol/match_info_codec.hpp"

#include <map>
#include <mutex>

#include "proto/messages.pb.h"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/protocol/client_messages.hpp"
#include "shared/protocol/compression.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/rules/rules_file.hpp"

namespace ironwake {
namespace {

Rules unpack_rules(const std::string& packed) {
  try {
    return read_rules(open_received_rules(expand(packed, max_rules_source_bytes), "its rules.toml"));
  } catch (const InputError& error) {
    throw ProtocolError(error.what());
  }
}

Map unpack_map(const std::string& packed) {
  wire::Map in;
  if (!in.ParseFromString(packed) || std::min(in.width(), in.height()) < min_map_cells)
    throw ProtocolError("the map cannot be read");
  Coast coast(checked<int>(in.width(), max_map_cells + 1), checked<int>(in.height(), max_map_cells + 1));
  const std::span<Ground> cells = coast.cells();
  const std::string changes = expand(in.land(), cells.size());
  if (changes.size() != cells.size()) throw ProtocolError("the map is cut short");
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const bool land_above = at >= in.width() && cells[at - in.width()] == Ground::land;
    cells[at] = land_above != (changes[at] != 0) ? Ground::land : Ground::water;
  }
  std::vector<Vec2> settlements(checked<std::size_t>(number(in.settlements_size()), max_settlements + 1));
  std::ranges::transform(in.settlements(), settlements.begin(),
                         [](const wire::Point& point) { return decode(point); });
  Map map(std::move(coast), {decode(in.blue_base()), decode(in.red_base())}, in.relief_seed(), settlements);
  if (!std::ranges::all_of(settlements, [&](Vec2 at) { return map.contains(at); }))
    throw ProtocolError("a settlement is off the map");
  if (within(map.base(Team::blue), map.base(Team::red), cell_m))
    throw ProtocolError("the bases are in one place");
  if (map.is_land(map.base(Team::blue)) || map.is_land(map.base(Team::red)))
    throw ProtocolError("a base is on land");
  return map;
}

/// Many sessions in one process, as in a swarm, unpack and hold each map and each set of rules once.
template <class Thing>
std::shared_ptr<const Thing> share(const std::string& packed, Thing (*unpack)(const std::string&)) {
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const Thing>> known;
  const std::lock_guard lock(mutex);
  std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<const Thing> thing = known[packed].lock();
  if (!thing) known[packed] = thing = std::make_shared<const Thing>(unpack(packed));
  return thing;
}

}  // namespace

std::shared_ptr<const Rules> shared_rules(const std::string& packed) { return share(packed, unpack_rules); }
std::shared_ptr<const Map> shared_map(const std::string& packed) { return share(packed, unpack_map); }

FramedMatchInfo decode_match_info(const wire::MatchInfo& in) {
  MatchInfo match_info{plain_text(in.server_name(), max_chat_letters), shared_rules(in.rules()),
                       shared_map(in.map()), 1 + checked<int>(in.team_size() - 1, max_team_size)};
  match_info.mission = plain_text(in.mission(), max_chat_letters);
  if (in.has_seat()) match_info.seat = checked<SeatId>(in.seat(), seat_count(match_info.team_size));
  if (in.has_side()) match_info.side = checked<Team>(in.side(), teams.size());
  if (match_info.seat && match_info.side != team_of(*match_info.seat))
    throw ProtocolError("the seat is on another side");
  match_info.mode = {plain_text(in.mode().id(), max_name_letters), in.mode().co_op(), in.mode().attrition(),
                     checked<std::size_t>(in.mode().side_rows(), max_side_rows + 1)};
  match_info.time_limit_ticks = checked<Tick>(in.time_limit_ticks(), tick_limit);
  match_info.delay_ticks = checked<Tick>(in.delay_ticks(), tick_limit);
  return {std::move(match_info), {in.frame_of_tick_zero(), in.first_frame()}};
}

std::string pack(const Rules& rules) { return compress(rules.source, Effort::thorough); }

std::string pack(const Map& map) {
  const std::span<const Ground> cells = map.coast().cells();
  const auto width = static_cast<std::size_t>(map.coast().width());
  std::string changes(cells.size(), '\0');
  for (std::size_t at = 0; at < cells.size(); ++at) {
    changes[at] = cells[at] != (at < width ? Ground::water : cells[at - width]) ? 1 : 0;
  }
  wire::Map out;
  out.set_width(number(width));
  out.set_height(number(map.coast().height()));
  out.set_land(compress(changes, Effort::thorough));
  encode(map.base(Team::blue), *out.mutable_blue_base());
  encode(map.base(Team::red), *out.mutable_red_base());
  out.set_relief_seed(map.relief_seed());
  for (const Vec2 site : map.settlements()) encode(site, *out.add_settlements());
  return out.SerializeAsString();
}

std::string encode(const FramedMatchInfo& framed, const std::string& packed_rules,
                   const std::string& packed_map) {
  wire::ServerMessage message;
  wire::MatchInfo& out = *message.mutable_match_info();
  out.set_server_name(framed.match_info.server_name);
  out.set_mission(framed.match_info.mission);
  const ModeInfo& mode = framed.match_info.mode;
  out.mutable_mode()->set_id(mode.id);
  out.mutable_mode()->set_co_op(mode.co_op);
  out.mutable_mode()->set_attrition(mode.attrition);
  out.mutable_mode()->set_side_rows(number(mode.side_rows));
  out.set_rules(packed_rules);
  out.set_map(packed_map);
  out.set_team_size(number(framed.match_info.team_size));
  if (framed.match_info.seat) out.set_seat(number(*framed.match_info.seat));
  if (framed.match_info.side) out.set_side(number(*framed.match_info.side));
  out.set_time_limit_ticks(number(framed.match_info.time_limit_ticks));
  out.set_delay_ticks(number(framed.match_info.delay_ticks));
  out.set_frame_of_tick_zero(framed.frames.of_tick_zero);
  out.set_first_frame(framed.frames.first);
  return message.SerializeAsString();
}

}  // namespace ironwake
