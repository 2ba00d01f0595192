// Arms that only a mod has: two weapons of one kind, and a ship's weapons on a base.
#include <gtest/gtest.h>

#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

using enum Team;

/// The stock rules, in which the class that carries this weapon has it twice.
std::shared_ptr<const Rules> with_second(const std::string& weapon) {
  const std::string start = "{ weapon = \"" + weapon + '"';
  return rules_with(start, start + " }, " + start);
}

TEST(SecondPointDefence, ShootsWhileTheFirstReloads) {
  Scenario sea(draw_waters(), with_second("point_defence"));
  Ship& cruiser = sea.place(red, "cruiser", mid_sea);
  const Ship& destroyer = sea.place(blue, "destroyer", mid_sea + Vec2{300, 0});
  cruiser.status.batteries[2].ready = never;
  sea.run(1);
  sea.fire(destroyer, WeaponKind::missile, mid_sea);
  sea.run(6);
  EXPECT_EQ(sea.world.launches, 1U);
  EXPECT_EQ(sea.damage(cruiser), 0);
}

TEST(SecondBeam, BurnsAlongWithTheFirst) {
  const auto damage_by = [](std::initializer_list<std::uint8_t> beams) {
    Scenario sea(draw_waters(), with_second("em_beam"));
    const Ship& cruiser = sea.place(blue, "cruiser", mid_sea);
    const Ship& target = sea.place(red, "cruiser", mid_sea + Vec2{150, 0});
    sea.run(1);
    for (const std::uint8_t slot : beams)
      sea.order(cruiser, {.verb = Verb::fire, .point = target.position(), .battery = slot});
    sea.run(4);
    return sea.damage(target);
  };
  EXPECT_GT(damage_by({1}), 0);
  EXPECT_NEAR(damage_by({1, 2}), 2 * damage_by({1}), 1);
}

TEST(SecondDive, AddsItsAir) {
  Scenario sea(draw_waters(), with_second("dive"));
  const Ship& submarine = sea.place(blue, "submarine", mid_sea);
  sea.use(submarine, WeaponKind::dive);
  sea.run(85);
  EXPECT_TRUE(submarine.contact.dived);
  sea.run(10);
  EXPECT_FALSE(submarine.contact.dived);
}

/// The hull that a base with only this weapon takes from a cruiser beside it, in 20 s.
float harm_by_base(const std::string& weapon, int ammo = 0) {
  Rules rules = *rules_with("fortress_gun", weapon);
  const Battery only = rules[base_class].batteries[0];
  rules.classes[0].batteries = {};
  rules.classes[0].batteries.push_back(only);
  rules.weapons[index(only.weapon)].ammo = ammo;
  Scenario sea(draw_waters(), std::make_shared<const Rules>(rules));
  const Ship& cruiser = sea.place(red, "cruiser", sea.world.sea().base(blue) + Vec2{160, 0}, south);
  sea.run(20);
  return sea.damage(cruiser);
}

TEST(Base, NeedsNoEnergyForABeam) { EXPECT_GT(harm_by_base("em_beam"), 0); }

TEST(Base, NeverRunsOutOfAmmunition) { EXPECT_EQ(harm_by_base("gun", 1), harm_by_base("gun")); }

}  // namespace
}  // namespace ironwake
