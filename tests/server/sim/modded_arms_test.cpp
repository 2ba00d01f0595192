// Arms that only a mod has: two weapons of one kind, and a ship's weapons on a base.
#include <gtest/gtest.h>

#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

/// The stock rules, in which the class that carries this weapon has it twice.
std::shared_ptr<const Rules> with_second(const std::string& weapon) {
  const std::string start = "{ weapon = \"" + weapon + '"';
  return rules_with(start, start + " }, " + start);
}

TEST(SecondPointDefence, ShootsWhileTheFirstReloads) {
  Scenario map(draw_nav_map(), with_second("point_defence"));
  Unit& cruiser = map.place(red, "cruiser", mid_sea);
  const Unit& destroyer = map.place(blue, "destroyer", mid_sea + Vec2{300, 0});
  cruiser.status.batteries[2].ready = never;
  map.run(1);
  map.fire(destroyer, weapon_kind("missile"), mid_sea);
  map.run(6);
  EXPECT_EQ(map.world.launches, 1U);
  EXPECT_EQ(map.damage(cruiser), 0);
}

TEST(SecondBeam, BurnsAlongWithTheFirst) {
  const auto damage_by = [](std::initializer_list<std::uint8_t> beams) {
    Scenario map(draw_nav_map(), with_second("em_beam"));
    const Unit& cruiser = map.place(blue, "cruiser", mid_sea);
    const Unit& target = map.place(red, "cruiser", mid_sea + Vec2{150, 0});
    map.run(1);
    for (const std::uint8_t slot : beams)
      map.order(cruiser, {.verb = Verb::fire, .point = target.position(), .battery = slot});
    map.run(4);
    return map.damage(target);
  };
  EXPECT_GT(damage_by({1}), 0);
  EXPECT_NEAR(damage_by({1, 2}), 2 * damage_by({1}), 1);
}

TEST(SecondDive, AddsItsAir) {
  Scenario map(draw_nav_map(), with_second("dive"));
  const Unit& submarine = map.place(blue, "submarine", mid_sea);
  map.use(submarine, weapon_kind("dive"));
  map.run(85);
  EXPECT_TRUE(submarine.contact.dived());
  map.run(10);
  EXPECT_FALSE(submarine.contact.dived());
}

/// The hull that a base with only this weapon takes from a cruiser beside it, in 20 s.
float harm_by_base(const std::string& weapon, int ammo = 0) {
  Rules rules = *rules_with("fortress_gun", weapon);
  const Battery only = rules[base_class].batteries[0];
  rules.classes[0].batteries = {};
  rules.classes[0].batteries.push_back(only);
  rules.weapons[index(only.weapon)].ammo = ammo;
  Scenario map(draw_nav_map(), std::make_shared<const Rules>(rules));
  const Unit& cruiser = map.place(red, "cruiser", map.world.map().base(blue) + Vec2{160, 0}, south);
  map.run(20);
  return map.damage(cruiser);
}

TEST(Base, NeedsNoEnergyForABeam) { EXPECT_GT(harm_by_base("em_beam"), 0); }

TEST(Base, NeverRunsOutOfAmmunition) { EXPECT_EQ(harm_by_base("gun", 1), harm_by_base("gun")); }

}  // namespace
}  // namespace ironwake::server
