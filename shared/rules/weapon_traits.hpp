// What each kind of weapon does, as one row of traits. The simulation, the bots and the rules' keys follow
// from the row. client/match/weapon_styles.hpp has the row that says how it looks and sounds.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "shared/rules/layer.hpp"

namespace ironwake {

enum class Operation : std::uint8_t {
  aimed,    ///< Worked with a Fire order.
  ability,  ///< Worked with a Use order.
  automatic,
};

enum class Flight : std::uint8_t {
  none,
  beam,      ///< Nothing flies: it burns its target while energy lasts.
  lobbed,    ///< Arcs to the aim point.
  running,   ///< At the waterline.
  cruising,  ///< Over land, where point defence can shoot it down.
  floating,  ///< Lies where it was dropped.
};

enum class Guidance : std::uint8_t {
  none,
  seeker,  ///< Turns weakly towards a ship or a decoy ahead.
  lock,    ///< Goes for the ship that was nearest to the aim point.
};

enum class Fuse : std::uint8_t {
  none,
  contact,
  timed,      ///< Blasts all within its radius where it lands.
  proximity,  ///< Blasts all within its radius once an enemy is there.
};

/// What it does besides damage.
enum class Support : std::uint8_t {
  none,
  screen,     ///< Blocks sight.
  lure,       ///< Draws seekers off.
  dive,       ///< Takes the ship under, or brings it up.
  intercept,  ///< Shoots down what cruises.
  sonar,      ///< Finds what is submerged.
};

struct WeaponTraits {
  std::string_view name;  ///< Its `kind` in rules.toml.
  Operation operation = Operation::aimed;
  Flight flight = Flight::none;
  Guidance guidance = Guidance::none;
  Fuse fuse = Fuse::none;
  LayerMask hits;
  LayerMask fired_from{Layer::surface};
  Layer seen_as = Layer::surface;  ///< Its shots, when they are low.
  bool on_turret = false;          ///< Its mounts follow the enemy between salvos.
  Support support = Support::none;

  /// Whether its shots move.
  [[nodiscard]] constexpr bool travels() const {
    return flight == Flight::lobbed || flight == Flight::running || flight == Flight::cruising;
  }
};

// clang-format off
inline constexpr std::array weapon_traits{
    WeaponTraits{.name = "gun", .flight = Flight::lobbed, .fuse = Fuse::contact, .hits = {Layer::surface},
                 .on_turret = true},
    WeaponTraits{.name = "torpedo", .flight = Flight::running, .guidance = Guidance::seeker, .fuse = Fuse::contact,
                 .hits = {Layer::surface}, .fired_from = {Layer::surface, Layer::submerged}},
    WeaponTraits{.name = "missile", .flight = Flight::cruising, .guidance = Guidance::lock, .fuse = Fuse::contact,
                 .hits = {Layer::surface}},
    WeaponTraits{.name = "beam", .flight = Flight::beam, .guidance = Guidance::lock, .hits = {Layer::surface}},
    WeaponTraits{.name = "depth_charge", .flight = Flight::lobbed, .fuse = Fuse::timed, .hits = {Layer::submerged}},
    WeaponTraits{.name = "mine", .operation = Operation::ability, .flight = Flight::floating, .fuse = Fuse::proximity,
                 .hits = {Layer::surface}, .seen_as = Layer::submerged},
    WeaponTraits{.name = "smoke", .operation = Operation::ability, .flight = Flight::floating, .seen_as = Layer::air,
                 .support = Support::screen},
    WeaponTraits{.name = "decoy", .operation = Operation::ability, .flight = Flight::floating, .support = Support::lure},
    WeaponTraits{.name = "dive", .operation = Operation::ability, .support = Support::dive},
    WeaponTraits{.name = "point_defence", .operation = Operation::automatic, .support = Support::intercept},
    WeaponTraits{.name = "sonar", .operation = Operation::automatic, .support = Support::sonar},
};
// clang-format on

/// A row of weapon_traits. Files and the wire name kinds, so the rows may be in any order.
enum class WeaponKind : std::uint8_t {};

/// A name that has no row does not compile.
consteval WeaponKind weapon_kind(std::string_view name) {
  std::size_t row = 0;
  while (weapon_traits.at(row).name != name) ++row;
  return static_cast<WeaponKind>(row);
}

constexpr const WeaponTraits& traits_of(WeaponKind kind) {
  return weapon_traits[static_cast<std::size_t>(kind)];
}
constexpr bool is_aimed(WeaponKind kind) { return traits_of(kind).operation == Operation::aimed; }
constexpr bool is_ability(WeaponKind kind) { return traits_of(kind).operation == Operation::ability; }

/// Whether it can be aimed from one layer at a unit in another.
constexpr bool can_strike(WeaponKind kind, Layer from, Layer target) {
  return is_aimed(kind) && traits_of(kind).fired_from.has(from) && traits_of(kind).hits.has(target);
}

}  // namespace ironwake
