#include "shared/story/mission.hpp"

#include <fmt/format.h>

#include "shared/core/number.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/files/toml_table.hpp"
#include "shared/map/generate.hpp"

namespace ironwake {
namespace {

constexpr std::size_t most_triggers = 200;
constexpr std::span<const std::string_view> neutral_names = std::span(faction_names).subspan(teams.size());

MissionHeading read_heading(TomlTable& root, const DataFile& file) {
  return {std::filesystem::path(file.path).stem().string(),
          plain_text(root.text("title"), 3 * max_name_letters),
          plain_text(root.text("summary", ""), max_speech_letters), root.whole("order", 0, 10000, 100)};
}

std::optional<Vec2> read_place(TomlTable& table, std::string_view key, const Map& map) {
  const std::string text = table.text(key, "");
  if (!table.has(key)) return std::nullopt;
  const std::vector<std::string_view> parts = words(text);
  constexpr std::array<std::string_view, 3> places{"base", "enemy_base", "settlement"};
  const std::optional<std::size_t> kind = parts.empty() ? std::nullopt : find_word(parts[0], places);
  if (parts.size() == 1 && kind && *kind < teams.size()) return map.base(teams[*kind]);
  const int number = parts.size() == 2 && kind == teams.size() ? number_in<int>(parts[1]).value_or(0) : 0;
  if (number > 0 && number <= std::ssize(map.settlements()))
    return map.settlement(static_cast<SiteId>(number - 1));
  if (parts.size() == 1 && parts[0].size() == 2) {
    const Quadrant quadrant{std::toupper(static_cast<unsigned char>(parts[0][0])) - 'A', parts[0][1] - '1'};
    if (map.contains(quadrant_centre(map, quadrant))) return quadrant_centre(map, quadrant);
  }
  table.fail(
      key,
      fmt::format(
          R"("{}" is not a place: write "base", "enemy_base", a quadrant such as "C4", or "settlement N" with N up to {})",
          text, map.settlements().size()));
}

void read_cue(TomlTable& table, Trigger& trigger) {
  const std::string text = table.text("when", "now");
  std::vector<std::string_view> parts = words(text);
  std::ranges::reverse(parts);
  const auto take = [&] {
    const std::string_view word = parts.empty() ? "" : parts.back();
    parts.resize(std::max<std::size_t>(parts.size(), 1) - 1);
    return word;
  };
  const auto take_one_of = [&](std::string_view kind, std::span<const std::string_view> known) {
    const std::string_view word = take();
    if (!find_word(word, known)) table.fail("when", unknown_word(kind, word, known));
    return *find_word(word, known);
  };
  trigger.cue = static_cast<TriggerCue>(take_one_of("condition", cue_names));
  if (trigger.cue >= TriggerCue::sunk) trigger.faction = neutrals[take_one_of("faction", neutral_names)];
  if (trigger.cue == TriggerCue::seconds ||
      (trigger.cue >= TriggerCue::warped && trigger.cue <= TriggerCue::sunk)) {
    trigger.goal = number_in<int>(take()).value_or(0);
    if (trigger.goal <= 0)
      table.fail("when", fmt::format(R"("{}" must end with a whole number above 0)", text));
  }
  if (!parts.empty()) table.fail("when", fmt::format(R"("{}" was not expected in "{}")", parts.back(), text));
}

Spawn read_spawn(TomlTable table, const Rules& rules, const Map& map) {
  Spawn spawn{neutrals[table.choice("faction", neutral_names)]};
  std::vector<std::string_view> classes;
  for (const ShipClass& ship : std::span(rules.classes).subspan(1)) classes.emplace_back(ship.id);
  spawn.ship = static_cast<ClassId>(1 + table.choice("ship", classes, index(rules[spawn.faction].ship) - 1));
  spawn.count = table.whole("count", 1, ships_per_neutral, 1);
  const std::optional<Vec2> at = read_place(table, "at", map);
  spawn.heads_for = read_place(table, "heads_for", map);
  table.finish();
  if (!at) table.fail("faction", R"(the key "at" is missing)");
  spawn.at = *at;
  return spawn;
}

Trigger read_trigger(TomlTable table, const Mission& mission, const Rules& rules, const Script& script) {
  Trigger trigger{table.text("id", "")};
  std::vector<std::string_view> earlier(mission.triggers.size());
  std::ranges::transform(mission.triggers, earlier.begin(), &Trigger::id);
  if (!trigger.id.empty() && find_word(trigger.id, earlier))
    table.fail("id", fmt::format(R"(the id "{}" is used twice)", trigger.id));
  for (const std::string& id : table.texts("after")) {
    const std::optional<std::size_t> found = id.empty() ? std::nullopt : find_word(id, earlier);
    if (!found) table.fail("after", unknown_word("earlier trigger", id, earlier));
    trigger.after.push_back(*found);
  }
  read_cue(table, trigger);
  trigger.objective = plain_text(table.text("objective", ""), max_chat_letters);
  trigger.mark = read_place(table, "mark", *mission.map);
  if (const std::string id = table.text("say", ""); table.has("say")) {
    std::vector<std::string_view> groups;
    for (const auto& [group, dialogue] : script) groups.emplace_back(group);
    if (!script.contains(id)) table.fail("say", unknown_word("dialogue", id, groups));
    trigger.say = script.find(id)->second;
  }
  for (const TomlTable& spawn : table.tables("spawn", ships_per_neutral))
    trigger.spawns.push_back(read_spawn(spawn, rules, *mission.map));
  if (const std::optional<Vec2> place = read_place(table, "distress", *mission.map)) {
    const std::span<const Vec2> sites = mission.map->settlements();
    trigger.distress = static_cast<SiteId>(std::ranges::find(sites, *place) - sites.begin());
    if (index(*trigger.distress) == sites.size())
      table.fail("distress", R"("distress" must name a settlement)");
  }
  const std::size_t ending = table.choice("end", std::array<std::string_view, 2>{"lost", "won"}, 0);
  if (table.has("end")) trigger.wins = ending == 1;
  table.finish();
  if (trigger.cue == TriggerCue::reach && !trigger.mark)
    table.fail("when", R"("reach" needs a "mark" to reach)");
  if (trigger.cue == TriggerCue::enemy_base_sunk && !mission.enemy_base)
    table.fail("when", "this needs enemy_base = true");
  return trigger;
}

}  // namespace

Mission parse_mission(const DataFile& file, const Rules& rules, const Script& script) {
  TomlTable root = TomlTable::parse(file.text, file.path);
  Mission mission{read_heading(root, file)};
  const int seed = root.whole("map_seed", 0, 1000000000);
  const int cells = root.whole("map_size", 256, max_map_cells, 512);
  mission.enemy_base = root.flag("enemy_base", false);
  mission.time_limit_ticks = ticks(root.number("time_limit_s", 10, 7200, 1200));
  if (const std::vector<std::string> fleet = root.texts("fleet"); root.has("fleet"))
    mission.fleet = read_fleet(root, fleet, rules);
  const std::vector<TomlTable> triggers = root.tables("trigger", most_triggers);
  root.finish();
  if (cells != 256 && cells != 512 && cells != 1024)
    root.fail("map_size", R"("map_size" must be 256, 512 or 1024)");

  mission.map = std::make_shared<const Map>(generate_map(static_cast<std::uint64_t>(seed), cells));
  for (const TomlTable& trigger : triggers)
    mission.triggers.push_back(read_trigger(trigger, mission, rules, script));
  if (std::ranges::find(mission.triggers, std::optional(true), &Trigger::wins) == mission.triggers.end()) {
    root.fail("title", R"(the mission cannot be won: no trigger has end = "won")");
  }
  mission.source = file.text;
  for (const auto& [id, dialogue] : script) mission.dialogues.push_back(id);
  return mission;
}

Mission load_mission(const std::filesystem::path& data_folder, std::string_view id, const Rules& rules,
                     const Script& script) {
  const std::filesystem::path folder = data_part(data_folder, "missions");
  const std::vector<std::string> ids = list_data(folder, "missions", ".toml");
  const std::vector<std::string_view> known(ids.begin(), ids.end());
  const std::optional<std::size_t> found = find_word(id, known);
  if (!found) throw InputError(unknown_word("mission", id, known));
  return parse_mission(find_data(folder, "missions", ids[*found] + ".toml").value(), rules, script);
}

std::vector<MissionHeading> list_missions(const std::filesystem::path& data_folder) {
  const std::filesystem::path folder = data_part(data_folder, "missions");
  std::vector<MissionHeading> headings;
  for (const std::string& id : list_data(folder, "missions", ".toml")) {
    const DataFile file = find_data(folder, "missions", id + ".toml").value();
    TomlTable root = TomlTable::parse(file.text, file.path);
    headings.push_back(read_heading(root, file));
  }
  std::ranges::stable_sort(headings, {}, &MissionHeading::order);
  return headings;
}

}  // namespace ironwake
