// A modder's slips, as `check` and `soak` meet them.
#include <regex>

#include <gmock/gmock.h>

#include "tests/server/cli/run.hpp"
#include "tests/support/monitor.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using testing::HasSubstr;

/// A class with a tree of its own, and a mission with dialogue.
class Mod : public testing::Test {
 protected:
  Mod() {
    write_rules("bombard");
    folder.write("trees/bombard.tree", "use warship");
    write_dialogue("hello");
    write_mission("sunk raiders 2");
  }

  void write_rules(const std::string& tree) const {
    folder.write("rules.toml", rules_with_monitor("tree = '" + tree + "'"));
  }

  void write_dialogue(const std::string& group) const {
    folder.write("dialogue/mate.toml",
                 "speaker = [{ id = 'a', name = 'Mate', portrait = 'officer' }]\n"
                 "group = [{ id = '" +
                     group + "', lines = [{ speaker = 'a', text = 'Ahoy' }] }]");
  }

  void write_mission(const std::string& goal) const {
    folder.write("missions/raid.toml", R"(title = "Raid"
map_seed = 11
map_size = 256
[[trigger]]
say = "hello"
spawn = [{ faction = "raiders", at = "E4", count = 2 }]
[[trigger]]
end = "won"
when = ")" + goal + '"');
  }

  [[nodiscard]] Result check(const std::string& file = "") const {
    return run("check " + (folder / file).string());
  }
  [[nodiscard]] Result soak(const std::string& options = "") const {
    return run("soak --team-size 1 --data " + folder.path().string() + " " + options);
  }

  Scratch folder;
};

TEST_F(Mod, IsCheckedWholeAndEachFaultIsToldOnce) {
  const Result sound = check();
  EXPECT_EQ(std::pair(sound.code, sound.errors), std::pair(0, std::string()));
  EXPECT_THAT(sound.out, AllOf(HasSubstr("raid.toml: a sound mission file"), HasSubstr(": a sound mod\n")));

  folder.write("trees/bombard.tree", "do sing");
  const Result faulty = check();
  EXPECT_EQ(faulty.code, 2);
  EXPECT_THAT(faulty.errors, HasSubstr(R"(bombard.tree:1: unknown action "sing")"));
  EXPECT_EQ(faulty.errors.find("sing"), faulty.errors.rfind("sing"));
}

TEST_F(Mod, WhoseClassNamesAMissingTreeIsRefusedEverywhereAtThatLine) {
  write_rules("bombrd");
  const Scratch elsewhere;
  const std::string config = elsewhere.write("server.toml", "data = '" + folder.path().string() + "'");
  const std::string line = std::to_string(std::ranges::count(stock_rules()->source, '\n') + 3);
  for (const Result& result : {check("rules.toml"), soak(), run("check " + config)})
    EXPECT_THAT(result.errors, HasSubstr("rules.toml:" + line +
                                         R"(: in trees/, unknown tree "bombrd"; did you mean "bombard"?)"));
}

TEST_F(Mod, ThatListsOnlyItsChangesIsCheckedAtItsOwnLinesAndPlays) {
  const std::string monitor = "format = 2\n[[ship]]\nid = 'monitor'\nbased_on = 'cruiser'\n";
  folder.write("rules.toml", monitor + "tree = 'bombrd'");
  EXPECT_THAT(check().errors, HasSubstr(R"(rules.toml:5: in trees/, unknown tree "bombrd")"));

  folder.write("rules.toml", monitor + "tree = 'bombard'\nenergy = 5");
  for (const Result& result : {check(), soak("--blue-fleet monitor")}) {
    EXPECT_EQ(result.code, 0);
    EXPECT_THAT(result.errors, HasSubstr(R"(rules.toml:2: "em_beam" never fires)"));
  }
  folder.write("slow.toml", "format = 2\nwarp.day_s = 9");
  EXPECT_THAT(check("slow.toml").out, HasSubstr("a sound rules file"));
}

TEST_F(Mod, MayNotClashWithOrBreakWhatIsBuiltIn) {
  write_dialogue("scan_too_far");
  EXPECT_THAT(check("dialogue/mate.toml").errors, HasSubstr("is used twice"));
  write_dialogue("hello");
  folder.write("dialogue/patrol.toml", "speaker = [{ id = 'a', name = 'Mate', portrait = 'officer' }]");
  EXPECT_THAT(check().errors, AllOf(HasSubstr("built-in missions/"), HasSubstr("unknown dialogue")));
}

TEST_F(Mod, MayNotSetAGoalBeyondWhatItsMissionHas) {
  for (const char* goal : {"sunk raiders 3", "won 3"}) {
    write_mission(goal);
    EXPECT_THAT(check("missions/raid.toml").errors,
                HasSubstr("raid.toml:9: this can never hold: the mission has only 2"));
  }
}

TEST_F(Mod, IsWarnedOfFilesThatHaveNoEffect) {
  for (const char* file :
       {"ships.toml", "mission/a.toml", "trees/a.tree.txt", "b.tree", "trees/spare.tree", "notes.txt"})
    folder.write(file, "do stop");
  for (const Result& result : {check(), soak()}) {
    EXPECT_EQ(result.code, 0);
    for (const char* file : {"ships.toml", "mission/a.toml", "trees/a.tree.txt", "b.tree"})
      EXPECT_THAT(result.errors, HasSubstr(file + std::string(" is not read")));
    EXPECT_THAT(result.errors,
                AllOf(HasSubstr("spare.tree is followed by no ship"), Not(HasSubstr("notes"))));
  }
  EXPECT_THAT(check("mission").errors, HasSubstr("nothing in this folder changes the game"));
}

TEST_F(Mod, KeepsItsTreesUnderAContestantsOwnWhichMustChangeSomething) {
  const Scratch own;
  own.write("mine.tree", "do stop");
  const std::string options = "--json --red-fleet monitor --red-trees " + own.path().string();
  const Result idle = soak(options);
  EXPECT_EQ(idle.code, 2);
  EXPECT_THAT(idle.errors, HasSubstr("mine.tree is followed by no ship"));

  own.write("warship.tree", "use mine");
  EXPECT_NE(soak(options).objects().at(0)["hash"],
            soak("--json --red-fleet monitor").objects().at(0)["hash"]);
}

TEST_F(Mod, MayHaveATreeThatWasCopiedFromAWebPage) {
  folder.write("trees/bombard.tree", "if\u00A0dived\n\u00A0 do\u00A0surface\n  do stop");
  EXPECT_EQ(check("trees/bombard.tree").errors, "");
  folder.write("trees/bombard.tree", "do stop if dived or easy");
  EXPECT_THAT(check("trees/bombard.tree").errors, HasSubstr("write the line once for each condition"));
}

TEST_F(Mod, AMisspeltActionInBracesIsWarnedOfWithItsLine) {
  folder.write("dialogue/more.toml", R"(speaker = [{ id = 'a', name = 'Mate', portrait = 'officer' }]
[[group]]
id = 'keys'
lines = [{ speaker = 'a', text = '} {Helm}} or {scna} {' }])");
  write_mission("now\"\nobjective = \"Press {wrap}");
  const Result result = check();
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(
      text_lines(result.errors, "errors"),
      testing::ElementsAre(HasSubstr(R"(more.toml:4: unknown action "scna"; did you mean "scan"?)"),
                           HasSubstr(R"(raid.toml:10: unknown action "wrap"; did you mean "warp"?)")));
}

TEST_F(Mod, InWhichNoShipCanHarmABaseFailsItsCheckButStillLoads) {
  folder.write("rules.toml",
               std::regex_replace(stock_rules()->source, std::regex("\ndamage = \\d+"), "\ndamage = 0"));
  const Result result = check("rules.toml");
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors,
              testing::ContainsRegex("rules.toml:[0-9]+: no commander's ship can harm a base"));
  EXPECT_EQ(soak().code, 0);
}

TEST_F(Mod, IsToldOnceOfAWeaponThatCanNeverWork) {
  folder.write("rules.toml", rules_with("energy = 100", "energy = 5")->source);
  const std::string errors = check().errors;
  EXPECT_THAT(errors, HasSubstr(R"("em_beam" never fires: it needs an "energy" of 9, and the ship has 5)"));
  EXPECT_EQ(errors.find("em_beam"), errors.rfind("em_beam"));
  folder.write("rules.toml", rules_with(R"(weapon = "flak")", R"(weapon = "smoke")")->source);
  EXPECT_THAT(check("rules.toml").errors, HasSubstr(R"(a base never uses "smoke")"));
}

}  // namespace
}  // namespace ironwake::server
