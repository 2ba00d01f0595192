// What ships and weapons are: the contents of rules.toml. docs/modding.md describes each key.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/core/angle.hpp"
#include "shared/core/small_list.hpp"
#include "shared/core/unit_layout.hpp"
#include "shared/rules/weapon_traits.hpp"

namespace ironwake {

inline constexpr std::size_t max_batteries = 6;
inline constexpr std::size_t max_mounts = 4;

struct Weapon {
  std::string id;
  std::string name;
  std::string hint;  ///< One sentence for a tooltip.
  WeaponKind kind{};
  float damage = 0;  ///< For each hit; for a beam, each second.
  float range_m = 0;
  float speed_mps = 0;  ///< Over the water.
  Tick reload_ticks = 0;
  int ammo = 0;      ///< Salvos carried; 0 is unlimited.
  float spread = 0;  ///< The scatter of a shell, as a share of the distance.
  float apex_m = 0;  ///< The top of the arc at full range, or a missile's cruising height.
  float turn_rps = 0;
  float radius_m = 0;  ///< Of a blast, a cloud, a lure or a torpedo's seeker.
  Tick duration_ticks = 0;
  float energy_per_s = 0;
  float traverse_rps = 0;

  [[nodiscard]] const WeaponTraits& traits() const { return traits_of(kind); }
};

struct Mount {
  float at_m = 0;  ///< Forward of the ship's centre.
  Angle facing;    ///< The middle of its arc, from the bow.
  float half_arc_rad = pi;
};

/// One weapon of a ship, on mounts that load together. A salvo is one shot from each mount that bears.
struct Battery {
  WeaponId weapon{};
  SmallList<Mount, max_mounts> mounts;
};

inline constexpr std::string_view default_tree = "warship";

inline constexpr std::array<std::string_view, 7> model_names{"patrol", "destroyer", "cruiser", "submarine",
                                                             "base",   "harvester", "raider"};

struct ShipClass {
  std::string id;
  std::string name;
  std::string role;
  std::string model;  ///< What to draw: one of `model_names`, or a model file's name.
  std::string tree;   ///< The behaviour of its bot captains, under trees/.
  float length_m = 0;
  float beam_m = 0;
  float height_m = 0;  ///< Of the upright plane along the keel.
  float speed_mps = 0;
  float dived_speed_mps = 0;
  float acceleration_mps2 = 0;
  float turn_rps = 0;
  float hull = 0;
  float sight_m = 0;
  float energy = 0;
  int passengers = 0;
  float harvest_per_s = 0;  ///< The stores that it strips from a settlement that it orbits.
  bool neutral = false;     ///< Commanders cannot sail it.
  bool fixed = false;       ///< A structure: it never moves, takes no orders, and is on every chart.
  SmallList<Battery, max_batteries> batteries;

  // Worked out from the batteries.
  float reach_m = 0;  ///< The longest range of an aimed weapon.
  float sonar_m = 0;
  LayerMask strikes;  ///< Where its aimed weapons can hit.
};

enum class Level : std::uint8_t { easy, normal, hard };
inline constexpr std::array<std::string_view, 3> level_names{"easy", "normal", "hard"};

struct Skill {
  float aim_error = 0;  ///< The largest miss in X and in Y, as a share of the distance.
  Tick reaction_ticks = 0;
  float range_share = 1;
};

struct MatchRules {
  Tick time_limit_ticks = 0;
  Tick respawn_ticks = 0;
  Tick shield_ticks = 0;
  float base_hull_per_commander = 0;
  Tick base_wear_ticks = 0;
  Tick late_ticks = 0;  ///< From then on, bases wear faster and sunk ships are away for longer.
  Tick late_wear_ticks = 0;
  float late_respawn_s_per_s = 0;
  float harbour_m = 0;  ///< A base repairs and rearms ships this near.
  float repair_share_per_s = 0;
  Tick rearm_ticks = 0;
  float energy_per_s = 0;
  std::array<ClassId, ships_per_seat> fleet{};  ///< What a player sails who has not chosen.
};

struct SettlementRules {
  float scan_m = 0;
  float orbit_m = 0;
  float sight_m = 0;
  float haven_m = 0;  ///< A settlement gives its team's ships repairs and energy this near.
  Tick win_ticks = 0;
  float base_armour =
      0;           ///< Harm to a base is divided by 1 plus this for each settlement that its team has won.
  int people = 0;  ///< On average, like the stores.
  float stores = 0;
  float evacuation_per_s = 0;
  float respawn_s_per_person = 0;
  Tick least_respawn_ticks = 0;
};

struct WarpRules {
  Tick spool_ticks = 0;
  Tick day_ticks = 0;
  Tick warning_ticks = 0;
  Tick offline_ticks = 0;
  Tick cooldown_ticks = 0;
  Tick cold_ticks = 0;  ///< A new ship waits this long for its drive.
  float mishap_per_quadrant = 0;

  // What a ship loses by arriving with no beacon to guide it.
  float blind_hull_share = 0;
  float blind_stores_share = 0;  ///< Of its energy and ammunition.
};

struct FactionRules {
  std::string name;
  PerFaction<bool> hostile_to{};  ///< Whom it attacks on sight.

  // For a neutral faction in Assault.
  ClassId ship{};
  float ships_per_settlement = 0;
  Tick first_ticks = 0;
  Tick respawn_ticks = 0;
};

struct Rules {
  MatchRules match;
  SettlementRules settlement;
  WarpRules warp;
  PerFaction<FactionRules> factions;
  std::array<Skill, level_names.size()> skills;
  std::vector<Weapon> weapons;
  std::vector<ShipClass> classes;  ///< The base first.
  std::string source;              ///< As a whole rules file, which is what a server sends to its clients.

  const Weapon& operator[](WeaponId id) const { return weapons[index(id)]; }
  const ShipClass& operator[](ClassId id) const { return classes[index(id)]; }
  const FactionRules& operator[](Team team) const { return factions[index(team)]; }
  const Skill& operator[](Level level) const { return skills[index(level)]; }
};

inline constexpr ClassId base_class{0};

inline bool is_sailable(const Rules& rules, ClassId id) {
  return id != base_class && index(id) < rules.classes.size() && !rules[id].neutral;
}

/// Two factions can harm each other when either is hostile to the other.
inline bool at_war(const Rules& rules, Team a, Team b) {
  return rules[a].hostile_to[index(b)] || rules[b].hostile_to[index(a)];
}

/// A base's hull grows with the team.
inline float full_hull(const Rules& rules, ClassId id, int team_size) {
  const float extra =
      id == base_class ? rules.match.base_hull_per_commander * static_cast<float>(team_size) : 0;
  return rules[id].hull + extra;
}

/// How long a match has been in its late stage.
inline float late_s(const Rules& rules, Tick now) {
  return seconds(std::max(0, now - rules.match.late_ticks));
}

/// How many times its usual damage a hit does to a base. It starts at 1 and grows, so that no match is won by
/// the first rush or drags on in stalemate.
inline float base_wear(const Rules& rules, Tick now) {
  const MatchRules& match = rules.match;
  return (1 + square(seconds(now) / seconds(match.base_wear_ticks))) *
         (1 + square(late_s(rules, now) / seconds(match.late_wear_ticks)));
}

/// How much longer a ship that sinks now is away. Late in a match, a battle won then opens the way to a base.
inline Tick late_respawn_ticks(const Rules& rules, Tick now) {
  return ticks(rules.match.late_respawn_s_per_s * late_s(rules, now));
}

/// The slot of a class's first battery of a kind.
inline std::optional<std::uint8_t> find_battery(const Rules& rules, const ShipClass& ship, WeaponKind kind) {
  for (std::size_t slot = 0; slot < ship.batteries.size(); ++slot) {
    if (rules[ship.batteries[slot].weapon].kind == kind) return static_cast<std::uint8_t>(slot);
  }
  return std::nullopt;
}

/// The class that commanders can sail under that id.
std::optional<ClassId> find_class(const Rules& rules, std::string_view id);

std::vector<std::string_view> sailable_ids(const Rules& rules);

class TomlTable;

/// The classes that a table's key "fleet" names. Throws InputError.
std::array<ClassId, ships_per_seat> read_fleet(const TomlTable& table, std::span<const std::string> ids,
                                               const Rules& rules);

/// Throws InputError, naming `file` and the line.
Rules parse_rules(std::string_view text, std::string_view file);

}  // namespace ironwake
