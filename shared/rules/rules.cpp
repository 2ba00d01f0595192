#include "shared/rules/rules.hpp"

#include <fmt/format.h>

#include "shared/core/input.hpp"
#include "shared/core/names.hpp"
#include "shared/rules/toml_table.hpp"

namespace ironwake {
namespace {

constexpr std::size_t max_definitions = 100;
constexpr std::size_t max_label_letters = 32;
constexpr float longest_range_m = 2000;

constexpr std::array<std::string_view, 5> model_names{"patrol", "destroyer", "cruiser", "submarine", "base"};

template <class Definition>
std::vector<std::string_view> ids_of(std::span<const Definition> definitions) {
  std::vector<std::string_view> ids;
  ids.reserve(definitions.size());
  for (const Definition& definition : definitions) ids.emplace_back(definition.id);
  return ids;
}

/// Reads an id that none of `taken` has.
std::string read_id(TomlTable& table, std::span<const std::string_view> taken) {
  std::string id = table.text("id");
  if (find_word(id, taken)) table.fail("id", fmt::format(R"(the id "{}" is used twice)", id));
  return id;
}

/// Each kind takes only the keys that mean something to it.
void read_figures(TomlTable& table, Weapon& weapon) {
  using enum WeaponKind;
  const auto among = [&](std::initializer_list<WeaponKind> kinds) {
    return std::ranges::find(kinds, weapon.kind) != kinds.end();
  };
  if (is_aimed(weapon.kind) || weapon.kind == mine) weapon.damage = table.number("damage", 0, 100000);
  if (!is_ability(weapon.kind)) weapon.range_m = table.number("range_m", 10, longest_range_m);
  if (among({gun, torpedo, missile, depth_charge})) weapon.speed_mps = table.number("speed_mps", 10, 2000);
  if (weapon.kind != sonar) weapon.reload_ticks = ticks(table.number("reload_s", 0.1F, 600));
  if (!among({sonar, dive, point_defence})) weapon.ammo = table.whole("ammo", 0, 999, 0);
  if (among({gun, depth_charge})) weapon.spread = table.number("spread", 0, 0.5F, 0);
  if (among({gun, missile, depth_charge})) weapon.apex_m = table.number("apex_m", 0, 500);
  if (among({torpedo, missile})) weapon.turn_rps = radians(table.number("turn_dps", 0, 720));
  if (among({torpedo, depth_charge, mine, smoke, decoy})) weapon.radius_m = table.number("radius_m", 1, 500);
  if (among({beam, mine, smoke, decoy, dive}))
    weapon.duration_ticks = ticks(table.number("duration_s", 0.1F, 600));
  if (weapon.kind == beam) weapon.energy_per_s = table.number("energy_per_s", 0, 1000);
  if (is_aimed(weapon.kind)) weapon.traverse_rps = radians(table.number("traverse_dps", 1, 3600, 3600));
}

Weapon read_weapon(TomlTable table, const Rules& rules) {
  Weapon weapon;
  weapon.id = read_id(table, ids_of<Weapon>(rules.weapons));
  weapon.name = plain_text(table.text("name", weapon.id), max_label_letters);
  weapon.hint = plain_text(table.text("hint", ""), max_chat_letters);
  if (!table.has("kind")) table.fail("id", R"(the key "kind" is missing)");
  weapon.kind = static_cast<WeaponKind>(table.choice("kind", weapon_kind_names));
  read_figures(table, weapon);
  table.finish();
  return weapon;
}

Battery read_battery(TomlTable table, const Rules& rules, float length_m) {
  Battery battery{static_cast<WeaponId>(table.choice("weapon", ids_of<Weapon>(rules.weapons)))};
  for (TomlTable& mount : table.tables("mounts", max_mounts)) {
    battery.mounts.push_back({mount.number("at_m", -length_m / 2, length_m / 2, 0),
                              Angle::from_degrees(mount.number("facing_deg", -360, 360, 0)),
                              radians(mount.number("arc_deg", 10, 360, 360)) / 2});
    mount.finish();
  }
  if (battery.mounts.empty()) battery.mounts.push_back({});
  table.finish();
  return battery;
}

/// A stock shape, or the name of a file. It comes from the server, so it must not lead out of the player's
/// folder.
std::string read_model(TomlTable& table) {
  const std::string file = table.text("model", "");
  if (file.find('.') == std::string::npos)
    return std::string(model_names[table.choice("model", model_names, 1)]);
  if (file.find_first_of("/\\") != std::string::npos || file != plain_text(file, max_chat_letters)) {
    table.fail("model", R"("model" must be a plain file name, with no folder)");
  }
  return file;
}

/// Reads the base when `rules` has no class yet, and otherwise a class of ship.
ShipClass read_class(TomlTable table, const Rules& rules) {
  const bool sails = !rules.classes.empty();
  ShipClass ship{.id = "base", .model = "base"};
  if (sails) ship.id = read_id(table, ids_of<ShipClass>(rules.classes));
  ship.name = plain_text(table.text("name", ship.id), max_label_letters);
  ship.length_m = ship.beam_m = table.number("length_m", 10, 120);
  if (sails) {
    ship.role = plain_text(table.text("role", ""), max_chat_letters);
    ship.model = read_model(table);
    ship.tree = table.text("tree", default_tree);
    ship.beam_m = table.number("beam_m", 4, 24);
    ship.speed_mps = table.number("speed_mps", 4, 60);
    ship.dived_speed_mps = table.number("dived_speed_mps", 4, 60, ship.speed_mps);
    ship.acceleration_mps2 = table.number("acceleration_mps2", 1, 30);
    ship.turn_rps = radians(table.number("turn_dps", 10, 120));
    ship.energy = table.number("energy", 0, 1000, 80);
  }
  ship.height_m = table.number("height_m", 1, 60);
  ship.hull = table.number("hull", 1, 1000000);
  ship.sight_m = table.number("sight_m", 100, longest_range_m);
  const std::vector<TomlTable> arms = table.tables("arms", max_batteries);
  table.finish();
  if (ship.beam_m > ship.length_m) table.fail("beam_m", R"("beam_m" must not be more than "length_m")");

  for (const TomlTable& battery : arms) {
    ship.batteries.push_back(read_battery(battery, rules, ship.length_m));
    const Weapon& weapon = rules[ship.batteries[ship.batteries.size() - 1].weapon];
    if (is_aimed(weapon.kind)) ship.reach_m = std::max(ship.reach_m, weapon.range_m);
    if (weapon.kind == WeaponKind::sonar) ship.sonar_m = std::max(ship.sonar_m, weapon.range_m);
  }
  return ship;
}

MatchRules read_match(TomlTable table, const Rules& rules) {
  MatchRules match{.time_limit_ticks = ticks(table.number("time_limit_s", 10, 7200)),
                   .respawn_ticks = ticks(table.number("respawn_s", 5, 600)),
                   .shield_ticks = ticks(table.number("shield_s", 0, 60)),
                   .base_hull_per_commander = table.number("base_hull_per_commander", 0, 1000000),
                   .harbour_m = table.number("harbour_m", 150, 1000),
                   .repair_share_per_s = table.number("repair_share_per_s", 0, 1),
                   .rearm_ticks = ticks(table.number("rearm_s", 0.1F, 600)),
                   .energy_per_s = table.number("energy_per_s", 0, 1000)};
  const std::vector<std::string> fleet = table.texts("fleet");
  table.finish();
  if (fleet.size() != ships_per_seat) table.fail("fleet", R"("fleet" must list three ships)");
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    const std::optional<ClassId> found = find_class(rules, fleet[slot]);
    if (!found) {
      table.fail("fleet", unknown_word("ship", fleet[slot], ids_of(std::span(rules.classes).subspan(1))));
    }
    match.fleet[slot] = *found;
  }
  return match;
}

Skill read_skill(TomlTable table) {
  const Skill skill{.aim_error = table.number("aim_error", 0, 1),
                    .reaction_ticks = ticks(table.number("reaction_s", 0, 10)),
                    .range_share = table.number("range_share", 0.1F, 1)};
  table.finish();
  return skill;
}

}  // namespace

std::optional<ClassId> find_class(const Rules& rules, std::string_view id) {
  const std::optional<std::size_t> found = find_word(id, ids_of<ShipClass>(rules.classes));
  if (!found || *found == index(base_class)) return std::nullopt;
  return static_cast<ClassId>(*found);
}

Rules parse_rules(std::string_view text, std::string_view file) {
  TomlTable root = TomlTable::parse(text, file);
  const TomlTable match = root.table("match");
  TomlTable levels = root.table("level");
  const TomlTable base = root.table("base");
  const std::vector<TomlTable> weapons = root.tables("weapon", max_definitions);
  const std::vector<TomlTable> ships = root.tables("ship", max_definitions);
  root.finish();
  for (const std::string_view key : {"match", "level", "base", "weapon", "ship"}) {
    if (!root.has(key)) root.fail(key, fmt::format(R"(the section "{}" is missing)", key));
  }

  Rules rules{.source = std::string(text)};
  for (const TomlTable& weapon : weapons) rules.weapons.push_back(read_weapon(weapon, rules));
  rules.classes.push_back(read_class(base, rules));
  for (const TomlTable& ship : ships) rules.classes.push_back(read_class(ship, rules));
  rules.match = read_match(match, rules);

  std::vector<TomlTable> skills;
  skills.reserve(level_names.size());
  for (const std::string_view level : level_names) skills.push_back(levels.table(level));
  levels.finish();
  std::ranges::transform(skills, rules.skills.begin(), read_skill);
  return rules;
}

}  // namespace ironwake
