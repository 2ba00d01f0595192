#include "shared/net/dispatches.hpp"

#include <map>
#include <mutex>
#include <utility>

#include <zstd.h>

#include "proto/messages.pb.h"
#include "shared/core/input.hpp"
#include "shared/core/names.hpp"
#include "shared/net/protocol.hpp"
#include "shared/net/requests.hpp"
#include "shared/rules/data.hpp"

namespace ironwake {
namespace {

constexpr std::size_t count_limit = 1U << 28U;

template <class Value>
std::uint32_t number(Value value) {
  return static_cast<std::uint32_t>(value);
}

int count(std::uint32_t value) { return checked<int>(value, count_limit); }

std::string compress(std::string_view bytes) {
  constexpr int level = 9;
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), level));
  return packed;
}

std::string expand(const std::string& packed, std::size_t max_bytes) {
  std::string bytes(max_bytes, '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) != 0) throw ProtocolError("compressed data is damaged or too large");
  bytes.resize(size);
  return bytes;
}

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
  Sea sea(std::move(coast), {decode(in.blue_base()), decode(in.red_base())}, in.relief_seed());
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

FramedBriefing decode(const wire::Briefing& in) {
  Briefing briefing{plain_text(in.server_name(), max_chat_letters), share(in.rules(), unpack_rules),
                    share(in.map(), unpack_sea), 1 + checked<int>(in.team_size() - 1, max_team_size)};
  if (in.has_seat()) briefing.seat = checked<SeatId>(in.seat(), seat_count(briefing.team_size));
  return {std::move(briefing), {in.frame_of_tick_zero(), in.first_frame()}};
}

Roster decode(const wire::Roster& in, std::size_t seats) {
  Roster roster{.can_pause = in.can_pause(), .paused = in.paused()};
  if (std::cmp_not_equal(in.commanders_size(), seats))
    throw ProtocolError("the roster does not fit the match");
  for (const wire::Commander& one : in.commanders()) {
    roster.commanders.push_back({plain_text(one.name(), max_name_letters), one.human(), one.away(),
                                 one.wants_rematch(), count(one.sunk()), count(one.lost())});
  }
  return roster;
}

Outcome decode(const wire::Outcome& in, std::size_t seats) {
  Outcome outcome{.ending = checked<Ending>(in.ending(), index(Ending::time) + 1),
                  .ticks = count(in.ticks()),
                  .next_match_s = count(in.next_match_s())};
  if (in.has_winner()) outcome.winner = checked<Team>(in.winner(), teams.size());
  if (std::cmp_not_equal(in.scores_size(), seats)) throw ProtocolError("the scores do not fit the match");
  for (const wire::Score& one : in.scores()) {
    outcome.scores.push_back({count(one.sunk()), count(one.lost()), count(one.shots()), count(one.hits()),
                              static_cast<float>(one.ship_damage()), static_cast<float>(one.base_damage())});
  }
  return outcome;
}

Notice decode_notice(const wire::Dispatch& in, const Briefing& match) {
  const auto ship = [&](std::uint32_t id) { return checked<ShipId>(id, ship_count(match.team_size)); };
  const auto weapon = [&](std::uint32_t id) { return checked<WeaponId>(id, match.rules->weapons.size()); };
  if (in.has_ping()) return ironwake::decode(in.ping(), seat_count(match.team_size));
  if (in.has_chat()) return ironwake::decode(in.chat(), seat_count(match.team_size));
  if (in.has_sinking()) {
    const wire::Sinking& sunk = in.sinking();
    return Sinking{ship(sunk.ship()), checked<ClassId>(sunk.ship_class(), match.rules->classes.size()),
                   ship(sunk.by()), weapon(sunk.weapon())};
  }
  if (!in.has_recap()) throw ProtocolError("a message is of no known kind");
  Recap recap{ship(in.recap().ship())};
  constexpr int most_harms = 32;
  if (is_base(recap.ship) || in.recap().harms_size() > most_harms)
    throw ProtocolError("a recap cannot be read");
  for (const wire::Harm& harm : in.recap().harms()) {
    recap.harms.push_back({ship(harm.by()), weapon(harm.weapon()), static_cast<float>(harm.damage())});
  }
  return recap;
}

}  // namespace

std::string pack(const Rules& rules) { return compress(rules.source); }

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
  out.set_land(compress(changes));
  encode(sea.base(Team::blue), *out.mutable_blue_base());
  encode(sea.base(Team::red), *out.mutable_red_base());
  out.set_relief_seed(sea.relief_seed());
  return out.SerializeAsString();
}

std::string encode(const FramedBriefing& framed, const std::string& packed_rules,
                   const std::string& packed_sea) {
  wire::Dispatch dispatch;
  wire::Briefing& out = *dispatch.mutable_briefing();
  out.set_server_name(framed.briefing.server_name);
  out.set_rules(packed_rules);
  out.set_map(packed_sea);
  out.set_team_size(number(framed.briefing.team_size));
  if (framed.briefing.seat) out.set_seat(number(*framed.briefing.seat));
  out.set_frame_of_tick_zero(framed.frames.of_tick_zero);
  out.set_first_frame(framed.frames.first);
  return dispatch.SerializeAsString();
}

std::string encode(const Roster& roster) {
  wire::Dispatch dispatch;
  wire::Roster& out = *dispatch.mutable_roster();
  for (const Commander& commander : roster.commanders) {
    wire::Commander& one = *out.add_commanders();
    one.set_name(commander.name);
    one.set_human(commander.human);
    one.set_away(commander.away);
    one.set_wants_rematch(commander.wants_rematch);
    one.set_sunk(number(commander.sunk));
    one.set_lost(number(commander.lost));
  }
  out.set_can_pause(roster.can_pause);
  out.set_paused(roster.paused);
  return dispatch.SerializeAsString();
}

std::string encode(const Outcome& outcome) {
  wire::Dispatch dispatch;
  wire::Outcome& out = *dispatch.mutable_outcome();
  if (outcome.winner) out.set_winner(number(*outcome.winner));
  out.set_ending(number(outcome.ending));
  out.set_ticks(number(outcome.ticks));
  out.set_next_match_s(number(outcome.next_match_s));
  for (const Score& score : outcome.scores) {
    wire::Score& one = *out.add_scores();
    one.set_sunk(number(score.sunk));
    one.set_lost(number(score.lost));
    one.set_shots(number(score.shots));
    one.set_hits(number(score.hits));
    one.set_ship_damage(number(std::round(score.ship_damage)));
    one.set_base_damage(number(std::round(score.base_damage)));
  }
  return dispatch.SerializeAsString();
}

std::string encode(const Notice& notice) {
  wire::Dispatch dispatch;
  std::visit(Overloaded{[&](const Ping& ping) { encode(ping, *dispatch.mutable_ping()); },
                        [&](const Chat& chat) { encode(chat, *dispatch.mutable_chat()); },
                        [&](const Sinking& sinking) {
                          wire::Sinking& out = *dispatch.mutable_sinking();
                          out.set_ship(number(sinking.ship));
                          out.set_ship_class(number(sinking.ship_class));
                          out.set_by(number(sinking.by));
                          out.set_weapon(number(sinking.weapon));
                        },
                        [&](const Recap& recap) {
                          dispatch.mutable_recap()->set_ship(number(recap.ship));
                          for (const Harm& harm : recap.harms) {
                            wire::Harm& out = *dispatch.mutable_recap()->add_harms();
                            out.set_by(number(harm.by));
                            out.set_weapon(number(harm.weapon));
                            out.set_damage(number(std::round(harm.damage)));
                          }
                        }},
             notice);
  return dispatch.SerializeAsString();
}

Dispatch decode_dispatch(const std::string& bytes, const Briefing* current) {
  wire::Dispatch in;
  if (!in.ParseFromString(bytes)) throw ProtocolError("a message cannot be read");
  if (in.has_briefing()) return decode(in.briefing());
  if (current == nullptr) throw ProtocolError("a message came before the briefing");
  if (in.has_roster()) return decode(in.roster(), seat_count(current->team_size));
  if (in.has_outcome()) return decode(in.outcome(), seat_count(current->team_size));
  return decode_notice(in, *current);
}

}  // namespace ironwake
