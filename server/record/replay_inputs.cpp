#include "server/record/replay_inputs.hpp"

#include <fmt/format.h>

#include "proto/replay.pb.h"
#include "shared/files/files.hpp"
#include "shared/protocol/client_messages.hpp"
#include "shared/protocol/compression.hpp"
#include "shared/protocol/protocol.hpp"

namespace ironwake::server {
namespace {

void encode(const TreeSet& tree_set, wire::Trees& out) {
  for (const auto& [name, text] : tree_set.sources) {
    wire::Trees::Tree& tree = *out.add_trees();
    tree.set_name(name);
    tree.set_text(text);
  }
}

std::shared_ptr<const TreeSet> decode(const wire::Trees& in, const Rules& rules) {
  TreeSources sources;
  for (const wire::Trees::Tree& tree : in.trees()) sources.edits[tree.name()] = tree.text();
  return std::make_shared<const TreeSet>(load_tree_set(rules, sources));
}

std::optional<FleetChoice> decode(const wire::Origin::Fleet& in, const Rules& rules) {
  if (in.classes().empty()) return std::nullopt;
  if (in.classes_size() != ships_per_seat) throw ProtocolError("a fleet is not of three ships");
  FleetChoice fleet{};
  std::ranges::transform(in.classes(), fleet.begin(),
                         [&](std::uint32_t id) { return checked<ClassId>(id, rules.classes.size()); });
  if (!std::ranges::all_of(fleet, [&](ClassId id) { return is_sailable(rules, id); }))
    throw ProtocolError("a fleet has a ship that cannot be sailed");
  return fleet;
}

MatchSetup decode(const wire::Origin& in, const MatchInfo& match_info) {
  const Rules& rules = *match_info.rules;
  if (in.levels_size() != teams.size() || in.tree_sets_size() != factions.size())
    throw ProtocolError("the setup is incomplete");
  MatchSetup setup{.rules = match_info.rules,
                   .nav_map = std::make_shared<const NavMap>(*match_info.map),
                   .team_size = match_info.team_size,
                   .seed = in.seed(),
                   .mode = match_info.mode.id};
  std::ranges::transform(in.levels(), setup.levels.begin(),
                         [](std::uint32_t level) { return checked<Level>(level, level_names.size()); });
  std::ranges::transform(in.tree_sets(), setup.tree_sets.begin(),
                         [&](const wire::Trees& trees) { return decode(trees, rules); });
  for (const wire::Origin::Fleet& fleet : in.fleets()) setup.fleets.push_back(decode(fleet, rules));
  if (in.mission().empty()) return setup;

  Script script;  // What is said decides nothing.
  for (const std::string& id : in.dialogues()) script[id].lines.resize(1);
  setup.mission =
      std::make_shared<const Mission>(parse_mission({"its mission", in.mission()}, rules, script));
  if (!std::ranges::equal(setup.mission->map->settlements(), match_info.map->settlements()))
    throw ProtocolError("the mission is for another map");
  return setup;
}

MatchInput decode(const wire::Inputs::Input& in, const MatchInfo& match_info) {
  const std::size_t seats = seat_count(match_info.team_size);
  const auto seat = checked<SeatId>(in.seat(), seats);
  if (in.has_order()) return SeatOrder{seat, ironwake::decode(in.order())};
  if (in.has_tree_set()) return decode(in.tree_set(), *match_info.rules);
  if (!in.has_ping()) return Handover{seat, in.bot()};
  Ping ping = ironwake::decode(in.ping(), seats);
  ping.point = match_info.map->clamp(ping.point);
  return ping;
}

template <class Message>
Message unpack(const std::string& packed) {
  return parse<Message>(expand(packed, max_replay_part_bytes));
}

}  // namespace

std::string encode_origin(const MatchSetup& setup) {
  wire::Origin out;
  out.set_seed(setup.seed);
  for (const Level level : setup.levels) out.add_levels(number(level));
  for (const auto& tree_set : setup.tree_sets) encode(*tree_set, *out.add_tree_sets());
  for (const std::optional<FleetChoice>& fleet : setup.fleets) {
    wire::Origin::Fleet& one = *out.add_fleets();
    if (!fleet) continue;
    for (const ClassId id : *fleet) one.add_classes(number(id));
  }
  if (setup.mission) {
    out.set_mission(setup.mission->source);
    out.mutable_dialogues()->Add(setup.mission->dialogues.begin(), setup.mission->dialogues.end());
  }
  return out.SerializeAsString();
}

std::string encode_inputs(std::span<const Timed<MatchInput>> inputs) {
  wire::Inputs all;
  for (const auto& [tick, input] : inputs) {
    wire::Inputs::Input& out = *all.add_inputs();
    out.set_tick(number(tick));
    std::visit(Overloaded{[&](const SeatOrder& given) {
                            out.set_seat(number(given.seat));
                            encode(given.order, *out.mutable_order());
                          },
                          [&](Handover handover) {
                            out.set_seat(number(handover.seat));
                            out.set_bot(handover.by_bot);
                          },
                          [&](const Ping& ping) { encode(ping, *out.mutable_ping()); },
                          [&](const std::shared_ptr<const TreeSet>& tree_set) {
                            encode(*tree_set, *out.mutable_tree_set());
                          }},
               input);
  }
  return all.SerializeAsString();
}

std::optional<Tick> find_divergence(const Replay& replay) {
  try {
    Match match(decode(unpack<wire::Origin>(replay.packed_origin()), replay.match_info()));
    for (const Replay::PackedChunk& chunk : replay.chunks()) {
      const auto recorded = unpack<wire::Inputs>(chunk.inputs);
      for (auto next = recorded.inputs().begin(); match.world().tick < chunk.last_tick; match.tick()) {
        for (; next != recorded.inputs().end() && next->tick() == number(match.world().tick + 1); ++next)
          match.take(decode(*next, replay.match_info()));
      }
      if (hash(match.world()) != chunk.hash) return chunk.last_tick;
    }
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("{}: the match cannot be simulated again: {}", replay.file(), error.what()));
  }
  return std::nullopt;
}

}  // namespace ironwake::server
