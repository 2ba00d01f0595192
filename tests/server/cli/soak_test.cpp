// The tester's tools in ironwake-server: soak and replay.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/record/soak_failures.hpp"
#include "tests/server/cli/run.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Soak, GivesTheSameMatchesOnOneThreadAndTwo) {
  const Result one = run("soak --json --matches 4 --seed 30 --team-size 2");
  EXPECT_EQ(one.code, 0);
  EXPECT_EQ(run("soak --json --matches 4 --seed 30 --team-size 2 --threads 2").out, one.out);
  const std::vector<json> matches = one.objects();
  ASSERT_EQ(matches.size(), 4U);
  EXPECT_EQ(matches[3], run("soak --json --seed 33 --team-size 2").objects().at(0));
  EXPECT_NE(matches[0]["hash"], matches[1]["hash"]);
}

TEST(Soak, PlaysLargeTeamsOnASeedWhoseOwnSmallMapHasTooFewBerths) {
  const Result soak = run("soak --json --seed 141 --map-size 256 --team-size 24");
  EXPECT_EQ(soak.code, 0) << soak.errors;
  EXPECT_EQ(soak.objects().size(), 1U);
}

TEST(Soak, GivesEachContestantItsOwnTreesOnEitherSide) {
  const Scratch folder;
  folder.write("gunnery.tree", "do stop");
  const Result result =
      run("soak --json --matches 4 --swap --team-size 1 --red-trees " + folder.path().string());
  for (const json& match : result.objects()) EXPECT_EQ(match["winner"], match["swapped"] ? "red" : "blue");
  EXPECT_THAT(result.errors, HasSubstr("blue's contestant won 4 of 4: 100% (95% confidence: 51 to 100%)"));
}

TEST(Soak, RecordsChaosThatCanBePlayedAndSimulatedAgain) {
  const Scratch folder;
  const Result soak = run("soak --json --chaos --team-size 2 --seed 4 --record " + folder.path().string());
  EXPECT_EQ(soak.code, 0) << soak.errors;
  const json match = soak.objects().at(0);
  EXPECT_GT(match["events"]["handover"], 10);
  EXPECT_NE(match["hash"], run("soak --json --team-size 2 --seed 4").objects().at(0)["hash"]);

  const std::string file = folder / "seed-4.iwreplay";
  const json replay = run("replay --json --verify " + file).objects().at(0);
  EXPECT_EQ(std::tuple(replay["ticks"], replay["winner"], replay["complete"], replay["verified"]),
            std::tuple(match["ticks"], match["winner"], json(true), json(true)));
  std::filesystem::resize_file(file, std::filesystem::file_size(file) / 2);
  const json cut = run("replay --json --verify " + file).objects().at(0);
  EXPECT_EQ(std::tuple(cut["winner"], cut["complete"], cut["verified"]),
            std::tuple(json(), json(false), json(true)));
  EXPECT_EQ(run("replay " + folder.write("notes", "Ahoy").string()).code, 2);
}

TEST(Soak, SavesTheReplayOfAFindingAndGivesTheCommandThatRepeatsIt) {
  const Scratch folder;
  SoakFailures failures{"soak --json --team-size 1 --red hard", folder.path()};
  const Contest contest{.rules = stock_rules(),
                        .tree_set = bot_match(1, 1).tree_sets[0],
                        .team_size = 1,
                        .contestants = {Contestant{}, {Level::hard}}};
  ArenaMatch played{8, true, play(contest, 8, true, {})};
  EXPECT_THAT(failures.follow_up(contest, played), testing::IsEmpty());

  played.result.checker.findings = {"a keel is on land"};
  const std::vector<std::string> lines = failures.follow_up(contest, played);
  ASSERT_EQ(lines.size(), 3U);
  const json again = run(lines[1].substr(lines[1].find("soak"))).objects().at(1);
  EXPECT_EQ(again["hash"], fmt::format("{:016x}", played.result.hash));
  EXPECT_EQ(run("replay --json " + lines[2].substr(lines[2].find('/'))).objects().at(0)["ticks"],
            again["ticks"]);
}

TEST(Soak, RunsForADurationAndWritesAPageThatNeedsNothingElse) {
  const Scratch folder;
  folder.write("it's mine/rules.toml", rules_with("\"Heavy guns\"", "\"<b>Guns</b>\"")->source);
  const std::string page = folder / "report.html";
  const Result result =
      run("soak --json --duration 0.001 --swap --chaos --team-size 1 --red-fleet cruiser,patrol,cruiser "
          "--data \"" +
          (folder / "it's mine").string() + "\" --report " + page);
  const std::string html = read_file(page, 1 << 24);
  for (const char* part : {"Win rates", "Match lengths", "&#60;b&#62;Guns", "fill=\"#ffe25a\"", "Tick times"})
    EXPECT_THAT(html, HasSubstr(part));
  for (const char* part : {"<b>", "src=", "href=", "nan"}) EXPECT_THAT(html, testing::Not(HasSubstr(part)));

  const std::size_t command = html.find(" soak --");
  EXPECT_EQ(run(html.substr(command, html.find("</code>") - command) + " --json").out, result.out);
}

}  // namespace
}  // namespace ironwake::server
