// A mod's list of changes, whole files of any age, and rules that come from a server.
#include "shared/rules/rules_file.hpp"

#include <gmock/gmock.h>

#include "shared/protocol/compression.hpp"
#include "shared/protocol/match_info_codec.hpp"
#include "shared/protocol/protocol.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// `changes` begins on line 2.
Rules modded(const std::string& changes) { return parse_rules("format = 2\n" + changes, "mod.toml"); }

const ShipClass& ship_named(const Rules& rules, std::string_view id) {
  return rules[find_class(rules, id).value()];
}

const Weapon& weapon_named(const Rules& rules, std::string_view id) {
  return rules.weapons.at(
      static_cast<std::size_t>(std::ranges::find(rules.weapons, id, &Weapon::id) - rules.weapons.begin()));
}

std::vector<std::string> arms_of(const Rules& rules, const ShipClass& ship) {
  std::vector<std::string> ids;
  for (const Battery& battery : ship.batteries) ids.push_back(rules[battery.weapon].id);
  return ids;
}

std::shared_ptr<const Rules> received(const std::string& source) {
  return shared_rules(compress(source, Effort::quick));
}

std::string without(std::string text, std::string_view part) {
  return text.erase(text.find(part), part.size());
}

std::string in_format_1() { return without(stock_rules()->source, "format = 2\nwhole = true\n"); }

TEST(PartialRules, ChangeOnlyTheKeysThatTheyList) {
  const Rules rules = modded(R"(
match.respawn_s = 40
level.hard.aim_error = 0.3
[[ship]]
id = "Destroyer"
hull = 701
[[weapon]]
id = "gun"
damage = 31)");
  const Rules& stock = *stock_rules();
  EXPECT_EQ(rules.match.respawn_ticks, ticks(40));
  EXPECT_EQ(rules.match.shield_ticks, stock.match.shield_ticks);
  EXPECT_EQ(rules[Level::hard].aim_error, 0.3F);
  EXPECT_EQ(rules[Level::hard].reaction_ticks, stock[Level::hard].reaction_ticks);
  EXPECT_EQ(sailable_ids(rules), sailable_ids(stock));
  EXPECT_EQ(ship_named(rules, "destroyer").hull, 701);
  EXPECT_EQ(arms_of(rules, ship_named(rules, "destroyer")), arms_of(stock, ship_named(stock, "destroyer")));
  EXPECT_EQ(weapon_named(rules, "gun").damage, 31);
  EXPECT_EQ(weapon_named(rules, "gun").spread, weapon_named(stock, "gun").spread);
}

TEST(PartialRules, AddShipsAndWeaponsFromNothingOrFromOthers) {
  const Rules rules = modded(R"(
weapon = [{ id = "mortar", based_on = "heavy_gun", range_m = 500 }, { id = "ears", kind = "sonar", range_m = 99 }]
ship = [{ id = "monitor", based_on = "cruiser", hull = 2000, arms = [{ weapon = "mortar" }, { weapon = "ears" }] },
        { id = "fast", based_on = "monitor", speed_mps = 50 }])");
  const ShipClass& fast = rules.classes.back();
  EXPECT_EQ(std::tuple(fast.name, fast.hull, fast.speed_mps, fast.reach_m, fast.sonar_m),
            std::tuple("fast", 2000, 50, 500, 99));
  EXPECT_EQ(fast.length_m, ship_named(rules, "cruiser").length_m);
  EXPECT_EQ(weapon_named(rules, "mortar").damage, weapon_named(rules, "heavy_gun").damage);
  EXPECT_EQ(ship_named(rules, "cruiser").hull, ship_named(*stock_rules(), "cruiser").hull);
}

TEST(PartialRules, GiveAWeaponOfAnotherKindNoneOfItsOldKeys) {
  EXPECT_EQ(
      weapon_named(modded("weapon = [{ id = 'gun', kind = 'sonar', range_m = 50 }]"), "gun").traits().name,
      "sonar");
}

TEST(PartialRules, RemoveAShipOrTakeAWeaponOffEveryShip) {
  const Rules rules = modded(R"(
ship = [{ id = "submarine", remove = true }, { id = "boat", based_on = "submarine" }]
weapon = [{ id = "mines", remove = true }, { id = "flak", remove = true }])");
  EXPECT_FALSE(find_class(rules, "submarine"));
  EXPECT_EQ(rules.weapons.size(), stock_rules()->weapons.size() - 2);
  EXPECT_THAT(arms_of(rules, ship_named(rules, "boat")), ElementsAre("heavy_torpedo", "decoy", "dive"));
  EXPECT_THAT(arms_of(rules, rules[base_class]), testing::Not(testing::Contains("flak")));
}

TEST(PartialRules, AFaultIsReportedAtTheModsOwnLine) {
  for (
      const auto& [changes, fault] : std::initializer_list<std::pair<const char*, const char*>>{
          {"[match]\nrespwan_s = 9", R"(3: unknown key "respwan_s"; did you mean "respawn_s"?)"},
          {"\n[mtach]", R"(3: unknown key "mtach"; did you mean "match"?)"},
          {"[level.hard]\naim_error = 9", R"(3: "aim_error" must be a number from 0 to 1)"},
          {"[[ship]]\nid = 'patrol'\nhull = -1", R"(4: "hull" must be a number from 1)"},
          {"[[ship]]\nid = 'destoyer'\nhull = 1", R"(3: unknown ship "destoyer"; did you mean "destroyer"?)"},
          {"[[ship]]\nid = 'a'\nbased_on = 'crusier'",
           R"(4: unknown ship "crusier"; did you mean "cruiser"?)"},
          {"[[ship]]\nid = 'a'\nlength_m = 50", R"(2: the key "beam_m" is missing)"},
          {"[[ship]]\nhull = 1", R"(2: the key "id" is missing)"},
          {"[[ship]]\nid = 1", R"(3: "id" must be text)"},
          {"[ship.patrol]", R"(2: "ship" must be a list of tables)"},
          {"[[ship]]\nid = 'patrol'\n[[ship]]\nid = 'Patrol'", R"(5: the id "Patrol" is used twice)"},
          {"[[weapon]]\nid = 'gnu'\nremove = true", R"(3: unknown weapon "gnu")"},
          {"[[weapon]]\nid = 'gun'\nremove = 'yes'", R"(4: "remove" must be true or false)"},
          {"weapon = [{ id = 'gun', remove = true }]\nbase.arms = [{ weapon = 'gun' }]",
           R"(3: unknown weapon "gun")"},
          {"\n[[ship]]\nid = 'patrol'\nremove = true",
           R"(3: "patrol" cannot be removed while "fleet" in [match])"},
          {"[[ship]]\nid = 'raider'\nremove = true",
           R"(2: "raider" cannot be removed while "ship" in [faction.raiders])"},
          {"\n[[ship]]\nid = 'cruiser'\nlength_m = 20",
           R"(3: "at_m" must be a number from -10 to 10 (this file inherits ship.cruiser.arms.mounts.at_m))"}})
    EXPECT_THAT(complaint([text = changes] { modded(text); }), StartsWith(std::string("mod.toml:") + fault));
}

TEST(PartialRules, AreSentWholeAndExactly) {
  const Rules rules = modded(R"(
warp.mishap_per_quadrant = 0.123456789
ship = [{ id = "submarine", remove = true }, { id = "patrol", name = "Bö \"1\" \\ 'x'", role = "a\nb" }])");
  EXPECT_THAT(rules.source, StartsWith("format = 2\nwhole = true\n"));
  const auto copy = shared_rules(pack(rules));
  EXPECT_EQ(sailable_ids(*copy), sailable_ids(rules));
  EXPECT_EQ(copy->warp.mishap_per_quadrant, 0.123456789F);
  EXPECT_EQ(ship_named(*copy, "patrol").name, R"(Bö "1" \ 'x')");
  EXPECT_EQ(parse_rules(rules.source, "copy").source, rules.source);
  EXPECT_THROW(received("format = 2\nmatch.respawn_s = 40"), ProtocolError);
}

TEST(PartialRules, MayNotGrowBeyondWhatAClientTakes) {
  const std::string wordy = "[[ship]]\nid = 'patrol'\nrole = '" + std::string(200'000, 'x') + "'\n";
  EXPECT_EQ(shared_rules(pack(modded(wordy)))->classes.size(), stock_rules()->classes.size());
  EXPECT_THAT(complaint([&] {
                modded(wordy + "[[ship]]\nid = 'a'\nbased_on = 'patrol'\n[[ship]]\nid = 'b'\nbased_on = 'a'");
              }),
              HasSubstr("larger than 512 KiB"));
}

TEST(RulesFormat, IsWholeWhenItIsLeftOut) {
  const Rules rules = parse_rules(in_format_1(), "old.toml");
  EXPECT_THAT(rules.source, StartsWith("format = 2\nwhole = true\n"));
  EXPECT_EQ(rules.source, modded("").source);
  EXPECT_THAT(complaint([] { parse_rules("match.respawn_s = 40", "a"); }),
              HasSubstr(R"(must begin with "format = 2")"));
}

TEST(RulesFormat, OfALaterReleaseIsRefusedAsSuch) {
  EXPECT_THAT(complaint([] { parse_rules("\nformat = 3\nnovelty = 1", "a"); }),
              StartsWith(R"(a:2: these rules have "format" 3, and need a newer release)"));
  EXPECT_THAT(complaint([] { parse_rules("format = '2'", "a"); }),
              HasSubstr(R"("format" must be a whole number)"));
}

TEST(RulesFormat, WarnsOfARetiredKeyAndSuppliesAnAddedOne) {
  const KeyChanges changes{.retired = "match.tide_s = 'Remove it.'\nship.oars = 'Use speed_mps.'",
                           .added = "match.shield_s = 11\nship.hull = 123"};
  const RulesFile mod =
      open_rules("format = 2\nmatch.tide_s = 1\n[[ship]]\nid = 'patrol'\noars = 2", "a", changes);
  EXPECT_THAT(mod.warnings, ElementsAre(R"(a:2: "tide_s" no longer has any effect. Remove it.)",
                                        R"(a:5: "oars" no longer has any effect. Use speed_mps.)"));
  EXPECT_EQ(read_rules(mod).source, modded("").source);

  for (const std::string& whole : {in_format_1(), stock_rules()->source}) {
    const RulesFile old = open_rules(without(without(whole, "shield_s = 6"), "hull = 660"), "a", changes);
    const auto rules = received(old.source);
    EXPECT_EQ(rules->match.shield_ticks, ticks(11));
    EXPECT_EQ(ship_named(*rules, "destroyer").hull, 123);
    EXPECT_EQ(ship_named(*rules, "patrol").hull, ship_named(*stock_rules(), "patrol").hull);
  }
}

TEST(ReceivedRules, MayHaveKeysAndSectionsOfALaterRelease) {
  for (const char* novelty :
       {"\nglow = 1", "\n[weather]\nwind = 3", "\n[level.brutal]", "\n[[refit]]\nid = 'a'"}) {
    const std::string later = stock_rules()->source + novelty;
    EXPECT_EQ(sailable_ids(*received(later)), sailable_ids(*stock_rules()));
    EXPECT_THAT(complaint([&] { parse_rules(later, "a"); }), HasSubstr("unknown key"));
  }
}

}  // namespace
}  // namespace ironwake::server
