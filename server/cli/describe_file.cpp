#include "server/cli/describe_file.hpp"

#include <fmt/format.h>

#include "server/ai/vocabulary.hpp"
#include "server/nav/base_sites.hpp"
#include "server/nav/nav_map.hpp"
#include "server/ops/ban_list.hpp"
#include "server/ops/config_keys.hpp"
#include "server/ops/mod.hpp"
#include "shared/files/file_format.hpp"
#include "shared/files/files.hpp"
#include "shared/files/toml_table.hpp"
#include "shared/map/map_file.hpp"
#include "shared/rules/data_folder.hpp"
#include "shared/rules/rule_faults.hpp"
#include "shared/story/mission.hpp"

namespace ironwake::server {
namespace {

/// A float as the short decimal that a user would have typed.
double shown(float value) { return std::stod(fmt::format("{:.5g}", value)); }
double degrees(float angle_rad) { return shown(angle_rad / radians(1)); }

Json describe(const Weapon& weapon) {
  return {{"id", weapon.id},
          {"name", weapon.name},
          {"hint", weapon.hint},
          {"kind", weapon.traits().name},
          {"damage", shown(weapon.damage)},
          {"range_m", shown(weapon.range_m)},
          {"speed_mps", shown(weapon.speed_mps)},
          {"reload_s", shown(seconds(weapon.reload_ticks))},
          {"ammo", weapon.ammo},
          {"spread", shown(weapon.spread)},
          {"apex_m", shown(weapon.apex_m)},
          {"turn_dps", degrees(weapon.turn_rps)},
          {"radius_m", shown(weapon.radius_m)},
          {"duration_s", shown(seconds(weapon.duration_ticks))},
          {"energy_per_s", shown(weapon.energy_per_s)},
          {"traverse_dps", degrees(weapon.traverse_rps)}};
}

Json describe(const Rules& rules, const ShipClass& ship) {
  Json arms = Json::array();
  for (const Battery& battery : ship.batteries) {
    Json mounts;
    for (const Mount& mount : battery.mounts) {
      mounts.push_back({{"at_m", shown(mount.at_m)},
                        {"facing_deg", degrees(mount.facing.radians())},
                        {"arc_deg", degrees(2 * mount.half_arc_rad)}});
    }
    arms.push_back({{"weapon", rules[battery.weapon].id}, {"mounts", mounts}});
  }
  return {{"id", ship.id},
          {"name", ship.name},
          {"role", ship.role},
          {"model", ship.model},
          {"tree", ship.tree},
          {"length_m", shown(ship.length_m)},
          {"beam_m", shown(ship.beam_m)},
          {"height_m", shown(ship.height_m)},
          {"speed_mps", shown(ship.speed_mps)},
          {"dived_speed_mps", shown(ship.dived_speed_mps)},
          {"acceleration_mps2", shown(ship.acceleration_mps2)},
          {"turn_dps", degrees(ship.turn_rps)},
          {"hull", ship.hull},
          {"sight_m", shown(ship.sight_m)},
          {"energy", shown(ship.energy)},
          {"passengers", ship.passengers},
          {"harvest_per_s", shown(ship.harvest_per_s)},
          {"neutral", ship.neutral},
          {"arms", arms}};
}

Json describe(const Rules& rules, Team team) {
  const FactionRules& faction = rules[team];
  Json meaning{{"name", faction.name}, {"hostile_to", Json::array()}};
  for (const Team other : factions) {
    if (faction.hostile_to[index(other)]) meaning["hostile_to"].push_back(name(other));
  }
  if (!is_neutral(team)) return meaning;
  meaning.update({{"ship", rules[faction.ship].id},
                  {"ships_per_settlement", shown(faction.ships_per_settlement)},
                  {"first_s", shown(seconds(faction.first_ticks))},
                  {"respawn_s", shown(seconds(faction.respawn_ticks))}});
  return meaning;
}

Json describe(const Dialogue& dialogue) {
  Json lines;
  for (const Speech& line : dialogue.lines) {
    lines.push_back(
        {{"speaker", line.speaker}, {"portrait", portrait_names[index(line.portrait)]}, {"text", line.text}});
  }
  return lines;
}

DataFile data_file(const std::filesystem::path& file) {
  return {file.string(), read_file(file, max_data_file_bytes)};
}

/// The data folder in whose `part` the file lies, if it does.
std::filesystem::path mod_of(const std::filesystem::path& file, std::string_view part) {
  if (absolute(file).lexically_normal().parent_path().filename() != part) return {};
  return (file.parent_path() / "..").lexically_normal();
}

/// The most that a trigger's cue can ever count, where the mission itself sets that.
std::optional<int> most_for(const Trigger& trigger, const Mission& mission) {
  if (trigger.cue == TriggerCue::scanned || trigger.cue == TriggerCue::won ||
      trigger.cue == TriggerCue::razed)
    return static_cast<int>(mission.map->settlements().size());
  if (trigger.cue != TriggerCue::sunk) return std::nullopt;
  int spawned = 0;
  for (const Trigger& other : mission.triggers) {
    for (const Spawn& spawn : other.spawns) spawned += spawn.faction == trigger.faction ? spawn.count : 0;
  }
  return spawned;
}

/// parse_mission() lets these pass, since it must go on reading the missions that replays hold.
void refuse_hopeless_goals(const Mission& mission, const std::filesystem::path& file) {
  const std::vector<TomlTable> tables =
      TomlTable::parse(mission.source, file.string()).tables("trigger", mission.triggers.size());
  for (std::size_t at = 0; at < tables.size(); ++at) {
    const std::optional<int> most = most_for(mission.triggers[at], mission);
    if (most && *most < mission.triggers[at].goal)
      tables[at].fail("when", fmt::format("this can never hold: the mission has only {} of them", *most));
  }
}

void warn_of_unknown_actions(const std::filesystem::path& file) {
  for (const std::string& warning : unknown_actions(data_file(file)))
    fmt::print(stderr, "warning: {}\n", warning);
}

Json check_dialogue(const std::filesystem::path& file) {
  Json meaning{{"kind", "dialogue"}};
  if (const std::filesystem::path data = mod_of(file, "dialogue"); !data.empty())
    load_script(data / "dialogue");
  for (const auto& [id, dialogue] : parse_script(data_file(file))) meaning["groups"][id] = describe(dialogue);
  warn_of_unknown_actions(file);
  return meaning;
}

/// A mission that lies in a data folder's missions/ is checked against that folder's rules and dialogue.
Json check_mission(const std::filesystem::path& file) {
  const std::filesystem::path data = mod_of(file, "missions");
  const Rules rules = load_rules(data);
  const Mission mission = parse_mission(data_file(file), rules, load_script(data_part(data, "dialogue")));
  refuse_hopeless_goals(mission, file);
  warn_of_unknown_actions(file);
  const Map& map = *mission.map;
  const auto place = [&](std::optional<Vec2> at) {
    return at ? Json(quadrant_name(map, *at).data()) : Json();
  };
  Json meaning{{"kind", "mission"},
               {"title", mission.heading.title},
               {"summary", mission.heading.summary},
               {"order", mission.heading.order},
               {"time_limit_s", shown(seconds(mission.time_limit_ticks))},
               {"base", place(map.base(Team::blue))},
               {"enemy_base", mission.enemy_base ? place(map.base(Team::red)) : Json()}};
  for (std::size_t id = 0; id < map.settlements().size(); ++id) {
    meaning["settlements"].push_back({{"name", settlement_name(map, static_cast<SiteId>(id))},
                                      {"quadrant", place(map.settlements()[id])}});
  }
  for (const Trigger& trigger : mission.triggers) {
    Json spawns = Json::array();
    for (const Spawn& spawn : trigger.spawns) {
      spawns.push_back({{"faction", name(spawn.faction)},
                        {"ship", rules[spawn.ship].id},
                        {"count", spawn.count},
                        {"at", place(spawn.at)},
                        {"heads_for", place(spawn.heads_for)}});
    }
    meaning["triggers"].push_back({{"id", trigger.id},
                                   {"after", trigger.after},
                                   {"when", cue_names[index(trigger.cue)]},
                                   {"goal", trigger.goal},
                                   {"objective", trigger.objective},
                                   {"mark", place(trigger.mark)},
                                   {"say", trigger.say ? describe(*trigger.say) : Json()},
                                   {"spawn", spawns},
                                   {"end", trigger.wins ? Json(*trigger.wins ? "won" : "lost") : Json()}});
  }
  return meaning;
}

Json check_rules(const std::filesystem::path& file) {
  const DataFile own = data_file(file);
  const Rules rules = parse_rules(own.text, own.path);
  if (file.filename() == "rules.toml") try_mod(file.has_parent_path() ? file.parent_path() : ".");
  const MatchRules& match = rules.match;
  Json meaning{{"kind", "rules"}, {"warnings", Json::array()}};
  for (const RuleFault& fault : find_rule_faults(own.text, own.path)) {
    if (fault.spoils_assault) throw InputError(fault.message);
    meaning["warnings"].push_back(fault.message);
  }
  meaning["match"] = {{"time_limit_s", shown(seconds(match.time_limit_ticks))},
                      {"respawn_s", shown(seconds(match.respawn_ticks))},
                      {"shield_s", shown(seconds(match.shield_ticks))},
                      {"base_hull_per_commander", match.base_hull_per_commander},
                      {"base_wear_s", shown(seconds(match.base_wear_ticks))},
                      {"late_s", shown(seconds(match.late_ticks))},
                      {"late_wear_s", shown(seconds(match.late_wear_ticks))},
                      {"late_respawn_s_per_s", shown(match.late_respawn_s_per_s)},
                      {"harbour_m", shown(match.harbour_m)},
                      {"repair_share_per_s", shown(match.repair_share_per_s)},
                      {"rearm_s", shown(seconds(match.rearm_ticks))},
                      {"energy_per_s", shown(match.energy_per_s)}};
  for (const ClassId id : match.fleet) meaning["match"]["fleet"].push_back(rules[id].id);
  for (std::size_t level = 0; level < level_names.size(); ++level) {
    const Skill& skill = rules.skills[level];
    meaning["level"][std::string(level_names[level])] = {{"aim_error", shown(skill.aim_error)},
                                                         {"reaction_s", shown(seconds(skill.reaction_ticks))},
                                                         {"range_share", shown(skill.range_share)}};
  }
  const SettlementRules& site = rules.settlement;
  meaning["settlement"] = {{"scan_m", shown(site.scan_m)},
                           {"orbit_m", shown(site.orbit_m)},
                           {"sight_m", shown(site.sight_m)},
                           {"haven_m", shown(site.haven_m)},
                           {"win_s", shown(seconds(site.win_ticks))},
                           {"base_armour", shown(site.base_armour)},
                           {"people", site.people},
                           {"stores", shown(site.stores)},
                           {"evacuation_per_s", shown(site.evacuation_per_s)},
                           {"respawn_s_per_person", shown(site.respawn_s_per_person)},
                           {"least_respawn_s", shown(seconds(site.least_respawn_ticks))}};
  const WarpRules& warp = rules.warp;
  meaning["warp"] = {{"spool_s", shown(seconds(warp.spool_ticks))},
                     {"day_s", shown(seconds(warp.day_ticks))},
                     {"warning_s", shown(seconds(warp.warning_ticks))},
                     {"offline_s", shown(seconds(warp.offline_ticks))},
                     {"cooldown_s", shown(seconds(warp.cooldown_ticks))},
                     {"cold_s", shown(seconds(warp.cold_ticks))},
                     {"mishap_per_quadrant", shown(warp.mishap_per_quadrant)},
                     {"blind_hull_share", shown(warp.blind_hull_share)},
                     {"blind_stores_share", shown(warp.blind_stores_share)}};
  for (const Team team : factions) meaning["faction"][std::string(name(team))] = describe(rules, team);
  meaning["base"] = describe(rules, rules[base_class]);
  for (const ShipClass& ship : std::span(rules.classes).subspan(1))
    meaning["ship"].push_back(describe(rules, ship));
  for (const Weapon& weapon : rules.weapons) meaning["weapon"].push_back(describe(weapon));
  return meaning;
}

Json check_tree(const std::filesystem::path& file) {
  const TreeVocabulary& vocabulary = captains_vocabulary();
  Json nodes;
  for (const TreeNode& node : load_tree_file(file, vocabulary).nodes) {
    Json tests = Json::array();
    for (const TreeCall& test : node.tests) tests.push_back(write_call(test, vocabulary.conditions));
    nodes.push_back({{"if", tests},
                     {"do", node.acts ? Json(write_call(node.action, vocabulary.actions)) : Json()},
                     {"end", node.end}});
  }
  return {{"kind", "tree"}, {"nodes", nodes}};
}

Json check_map(const std::filesystem::path& file) {
  const NavMap nav_map(load_map(file));
  const Map& map = nav_map.map();
  Json meaning{{"kind", "map"},
               {"width", map.coast().width()},
               {"height", map.coast().height()},
               {"read_as", read_map(file).rule},
               {"land_cells", std::ranges::count(map.coast().cells(), Ground::land)},
               {"settlements", map.settlements().size()},
               {"max_team_size", nav_map.largest_team()}};
  for (const Team team : teams)
    meaning["bases"][std::string(name(team))] = {map.base(team).x / cell_m, map.base(team).y / cell_m};
  return meaning;
}

/// The file alone, without this process's variables.
Json check_config(const std::filesystem::path& file) {
  const ServerConfig config = load_config({.file = file});
  Json meaning{{"kind", "config"}};
  for (const ConfigKey& key : config_keys()) {
    if (!key.get) continue;
    Json& value = meaning[std::string(key.name)];
    std::visit(Overloaded{[](std::monostate) {}, [&](const auto& plain) { value = plain; }}, key.get(config));
    if (key.kind == ConfigKey::Kind::secret) value = !value.get<std::string>().empty();
  }
  return meaning;
}

Json check_bans(const std::filesystem::path& file) {
  // To a server, a missing list is an empty one.
  if (!exists(file)) throw InputError(file.string() + ": there is no such file");
  Json bans = Json::array();
  for (const Ban& ban : read_bans(file, date_now()))
    bans.push_back({{"range", ban.range.text()}, {"until", until_text(ban.until)}, {"reason", ban.reason}});
  return {{"kind", "bans"}, {"bans", bans}};
}

Json check_toml(const std::filesystem::path& file) {
  const TomlTable root = parse_config_file(file);
  if (root.has("trigger") || root.has("title") || !mod_of(file, "missions").empty())
    return check_mission(file);
  if (root.has("speaker") || root.has("group") || !mod_of(file, "dialogue").empty())
    return check_dialogue(file);
  if (file.stem() == "server" || file.stem() == "config") return check_config(file);
  if (file.stem() == "rules" || root.has("format") || root.has("ship") || root.has("weapon") ||
      root.has("match"))
    return check_rules(file);
  if (utf8_text(read_file(file, max_data_file_bytes), file.string()).find_first_not_of(" \t\r\n") ==
      std::string::npos)
    throw InputError(file.string() + ": the file is empty, and its name does not say what it is for");
  return check_config(file);
}

}  // namespace

Json describe_file(const std::filesystem::path& file) {
  constexpr std::array<std::string_view, 6> extensions{".toml", ".tree", ".map", ".png", ".jpg", ".jpeg"};
  constexpr std::array checks{check_toml, check_tree, check_map, check_map, check_map, check_map};
  if (const auto kind = find_word(file.extension().string(), extensions)) return checks[*kind](file);

  if (file.stem() == "bans") return check_bans(file);
  if (find_word(file.extension().string(), std::array<std::string_view, 4>{".gltf", ".glb", ".obj", ".md2"}))
    throw InputError(file.string() + ": only the game reads a model. Its log says why, if it cannot use one");

  const std::string bytes = read_file(file, max_map_file_bytes);
  if (binary_format(bytes) == replay_format_name)
    throw InputError(file.string() + R"(: this is a replay; check it with "ironwake-server replay")");
  if (!binary_format(bytes).empty() || bytes.find("octile") != std::string::npos) return check_map(file);
  const auto has_key = [](std::string_view line) { return line.find('=') < line.find('#'); };
  return std::ranges::any_of(text_lines(bytes, file.string()), has_key) ? check_toml(file) : check_tree(file);
}

}  // namespace ironwake::server
