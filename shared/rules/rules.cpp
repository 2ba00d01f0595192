#include "shared/rules/rules.hpp"

#include <fmt/format.h>

#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/rules/rules_file.hpp"

namespace ironwake {
namespace {

constexpr std::size_t max_definitions = 100;
constexpr std::size_t max_label_letters = 32;
constexpr float longest_range_m = 2000;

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
  const WeaponTraits& kind = weapon.traits();
  const bool blasts = kind.fuse == Fuse::timed || kind.fuse == Fuse::proximity;
  if (!kind.hits.empty()) weapon.damage = table.number("damage", 0, 100000);
  if (!is_ability(weapon.kind)) weapon.range_m = table.number("range_m", 10, longest_range_m);
  if (kind.travels()) weapon.speed_mps = table.number("speed_mps", 10, 2000);
  if (kind.support != Support::sonar) weapon.reload_ticks = ticks(table.number("reload_s", 0.1F, 600));
  if (kind.flight != Flight::none) weapon.ammo = table.whole("ammo", 0, 999, 0);
  if (kind.flight == Flight::lobbed) weapon.spread = table.number("spread", 0, 0.5F, 0);
  if (kind.flight == Flight::lobbed || kind.flight == Flight::cruising)
    weapon.apex_m = table.number("apex_m", 0, 500);
  if (kind.travels() && kind.guidance != Guidance::none)
    weapon.turn_rps = radians(table.number("turn_dps", 0, 720));
  if (blasts || kind.guidance == Guidance::seeker || kind.flight == Flight::floating)
    weapon.radius_m = table.number("radius_m", 1, 500);
  if (kind.flight == Flight::beam || kind.flight == Flight::floating || kind.support == Support::dive)
    weapon.duration_ticks = ticks(table.number("duration_s", 0.1F, 600));
  if (kind.flight == Flight::beam) weapon.energy_per_s = table.number("energy_per_s", 0, 1000);
  if (is_aimed(weapon.kind)) weapon.traverse_rps = radians(table.number("traverse_dps", 1, 3600, 3600));
}

Weapon read_weapon(TomlTable table, const Rules& rules) {
  Weapon weapon;
  weapon.id = read_id(table, ids_of<Weapon>(rules.weapons));
  weapon.name = plain_text(table.text("name", weapon.id), max_label_letters);
  weapon.hint = plain_text(table.text("hint", ""), max_chat_letters);
  if (!table.has("kind")) table.fail("id", R"(the key "kind" is missing)");
  std::array<std::string_view, weapon_traits.size()> kinds;
  std::ranges::transform(weapon_traits, kinds.begin(), &WeaponTraits::name);
  weapon.kind = static_cast<WeaponKind>(table.choice("kind", kinds));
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
  std::string file = table.text("model", "");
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
  ShipClass ship{.id = "base", .model = "base", .fixed = !sails};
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
    ship.passengers = table.whole("passengers", 0, 10000, 30);
    ship.harvest_per_s = table.number("harvest_per_s", 0, 10000, 0);
    ship.neutral = table.flag("neutral", false);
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
    if (is_aimed(weapon.kind)) ship.strikes.add(weapon.traits().hits);
    if (weapon.traits().support == Support::sonar) ship.sonar_m = std::max(ship.sonar_m, weapon.range_m);
  }
  return ship;
}

/// A base is hit only from within its own reach, so that it can always answer. Where no ship could fight
/// from that near, the limit is lifted.
void make_base_reachable(Rules& rules) {
  constexpr float least_reach_m = 200;
  float& reach_m = rules.classes[index(base_class)].reach_m;
  if (reach_m < least_reach_m) reach_m = std::ranges::max(rules.classes, {}, &ShipClass::reach_m).reach_m;
}

MatchRules read_match(TomlTable table, const Rules& rules) {
  MatchRules match{.time_limit_ticks = ticks(table.number("time_limit_s", 10, 7200)),
                   .respawn_ticks = ticks(table.number("respawn_s", 5, 600)),
                   .shield_ticks = ticks(table.number("shield_s", 0, 60)),
                   .base_hull_per_commander = table.number("base_hull_per_commander", 0, 1000000),
                   .base_wear_ticks = ticks(table.number("base_wear_s", 10, 1000000)),
                   .late_ticks = ticks(table.number("late_s", 0, 7200, 7200)),
                   .late_wear_ticks = ticks(table.number("late_wear_s", 10, 1000000, 1000000)),
                   .late_respawn_s_per_s = table.number("late_respawn_s_per_s", 0, 10, 0),
                   .harbour_m = table.number("harbour_m", 150, 1000),
                   .repair_share_per_s = table.number("repair_share_per_s", 0, 1),
                   .rearm_ticks = ticks(table.number("rearm_s", 0.1F, 600)),
                   .energy_per_s = table.number("energy_per_s", 0, 1000)};
  const std::vector<std::string> fleet = table.texts("fleet");
  table.finish();
  match.fleet = read_fleet(table, fleet, rules);
  return match;
}

SettlementRules read_settlement(TomlTable table) {
  const SettlementRules read{.scan_m = table.number("scan_m", 100, longest_range_m),
                             .orbit_m = table.number("orbit_m", 100, 400),
                             .sight_m = table.number("sight_m", 0, longest_range_m),
                             .haven_m = table.number("haven_m", 0, longest_range_m),
                             .win_ticks = ticks(table.number("win_s", 1, 600)),
                             .base_armour = table.number("base_armour", 0, 10),
                             .people = table.whole("people", 1, 10000),
                             .stores = table.number("stores", 1, 100000),
                             .evacuation_per_s = table.number("evacuation_per_s", 1, 1000),
                             .respawn_s_per_person = table.number("respawn_s_per_person", 0, 600),
                             .least_respawn_ticks = ticks(table.number("least_respawn_s", 5, 600))};
  table.finish();
  return read;
}

WarpRules read_warp(TomlTable table) {
  const WarpRules read{.spool_ticks = ticks(table.number("spool_s", 0.1F, 60)),
                       .day_ticks = ticks(table.number("day_s", 0.1F, 60)),
                       .warning_ticks = ticks(table.number("warning_s", 0.1F, 60)),
                       .offline_ticks = ticks(table.number("offline_s", 0, 60)),
                       .cooldown_ticks = ticks(table.number("cooldown_s", 0, 3600)),
                       .cold_ticks = ticks(table.number("cold_s", 0, 3600)),
                       .mishap_per_quadrant = table.number("mishap_per_quadrant", 0, 1),
                       .blind_hull_share = table.number("blind_hull_share", 0, 0.9F, 0),
                       .blind_stores_share = table.number("blind_stores_share", 0, 1, 0)};
  table.finish();
  return read;
}

FactionRules read_faction(TomlTable table, const Rules& rules, Team team) {
  FactionRules read{.name = plain_text(table.text("name", name(team)), max_label_letters)};
  for (const std::string& other : table.texts("hostile_to")) {
    const std::optional<std::size_t> found = find_word(other, faction_names);
    if (!found) table.fail("hostile_to", unknown_word("faction", other, faction_names));
    if (*found == index(team)) table.fail("hostile_to", "a faction cannot be hostile to itself");
    read.hostile_to[*found] = true;
  }
  if (is_neutral(team)) {
    read.ship = static_cast<ClassId>(1 + table.choice("ship", ids_of(std::span(rules.classes).subspan(1))));
    read.ships_per_settlement = table.number("ships_per_settlement", 0, ships_per_neutral);
    read.first_ticks = ticks(table.number("first_s", 0, 7200));
    read.respawn_ticks = ticks(table.number("respawn_s", 5, 7200));
  }
  table.finish();
  return read;
}

/// The tables that `parent` must have, one for each name.
std::vector<TomlTable> sections(TomlTable parent, std::span<const std::string_view> names) {
  std::vector<TomlTable> found;
  found.reserve(names.size());
  for (const std::string_view name : names) found.push_back(parent.table(name));
  parent.finish();
  for (const std::string_view name : names) {
    if (!parent.has(name)) parent.fail(name, fmt::format(R"(the section "{}" is missing)", name));
  }
  return found;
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
  if (!found || !is_sailable(rules, static_cast<ClassId>(*found))) return std::nullopt;
  return static_cast<ClassId>(*found);
}

std::vector<std::string_view> sailable_ids(const Rules& rules) {
  std::vector<std::string_view> ids = ids_of<ShipClass>(rules.classes);
  std::erase_if(ids, [&](std::string_view id) { return !find_class(rules, id); });
  return ids;
}

std::array<ClassId, ships_per_seat> read_fleet(const TomlTable& table, std::span<const std::string> ids,
                                               const Rules& rules) {
  if (ids.size() != ships_per_seat) table.fail("fleet", R"("fleet" must list three ships)");
  std::array<ClassId, ships_per_seat> fleet{};
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    const std::optional<ClassId> found = find_class(rules, ids[slot]);
    if (!found) table.fail("fleet", unknown_word("ship", ids[slot], sailable_ids(rules)));
    fleet[slot] = *found;
  }
  return fleet;
}

Rules parse_rules(std::string_view text, std::string_view file) { return read_rules(open_rules(text, file)); }

Rules read_rules(RulesFile file) {
  TomlTable& root = file.root;
  const std::vector<TomlTable> weapons = root.tables("weapon", max_definitions);
  const std::vector<TomlTable> ships = root.tables("ship", max_definitions);
  enum Section : std::uint8_t { match, level, base, settlement, warp, faction };
  const std::vector<TomlTable> section = sections(
      root, std::array<std::string_view, 6>{"match", "level", "base", "settlement", "warp", "faction"});
  if (weapons.empty() || ships.empty())
    root.fail("", "there must be at least one [[weapon]] and one [[ship]]");

  Rules rules{.source = std::move(file.source)};
  for (const TomlTable& weapon : weapons) rules.weapons.push_back(read_weapon(weapon, rules));
  rules.classes.push_back(read_class(section[base], rules));
  for (const TomlTable& ship : ships) rules.classes.push_back(read_class(ship, rules));
  make_base_reachable(rules);
  rules.match = read_match(section[match], rules);
  rules.settlement = read_settlement(section[settlement]);
  rules.warp = read_warp(section[warp]);
  std::ranges::transform(sections(section[level], level_names), rules.skills.begin(), read_skill);
  const std::vector<TomlTable> sides = sections(section[faction], faction_names);
  for (const Team team : factions)
    rules.factions[index(team)] = read_faction(sides[index(team)], rules, team);
  if (!at_war(rules, Team::blue, Team::red))
    sides[0].fail("hostile_to", "blue and red must be hostile to each other");
  // Otherwise one side's bots would never attack.
  for (const Team team : teams) rules.factions[index(team)].hostile_to[index(opponent(team))] = true;
  return rules;
}

}  // namespace ironwake
