#include "shared/protocol/server_messages.hpp"

#include <utility>

#include "proto/messages.pb.h"
#include "shared/core/plain_text.hpp"
#include "shared/protocol/client_messages.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/story/dialogue_file.hpp"

namespace ironwake {
namespace {

constexpr std::size_t count_limit = 1U << 28U;

int count(std::uint32_t value) { return checked<int>(value, count_limit); }

Roster decode(const wire::Roster& in, std::size_t seats) {
  Roster roster{.can_pause = in.can_pause(), .paused = in.paused()};
  if (std::cmp_not_equal(in.commanders_size(), seats))
    throw ProtocolError("the roster does not fit the match");
  for (const wire::Commander& one : in.commanders()) {
    roster.commanders.push_back({plain_text(one.name(), max_name_letters), one.human(), one.away(),
                                 one.wants_rematch(), count(one.sunk()), count(one.lost())});
  }
  for (const wire::SideWatcher& one : in.watchers()) {
    roster.watchers.push_back(
        {plain_text(one.name(), max_name_letters), checked<Team>(one.side(), teams.size()), one.live()});
  }
  return roster;
}

Outcome decode(const wire::Outcome& in, std::size_t seats) {
  Outcome outcome{
      .ending = in.ending() < ending_count ? static_cast<Ending>(in.ending()) : Ending::objectives,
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

Report decode(const wire::Report& in, const MatchInfo& match) {
  Report report{known<News>(in.news(), news_count)};
  if (in.has_team()) report.team = checked<Team>(in.team(), teams.size());
  if (is_about_site(report.news)) report.site = checked<SiteId>(in.site(), match.map->settlements().size());
  report.ship = checked<UnitId>(in.ship(), match.layout().size());
  if (!is_about_site(report.news) && !match.layout().fleets().has(report.ship))
    throw ProtocolError("a report is about no commander's ship");
  report.number = count(in.number());
  report.seconds = count(in.seconds());
  return report;
}

Dialogue decode(const wire::Dialogue& in) {
  if (in.lines().empty() || number(in.lines_size()) > max_dialogue_lines)
    throw ProtocolError("a dialogue cannot be read");
  Dialogue dialogue;
  for (const auto& line : in.lines()) {
    dialogue.lines.push_back(
        {plain_text(line.speaker(), 2 * max_name_letters),
         line.portrait() < portrait_names.size() ? static_cast<Portrait>(line.portrait()) : Portrait::officer,
         plain_text(line.text(), max_speech_letters)});
  }
  return dialogue;
}

std::vector<Objective> decode(const wire::Objectives& in, const MatchInfo& match) {
  constexpr std::size_t most_objectives = 256;
  std::vector<Objective> objectives;
  objectives.reserve(checked<std::size_t>(number(in.objectives_size()), most_objectives));
  for (const auto& one : in.objectives()) {
    objectives.push_back(
        {plain_text(one.text(), max_chat_letters), one.done(), count(one.count()), count(one.goal()),
         one.has_mark() ? std::optional(match.map->clamp(ironwake::decode(one.mark()))) : std::nullopt});
    if (one.has_side()) objectives.back().side = checked<Team>(one.side(), teams.size());
    if (one.has_unit()) objectives.back().unit = checked<UnitId>(one.unit(), match.layout().size());
  }
  return objectives;
}

Insight decode(const wire::Insight& in, const MatchInfo& match) {
  const auto ship = [&](std::uint32_t id) { return checked<UnitId>(id, match.layout().size()); };
  const auto point = [&](const wire::Point& at) { return match.map->clamp(ironwake::decode(at)); };
  Insight insight{ship(in.ship()), plain_text(in.tree(), max_chat_letters),
                  checked<float>(in.boldness_percent(), 101) / 100};
  insight.decided = in.decided();
  for (const auto& step : in.entered())
    insight.entered.push_back({plain_text(step.tree(), max_chat_letters), step.line()});
  for (const auto& belief : in.beliefs())
    insight.beliefs.push_back({ship(belief.ship()), point(belief.position()), count(belief.age_s())});
  for (const auto& intent : in.intents()) {
    insight.intents.push_back({ship(intent.ship()), plain_text(intent.duty(), max_name_letters)});
    for (const wire::Point& at : intent.points()) insight.intents.back().points.push_back(point(at));
  }
  return insight;
}

void encode(const Report& report, wire::Report& out) {
  out.set_news(number(report.news));
  if (report.team) out.set_team(number(*report.team));
  out.set_site(number(report.site));
  out.set_ship(number(report.ship));
  out.set_number(number(report.number));
  out.set_seconds(number(report.seconds));
}

void encode(const Dialogue& dialogue, wire::Dialogue& out) {
  for (const Speech& speech : dialogue.lines) {
    auto& line = *out.add_lines();
    line.set_speaker(speech.speaker);
    line.set_portrait(number(speech.portrait));
    line.set_text(speech.text);
  }
}

void encode(Owner owner, wire::Owner& out) {
  out.set_team(number(owner.team));
  if (owner.commander) out.set_commander(number(*owner.commander));
}

Owner decode(const wire::Owner& in, const MatchInfo& match) {
  return in.has_commander() ? owner_at(checked<SeatId>(in.commander(), seat_count(match.team_size)))
                            : Owner{checked<Team>(in.team(), factions.size())};
}

Notice decode_notice(const wire::ServerMessage& in, const MatchInfo& match) {
  const auto ship = [&](std::uint32_t id) { return checked<UnitId>(id, match.layout().size()); };
  const auto weapon = [&](std::uint32_t id) { return checked<WeaponId>(id, match.rules->weapons.size()); };
  if (in.has_ping()) return ironwake::decode(in.ping(), seat_count(match.team_size));
  if (in.has_chat()) return ironwake::decode(in.chat(), seat_count(match.team_size));
  if (in.has_report()) return decode(in.report(), match);
  if (in.has_dialogue()) return decode(in.dialogue());
  if (in.has_sinking()) {
    const wire::Sinking& sunk = in.sinking();
    return Sinking{ship(sunk.ship()), checked<ClassId>(sunk.ship_class(), match.rules->classes.size()),
                   decode(sunk.by(), match), weapon(sunk.weapon()), decode(sunk.owner(), match)};
  }
  if (!in.has_recap()) throw NotUnderstood();
  Recap recap{ship(in.recap().ship())};
  constexpr int most_harms = 32;
  if (!match.layout().fleets().has(recap.ship) || in.recap().damage_taken_size() > most_harms)
    throw ProtocolError("a recap cannot be read");
  for (const wire::Damage& harm : in.recap().damage_taken()) {
    recap.damage_taken.push_back(
        {decode(harm.by(), match), weapon(harm.weapon()), static_cast<float>(harm.damage())});
  }
  return recap;
}

std::string to_bytes(const Roster& roster) {
  wire::ServerMessage message;
  wire::Roster& out = *message.mutable_roster();
  for (const Commander& commander : roster.commanders) {
    wire::Commander& one = *out.add_commanders();
    one.set_name(commander.name);
    one.set_human(commander.human);
    one.set_away(commander.away);
    one.set_wants_rematch(commander.wants_rematch);
    one.set_sunk(number(commander.sunk));
    one.set_lost(number(commander.lost));
  }
  for (const SideWatcher& watcher : roster.watchers) {
    wire::SideWatcher& one = *out.add_watchers();
    one.set_name(watcher.name);
    one.set_side(number(watcher.side));
    one.set_live(watcher.live);
  }
  out.set_can_pause(roster.can_pause);
  out.set_paused(roster.paused);
  return message.SerializeAsString();
}

std::string to_bytes(const Outcome& outcome) {
  wire::ServerMessage message;
  wire::Outcome& out = *message.mutable_outcome();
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
  return message.SerializeAsString();
}

std::string to_bytes(const Notice& notice) {
  wire::ServerMessage message;
  std::visit(Overloaded{[&](const Ping& ping) { encode(ping, *message.mutable_ping()); },
                        [&](const Chat& chat) { encode(chat, *message.mutable_chat()); },
                        [&](const Report& report) { encode(report, *message.mutable_report()); },
                        [&](const Dialogue& dialogue) { encode(dialogue, *message.mutable_dialogue()); },
                        [&](const Sinking& sinking) {
                          wire::Sinking& out = *message.mutable_sinking();
                          out.set_ship(number(sinking.ship));
                          out.set_ship_class(number(sinking.ship_class));
                          encode(sinking.by, *out.mutable_by());
                          encode(sinking.owner, *out.mutable_owner());
                          out.set_weapon(number(sinking.weapon));
                        },
                        [&](const Recap& recap) {
                          message.mutable_recap()->set_ship(number(recap.ship));
                          for (const Damage& harm : recap.damage_taken) {
                            wire::Damage& out = *message.mutable_recap()->add_damage_taken();
                            encode(harm.by, *out.mutable_by());
                            out.set_weapon(number(harm.weapon));
                            out.set_damage(number(std::round(harm.damage)));
                          }
                        }},
             notice);
  return message.SerializeAsString();
}

std::string to_bytes(const std::vector<Objective>& objectives) {
  wire::ServerMessage message;
  wire::Objectives& all = *message.mutable_objectives();
  for (const Objective& objective : objectives) {
    auto& out = *all.add_objectives();
    out.set_text(objective.text);
    out.set_done(objective.done);
    out.set_count(number(objective.count));
    out.set_goal(number(objective.goal));
    if (objective.side) out.set_side(number(*objective.side));
    if (objective.unit) out.set_unit(number(*objective.unit));
    if (objective.mark) encode(*objective.mark, *out.mutable_mark());
  }
  return message.SerializeAsString();
}

}  // namespace

std::string encode(const Announcement& announcement) {
  return std::visit([](const auto& told) { return to_bytes(told); }, announcement);
}

std::string encode(const Insight& insight) {
  wire::ServerMessage message;
  wire::Insight& out = *message.mutable_insight();
  out.set_ship(number(insight.ship));
  out.set_tree(insight.tree);
  out.set_boldness_percent(number(insight.boldness * 100));
  out.set_decided(insight.decided);
  for (const Insight::Step& step : insight.entered) {
    auto& one = *out.add_entered();
    one.set_tree(step.tree);
    one.set_line(step.line);
  }
  for (const Insight::Intent& intent : insight.intents) {
    auto& one = *out.add_intents();
    one.set_ship(number(intent.ship));
    one.set_duty(intent.duty);
    for (const Vec2 point : intent.points) encode(point, *one.add_points());
  }
  for (const Insight::Belief& belief : insight.beliefs) {
    auto& one = *out.add_beliefs();
    one.set_ship(number(belief.ship));
    encode(belief.position, *one.mutable_position());
    one.set_age_s(number(belief.age_s));
  }
  return message.SerializeAsString();
}

std::optional<ServerMessage> decode_server_message(const std::string& bytes, const MatchInfo* current) {
  const auto in = parse<wire::ServerMessage>(bytes);
  if (in.kind_case() == wire::ServerMessage::KIND_NOT_SET) return std::nullopt;
  if (in.has_match_info()) return decode_match_info(in.match_info());
  if (current == nullptr) throw ProtocolError("a message came before the match was described");
  if (in.has_roster()) return decode(in.roster(), seat_count(current->team_size));
  if (in.has_outcome()) return decode(in.outcome(), seat_count(current->team_size));
  if (in.has_objectives()) return decode(in.objectives(), *current);
  if (in.has_insight()) return decode(in.insight(), *current);
  try {
    return decode_notice(in, *current);
  } catch (const NotUnderstood&) {
    return std::nullopt;
  }
}

}  // namespace ironwake
