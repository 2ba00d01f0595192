#include "shared/net/briefing.hpp"

#include <map>
#include <mutex>

#include "proto/messages.pb.h"
#include "shared/core/input.hpp"
#include "shared/core/names.hpp"
#include "shared/net/compression.hpp"
#include "shared/net/protocol.hpp"
#include "shared/net/requests.hpp"
#include "shared/rules/data.hpp"

namespace ironwake {
namespace {

Rules unpack_rules(const std::string& packed) {
  try {
    return parse_rules(expand(packed, max_data_file_bytes), "its rules.toml");
  } catch (const InputError& error) {
    throw ProtocolError(error.what());
  }
}

Sea unpack_sea(const std::string& packed) {
  wire::Map in;
  if (!in.ParseFromString(packed) || std::min(in.width(), in.height()) < min_map_cells)
    throw ProtocolError("the map cannot be read");
  Coast coast(checked<int>(in.width(), max_map_cells + 1), checked<int>(in.height(), max_map_cells + 1));
  const std::span<Terrain> cells = coast.cells();
  const std::string changes = expand(in.land(), cells.size());
  if (changes.size() != cells.size()) throw ProtocolError("the map is cut short");
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const bool land_above = at >= in.width() && cells[at - in.width()] == Terrain::land;
    cells[at] = land_above != (changes[at] != 0) ? Terrain::land : Terrain::water;
  }
  std::vector<Vec2> settlements(checked<std::size_t>(number(in.settlements_size()), max_settlements + 1));
  std::ranges::transform(in.settlements(), settlements.begin(),
                         [](const wire::Point& point) { return decode(point); });
  Sea sea(std::move(coast), {decode(in.blue_base()), decode(in.red_base())}, in.relief_seed(), settlements);
  if (!std::ranges::all_of(settlements, [&](Vec2 at) { return sea.contains(at); }))
    throw ProtocolError("a settlement is off the map");
  if (within(sea.base(Team::blue), sea.base(Team::red), cell_m))
    throw ProtocolError("the bases are in one place");
  if (sea.is_land(sea.base(Team::blue)) || sea.is_land(sea.base(Team::red)))
    throw ProtocolError("a base is on land");
  return sea;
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

FramedBriefing decode_briefing(const wire::Briefing& in) {
  Briefing briefing{plain_text(in.server_name(), max_chat_letters), share(in.rules(), unpack_rules),
                    share(in.map(), unpack_sea), 1 + checked<int>(in.team_size() - 1, max_team_size)};
  briefing.mission = plain_text(in.mission(), max_chat_letters);
  if (in.has_seat()) briefing.seat = checked<SeatId>(in.seat(), seat_count(briefing.team_size));
  if (in.has_side()) briefing.side = checked<Team>(in.side(), teams.size());
  if (briefing.seat && briefing.side != team_of(*briefing.seat))
    throw ProtocolError("the seat is on another side");
  briefing.time_limit_ticks = checked<Tick>(in.time_limit_ticks(), tick_limit);
  briefing.delay_ticks = checked<Tick>(in.delay_ticks(), tick_limit);
  return {std::move(briefing), {in.frame_of_tick_zero(), in.first_frame()}};
}

std::string pack(const Rules& rules) { return compress(rules.source, Effort::thorough); }

std::string pack(const Sea& sea) {
  const std::span<const Terrain> cells = sea.coast().cells();
  const auto width = static_cast<std::size_t>(sea.coast().width());
  std::string changes(cells.size(), '\0');
  for (std::size_t at = 0; at < cells.size(); ++at) {
    changes[at] = cells[at] != (at < width ? Terrain::water : cells[at - width]) ? 1 : 0;
  }
  wire::Map out;
  out.set_width(number(width));
  out.set_height(number(sea.coast().height()));
  out.set_land(compress(changes, Effort::thorough));
  encode(sea.base(Team::blue), *out.mutable_blue_base());
  encode(sea.base(Team::red), *out.mutable_red_base());
  out.set_relief_seed(sea.relief_seed());
  for (const Vec2 site : sea.settlements()) encode(site, *out.add_settlements());
  return out.SerializeAsString();
}

std::string encode(const FramedBriefing& framed, const std::string& packed_rules,
                   const std::string& packed_sea) {
  wire::Dispatch dispatch;
  wire::Briefing& out = *dispatch.mutable_briefing();
  out.set_server_name(framed.briefing.server_name);
  out.set_mission(framed.briefing.mission);
  out.set_rules(packed_rules);
  out.set_map(packed_sea);
  out.set_team_size(number(framed.briefing.team_size));
  if (framed.briefing.seat) out.set_seat(number(*framed.briefing.seat));
  if (framed.briefing.side) out.set_side(number(*framed.briefing.side));
  out.set_time_limit_ticks(number(framed.briefing.time_limit_ticks));
  out.set_delay_ticks(number(framed.briefing.delay_ticks));
  out.set_frame_of_tick_zero(framed.frames.of_tick_zero);
  out.set_first_frame(framed.frames.first);
  return dispatch.SerializeAsString();
}

}  // namespace ironwake
