// What commands do when they are interrupted, or their output cannot be written.
#include <csignal>

#include <gmock/gmock.h>

#include "tests/e2e/process.hpp"
#include "tests/server/cli/run.hpp"

namespace ironwake::server {
namespace {

using testing::HasSubstr;

/// Runs the command with its standard output sent on as `redirection` says.
Result run_into(const std::string& arguments, const std::string& redirection) {
  return run(arguments, R"(bash -o pipefail -c '"$0" "$@" )" + redirection + "'");
}

std::string open_sea() {
  std::string map = "type octile\nheight 256\nwidth 256\nmap\n";
  for (int row = 0; row < 256; ++row) map += std::string(256, '.') + '\n';
  return map;
}

class ServedMatch : public testing::Test {
 protected:
  Scratch folder;
  Process server{
      {IRONWAKE_SERVER, "--bind", "127.0.0.1", "--port", "0", "--http", "off", "--state-dir", folder.path()}};
  std::string banner = server.line_after("");
  std::string address = "127.0.0.1:" + banner.substr(banner.rfind(' ') + 1);
};

TEST_F(ServedMatch, EveryCommandFailsWhenItsOutputCannotBeWritten) {
  const std::string at = folder.path().string();
  const std::string map = folder.write("sea.map", open_sea());
  const std::string scenario = folder.write("sea.scen", "version 1\n0 sea.map 256 256 1 1 9 9 0");
  ASSERT_EQ(run("soak --team-size 1 --record " + at).code, 0);
  const std::string route = "route " + map + " " + scenario;
  for (const std::string& command :
       {std::string("--version"), std::string("--help"), std::string("soak --team-size 1"), "check " + map,
        "check --json " + map, route, "replay " + at + "/seed-1.iwreplay", "query " + address,
        "swarm --clients 1 --seconds 1 " + address, "admin status --state-dir " + at}) {
    const Result result = run_into(command, ">/dev/full");
    EXPECT_EQ(result.code, 1) << command;
    EXPECT_THAT(result.errors, HasSubstr("standard output: cannot be written")) << command;
  }
}

TEST_F(ServedMatch, AnInterruptedSwarmGivesItsReport) {
  Process swarm({IRONWAKE_SERVER, "swarm", address, "--clients", "1", "--seconds", "100000"});
  ASSERT_TRUE(eventually([&] { return server.output().find("Swarm 1") != std::string::npos; }));
  swarm.signal(SIGINT);
  swarm.finish();
  EXPECT_THAT(swarm.output(), HasSubstr("bytes per player-second"));
}

TEST(Soak, ThatIsInterruptedSumsUpAndReportsWhatWasFinished) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Scratch folder;
    Process soak({IRONWAKE_SERVER, "soak", "--team-size", "1", "--duration", "100000", "--threads", "2",
                  "--report", folder / "report.html"});
    EXPECT_THAT(soak.line_after("seed 2"), HasSubstr("hash"));
    EXPECT_FALSE(exists(folder / "report.html"));
    soak.signal(signal);
    EXPECT_NE(soak.finish(), 0);
    EXPECT_THAT(soak.output(), AllOf(HasSubstr("blue won"), HasSubstr("stopped early")));
    EXPECT_THAT(read_file(folder / "report.html", 1 << 24), HasSubstr("Win rates"));
  }
}

TEST(Soak, WhosePipeIsClosedStopsAndStillReports) {
  const Scratch folder;
  const std::string page = folder / "report.html";
  const Result result =
      run_into("soak --team-size 1 --duration 100000 --threads 2 --report " + page, "| head -n 1");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("blue won"), HasSubstr("Broken pipe")));
  EXPECT_THAT(read_file(page, 1 << 24), HasSubstr("Win rates"));
}

TEST(Soak, ThatCannotWriteAReplayOrItsReportFailsAfterItsSummary) {
  const Scratch folder;
  std::filesystem::create_symlink("/dev/full", folder / "seed-2.iwreplay");
  const Result record = run("soak --team-size 1 --matches 3 --record " + folder.path().string());
  EXPECT_EQ(record.code, 1);
  EXPECT_THAT(record.errors,
              AllOf(HasSubstr("Matches finished: 1."), HasSubstr("seed-2.iwreplay: cannot be written")));
  const Result report = run("soak --team-size 1 --report /dev/full");
  EXPECT_NE(report.code, 0);
  EXPECT_THAT(report.errors, AllOf(HasSubstr("blue won"), HasSubstr("/dev/full: cannot be written")));
}

TEST(Check, SaysHowAMapWasReadAndNamesAFormatThatItCannotRead) {
  const Scratch folder;
  EXPECT_THAT(run("check " + folder.write("sea.map", open_sea()).string()).out,
              HasSubstr("0.0% land, read as: "));
  EXPECT_THAT(run("check " + folder.write("sea.gif", "GIF89a").string()).errors,
              HasSubstr("format is GIF; a map"));
  EXPECT_THAT(run("check " + folder.write("a.iwreplay", "IWREPLAY").string()).errors,
              HasSubstr("this is a replay"));
}

}  // namespace
}  // namespace ironwake::server
