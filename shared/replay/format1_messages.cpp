#include "proto/replay_format1.pb.h"
#include "shared/core/plain_text.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/replay/format1.hpp"
#include "shared/story/dialogue_file.hpp"

namespace ironwake::format1 {
namespace {

using Entry = wire::format1::Entry;

int amount(std::uint32_t value) { return checked<int>(value, 1U << 28U); }

template <class Enum>
Enum one_of(std::uint32_t number, std::initializer_list<Enum> values) {
  return values.begin()[checked<std::size_t>(number, values.size())];
}

Team side_numbered(std::uint32_t number) { return one_of(number, {Team::blue, Team::red}); }

Vec2 read(const wire::format1::Point& in, const MatchInfo& match) {
  if (!is_finite({in.x(), in.y()})) throw ProtocolError("a point is not finite");
  return match.map->clamp({in.x(), in.y()});
}

MatchInfo read(const Entry::MatchInfo& in) {
  const bool is_mission = !in.mission().empty();
  return {.server_name = plain_text(in.server_name(), max_chat_letters),
          .rules = shared_rules(in.rules()),
          .map = shared_map(in.map()),
          .team_size = 1 + checked<int>(in.team_size() - 1, max_team_size),
          .mission = plain_text(in.mission(), max_chat_letters),
          .time_limit_ticks = amount(in.time_limit_ticks()),
          .mode = {std::string(is_mission ? patrol_mode : assault_mode), is_mission, !is_mission, 1}};
}

Roster read(const Entry::Roster& in, const MatchInfo& match) {
  Roster roster;
  for (const auto& one : in.commanders()) {
    roster.commanders.push_back({plain_text(one.name(), max_name_letters), one.human(), one.away(),
                                 one.wants_rematch(), amount(one.sunk()), amount(one.lost())});
  }
  if (roster.commanders.size() != seat_count(match.team_size))
    throw ProtocolError("the roster does not fit the match");
  return roster;
}

Outcome read(const Entry::Outcome& in, const MatchInfo& match) {
  Outcome outcome{.ending = one_of(in.ending(), {Ending::base, Ending::time, Ending::objectives}),
                  .ticks = amount(in.ticks())};
  if (in.has_winner()) outcome.winner = side_numbered(in.winner());
  for (const auto& one : in.scores()) {
    outcome.scores.push_back({amount(one.sunk()), amount(one.lost()), amount(one.shots()), amount(one.hits()),
                              static_cast<float>(one.ship_damage()), static_cast<float>(one.base_damage())});
  }
  if (outcome.scores.size() != seat_count(match.team_size))
    throw ProtocolError("the scores do not fit the match");
  return outcome;
}

Sinking read(const Entry::Sinking& in, const MatchInfo& match) {
  const UnitId ship = unit_numbered(in.ship(), match);
  return {ship, checked<ClassId>(in.ship_class(), match.rules->classes.size()),
          match.layout().owner_of(unit_numbered(in.by(), match)),
          checked<WeaponId>(in.weapon(), match.rules->weapons.size()), match.layout().owner_of(ship)};
}

Report read(const Entry::Report& in, const MatchInfo& match) {
  using enum News;
  Report report{
      .news = one_of(in.news(), {scanned, won, taken, distress, razed, too_far, unscanned, landed, warped,
                                 warp_cancelled, mishap_hull, mishap_energy, mishap_delay, mishap_astray}),
      .ship = unit_numbered(in.ship(), match),
      .number = amount(in.number()),
      .seconds = amount(in.seconds())};
  if (in.has_team()) report.team = side_numbered(in.team());
  if (is_about_site(report.news)) {
    report.site = checked<SiteId>(in.site(), match.map->settlements().size());
  } else if (!match.layout().fleets().has(report.ship)) {
    throw ProtocolError("a report is about no commander's ship");
  }
  return report;
}

Dialogue read(const Entry::Dialogue& in) {
  using enum Portrait;
  if (in.lines().empty() || number(in.lines_size()) > max_dialogue_lines)
    throw ProtocolError("a dialogue cannot be read");
  Dialogue dialogue;
  for (const auto& line : in.lines()) {
    dialogue.lines.push_back(
        {plain_text(line.speaker(), 2 * max_name_letters),
         one_of(line.portrait(), {admiral, officer, navigator, settler, harvester, raider}),
         plain_text(line.text(), max_speech_letters)});
  }
  return dialogue;
}

std::vector<Objective> read(const Entry::Objectives& in, const MatchInfo& match) {
  std::vector<Objective> objectives;
  objectives.reserve(checked<std::size_t>(number(in.objectives_size()), 256));
  for (const auto& one : in.objectives()) {
    objectives.push_back({plain_text(one.text(), max_chat_letters), one.done(), amount(one.count()),
                          amount(one.goal()),
                          one.has_mark() ? std::optional(read(one.mark(), match)) : std::nullopt});
  }
  return objectives;
}

Insight read(const Entry::Plans& in, const MatchInfo& match) {
  Insight plans;
  for (const auto& intent : in.intents()) {
    plans.intents.push_back(
        {unit_numbered(intent.ship(), match), plain_text(intent.duty(), max_name_letters)});
    for (const auto& point : intent.points()) plans.intents.back().points.push_back(read(point, match));
  }
  return plans;
}

}  // namespace

UnitId unit_numbered(std::uint64_t number, const MatchInfo& match) {
  constexpr std::size_t bases = 2;
  constexpr std::size_t a_faction = 9;
  const auto id = checked<std::size_t>(number, ship_count(match));
  if (id >= first_fleet_ship) return match.layout().fleets()[id - first_fleet_ship];
  if (id < bases) return match.layout().rows_of(id == 0 ? Team::blue : Team::red)[0];
  return match.layout().rows_of(id < bases + a_faction ? Team::harvesters
                                                       : Team::raiders)[(id - bases) % a_faction];
}

std::optional<ServerMessage> decode_message(const std::string& bytes, const MatchInfo* current) {
  const auto in = parse<Entry>(bytes);
  if (in.has_match_info()) return FramedMatchInfo{read(in.match_info())};
  if (current == nullptr) throw ProtocolError("the match is not described");
  const MatchInfo& match = *current;
  const auto seat = [&](std::uint32_t id) { return checked<SeatId>(id, seat_count(match.team_size)); };
  switch (in.kind_case()) {
    case Entry::kRoster: return read(in.roster(), match);
    case Entry::kOutcome: return read(in.outcome(), match);
    case Entry::kSinking: return read(in.sinking(), match);
    case Entry::kReport: return read(in.report(), match);
    case Entry::kDialogue: return read(in.dialogue());
    case Entry::kObjectives: return read(in.objectives(), match);
    case Entry::kPlans: return read(in.plans(), match);
    case Entry::kPing:
      return Ping{one_of(in.ping().kind(), {PingKind::attack, PingKind::defend}),
                  read(in.ping().point(), match), seat(in.ping().seat())};
    case Entry::kChat:
      return Chat{plain_text(in.chat().text(), max_chat_letters),
                  in.chat().team_only() && in.chat().has_seat(),
                  in.chat().has_seat() ? std::optional(seat(in.chat().seat())) : std::nullopt,
                  plain_text(in.chat().name(), max_name_letters)};
    default: return std::nullopt;
  }
}

void add_gauges(const View& first, std::vector<Timed<Announcement>>& log) {
  std::vector<Objective> gauges;
  for (const Team side : teams) {
    if (const Contact* base = find_base(first, side)) gauges.push_back({.side = side, .unit = base->id});
  }
  for (Timed<Announcement>& told : log) {
    if (auto* listed = std::get_if<std::vector<Objective>>(&told.what))
      listed->insert(listed->end(), gauges.begin(), gauges.end());
  }
  log.insert(log.begin(), {first.tick, gauges});
}

}  // namespace ironwake::format1
