#include <regex>

#include <gmock/gmock.h>

#include "shared/rules/data_folder.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using testing::HasSubstr;

std::string line_of(std::string_view needle) {
  const std::string before = stock_rules()->source.substr(0, stock_rules()->source.find(needle));
  return "rules.toml:" + std::to_string(1 + std::ranges::count(before, '\n')) + ": ";
}

std::string objection(std::string_view from, std::string_view to) {
  return complaint([&] { rules_with(from, to); });
}

TEST(Rules, AFaultIsReportedWithItsLineAndKey) {
  EXPECT_EQ(objection("hull = 660", "hul = 700"),
            line_of("hull = 660") + R"(unknown key "hul"; did you mean "hull"?)");
  EXPECT_EQ(objection("hull = 660", "hull = -1"),
            line_of("hull = 660") + R"("hull" must be a number from 1 to 1000000)");
  EXPECT_THAT(objection("hull = 660", "hull = nan"), HasSubstr(R"("hull" must be a number)"));
  EXPECT_THAT(objection("hull = 660", R"(hull = "660")"), HasSubstr(R"("hull" must be a number)"));
  EXPECT_THAT(objection("hull = 660", "hull = true"), HasSubstr(R"("hull" must be a number)"));
  EXPECT_THAT(objection("hull = 660", ""), HasSubstr(R"(the key "hull" is missing)"));
  EXPECT_THAT(objection("hull = 660", "hull = = 1"), HasSubstr(line_of("hull = 660")));
  EXPECT_THAT(objection(R"(weapon = "sonar")", R"(weapon = "sonat")"),
              HasSubstr(R"(unknown weapon "sonat"; did you mean "sonar"?)"));
  EXPECT_THAT(objection(R"(id = "cruiser")", R"(id = "Patrol")"), HasSubstr("is used twice"));
  EXPECT_THAT(objection(R"(model = "cruiser")", R"(model = "../hull.obj")"), HasSubstr("plain file name"));
  EXPECT_THAT(objection("[level.hard]", "[level.herd]"), HasSubstr(R"(did you mean "hard"?)"));
  EXPECT_THAT(complaint([] { parse_rules("", "rules.toml"); }),
              HasSubstr(R"(the section "match" is missing)"));
}

TEST(Rules, AValueOfTheWrongKindOrThatMakesNoGameIsRefused) {
  struct Slip {
    std::string from;
    std::string to;
    const char* cause;
  };
  const std::string fleet = R"(fleet = ["patrol", "destroyer", "cruiser"])";
  const std::string foes = R"(hostile_to = ["red", "harvesters", "raiders"])";
  for (const auto& [from, to, cause] : std::initializer_list<Slip>{
           {fleet, R"(fleet = ["patrol"])", "must list three ships"},
           {fleet, R"(fleet = ["patrol", "patrol", "harvester"])", R"(unknown ship "harvester")"},
           {fleet, R"(fleet = "patrol")", "must be a list of texts"},
           {foes, R"(hostile_to = ["red", "raders"])", R"(did you mean "raiders"?)"},
           {foes, R"(hostile_to = ["red", "blue"])", "cannot be hostile to itself"},
           {R"(name = "Blue fleet")", "name = 1", "must be text in quotes"},
           {R"(model = "cruiser")", R"(model = "crusier")", R"(did you mean "cruiser"?)"},
           {"neutral = true", R"(neutral = "yes")", "must be true or false"},
           {"[warp]", "[[warp]]", "must be a table, begun by [warp]"},
           {"length_m = 36\nbeam_m = 9", "length_m = 12\nbeam_m = 13", R"(must not be more than "length_m")"},
           {R"(kind = "smoke")", "", R"(the key "kind" is missing)"},
           {"[warp]", std::string(1001, '.'), "the line is too long"}}) {
    EXPECT_THAT(objection(from, to), HasSubstr(cause));
  }
  const std::string at_peace = std::regex_replace(
      stock_rules()->source, std::regex(R"re(\["(red|blue)", "harvesters")re"), R"(["harvesters")");
  EXPECT_THAT(complaint([&] { parse_rules(at_peace, "rules.toml"); }), HasSubstr("hostile to each other"));
}

TEST(Rules, MakeBothSidesAttackWhenOnlyOneListsTheOther) {
  const auto rules = rules_with(R"(["blue", "harvesters")", R"(["harvesters")");
  EXPECT_TRUE((*rules)[Team::red].hostile_to[index(Team::blue)]);
}

TEST(Rules, MeanTheSameWithAByteOrderMarkAndWindowsLineEndings) {
  const Rules rules = parse_rules(
      "\xEF\xBB\xBF" + std::regex_replace(stock_rules()->source, std::regex("\n"), "\r\n"), "rules.toml");
  ASSERT_EQ(rules.classes.size(), stock_rules()->classes.size());
  EXPECT_EQ(rules.classes.back().role, stock_rules()->classes.back().role);
}

TEST(Rules, ComeFromTheDataFolderWhenItHasThem) {
  const Scratch folder;
  EXPECT_EQ(load_rules(folder.path()).source, stock_rules()->source);
  folder.write("rules.toml", rules_with("hull = 660", "hull = 661")->source);
  const Rules rules = load_rules(folder.path());
  EXPECT_EQ(rules[find_class(rules, "destroyer").value()].hull, 661);
  EXPECT_THAT(complaint([&] { load_rules(folder.path() / "missing"); }), HasSubstr("no such data folder"));
}

}  // namespace
}  // namespace ironwake::server
