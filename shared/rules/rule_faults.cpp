#include "shared/rules/rule_faults.hpp"

#include <fmt/format.h>

#include "shared/files/files.hpp"
#include "shared/rules/rules_file.hpp"

namespace ironwake {
namespace {

std::string at_key(const TomlTable& table, std::string_view key, std::string_view what) {
  try {
    table.fail(key, what);
  } catch (const InputError& error) {
    return error.what();
  }
}

bool lacks_energy(const ShipClass& ship, const Weapon& weapon) { return weapon.energy_per_s > ship.energy; }

bool can_harm_base(const Rules& rules, const ShipClass& ship) {
  // A ship keeps about this far from the middle of a base.
  constexpr float nearest_m = 100;
  return std::ranges::any_of(ship.batteries, [&](const Battery& battery) {
    const Weapon& weapon = rules[battery.weapon];
    return can_strike(weapon.kind, Layer::surface, Layer::surface) && weapon.damage > 0 &&
           weapon.range_m >= nearest_m && !lacks_energy(ship, weapon);
  });
}

}  // namespace

std::vector<RuleFault> find_rule_faults(std::string_view text, std::string_view file) {
  RulesFile opened = open_rules(text, file);
  const Rules rules = read_rules(opened);
  TomlTable& root = opened.root;
  std::vector<RuleFault> faults;
  faults.reserve(opened.warnings.size());
  for (const std::string& warning : opened.warnings) faults.push_back({warning});
  for (const Battery& battery : rules[base_class].batteries) {
    const Weapon& weapon = rules[battery.weapon];
    if (!is_ability(weapon.kind)) continue;
    faults.push_back({at_key(root.table("base"), "arms",
                             fmt::format(R"(a base never uses "{}", since it takes no orders)", weapon.id))});
  }

  const std::vector<TomlTable> ships = root.tables("ship", rules.classes.size());
  bool can_be_won = false;
  for (std::size_t at = 0; at < ships.size(); ++at) {
    const ShipClass& ship = rules.classes[at + 1];
    can_be_won = can_be_won || (!ship.neutral && can_harm_base(rules, ship));
    for (const Battery& battery : ship.batteries) {
      const Weapon& weapon = rules[battery.weapon];
      if (!lacks_energy(ship, weapon)) continue;
      faults.push_back(
          {at_key(ships[at], "arms",
                  fmt::format(R"("{}" never fires: it needs an "energy" of {}, and the ship has {})",
                              weapon.id, weapon.energy_per_s, ship.energy))});
    }
  }
  if (!can_be_won) {
    faults.push_back(
        {at_key(ships[0], "arms",
                "no commander's ship can harm a base. One needs a gun, torpedo, missile or beam that "
                R"(has "damage", and a "range_m" of 100 or more)"),
         true});
  }
  return faults;
}

}  // namespace ironwake
