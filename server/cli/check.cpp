#include <fmt/format.h>

#include "server/ai/vocabulary.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/json.hpp"
#include "server/nav/base_sites.hpp"
#include "server/nav/waters.hpp"
#include "shared/core/input.hpp"
#include "shared/rules/data.hpp"
#include "shared/sea/map_file.hpp"

namespace ironwake {
namespace {

struct CheckOptions {
  std::vector<std::filesystem::path> files;
  bool json = false;
};

/// A float as the short decimal that a user would have typed.
double shown(float value) { return std::stod(fmt::format("{:.5g}", value)); }
double degrees(float angle_rad) { return shown(angle_rad / radians(1)); }

Json describe(const Weapon& weapon) {
  return {{"id", weapon.id},
          {"name", weapon.name},
          {"hint", weapon.hint},
          {"kind", weapon_kind_names[index(weapon.kind)]},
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
          {"arms", arms}};
}

Json check_rules(const std::filesystem::path& file) {
  const Rules rules = parse_rules(read_file(file, max_data_file_bytes), file.string());
  const MatchRules& match = rules.match;
  Json meaning{{"kind", "rules"}};
  meaning["match"] = {{"time_limit_s", shown(seconds(match.time_limit_ticks))},
                      {"respawn_s", shown(seconds(match.respawn_ticks))},
                      {"shield_s", shown(seconds(match.shield_ticks))},
                      {"base_hull_per_commander", match.base_hull_per_commander},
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
  const Waters waters(load_sea(file));
  const Sea& sea = waters.sea();
  Json meaning{{"kind", "map"},
               {"width", sea.coast().width()},
               {"height", sea.coast().height()},
               {"land_cells", std::ranges::count(sea.coast().cells(), Terrain::land)},
               {"max_team_size", waters.largest_team()}};
  for (const Team team : teams)
    meaning["bases"][std::string(name(team))] = {sea.base(team).x / cell_m, sea.base(team).y / cell_m};
  return meaning;
}

Json check_file(const std::filesystem::path& file) {
  constexpr std::array<std::string_view, 4> extensions{".toml", ".tree", ".map", ".png"};
  constexpr std::array checks{check_rules, check_tree, check_map, check_map};
  if (const auto kind = find_word(file.extension().string(), extensions)) return checks[*kind](file);

  const std::string bytes = read_file(file, max_map_file_bytes);
  if (bytes.starts_with("\x89PNG") || bytes.find("octile") != std::string::npos) return check_map(file);
  return bytes.find('=') != std::string::npos ? check_rules(file) : check_tree(file);
}

void check(const CheckOptions& options) {
  std::size_t bad = 0;
  for (const std::filesystem::path& file : options.files) {
    try {
      const Json meaning = check_file(file);
      options.json ? print_json(meaning)
                   : fmt::print("{}: a sound {} file\n", file.string(), meaning["kind"].get<std::string>());
    } catch (const InputError& error) {
      fmt::print(stderr, "{}\n", error.what());
      ++bad;
    }
  }
  if (bad > 0) throw InputError(fmt::format("{} of {} files cannot be used", bad, options.files.size()));
}

}  // namespace

void add_check(CLI::App& program) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App& command = add_command(program, "check", "Check rules, tree and map files",
                                  "mod/rules.toml mod/trees/*.tree isles.png");
  command.add_option("files", options->files, "Told apart by their names, or else by their content")
      ->required()
      ->default_str("");
  command.add_flag("--json", options->json, "Print what each file means, with defaults filled in");
  command.callback([options] { check(*options); });
}

}  // namespace ironwake
