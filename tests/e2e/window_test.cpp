// The real game, in real windows on a virtual display, worked by xdotool.
#include <csignal>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/ui/hud/layout.hpp"
#include "shared/files/files.hpp"
#include "tests/e2e/desktop.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

using testing::HasSubstr;

TEST(Windows, TwoPlayersJoinAServerGiveOrdersAndSightEachOther) {
  const Scratch files;
  write_file(files / "open.map", open_sea_map());
  const Process server({server_program, "serve", "--bind", "127.0.0.1", "--port", "0", "--team-size", "1",
                        "--map", files / "open.map", "--state-dir", files / "state"});
  const std::string address = "127.0.0.1:" + server.line_after("UDP port ");
  const Desktop desktop;
  Player ada(desktop, "Ada", 0, {address});
  ASSERT_TRUE(eventually([&] { return ada.in_match(); }));
  Player bob(desktop, "Боб", window_px.x, {address});
  ASSERT_TRUE(eventually([&] { return bob.in_match() && bob.sees("Боб"); }));
  EXPECT_NE(ada.stats()["match"]["team"], bob.stats()["match"]["team"]);
  EXPECT_FALSE(bob.sees("Ada")) << "the fog hides ships that are still in harbour";

  const ui::Box minimap = ui::hud_layout(window_px, false, false).minimap;
  const Point middle_of_sea = minimap.max - minimap.width() / 2;
  // The patrol boats go alone, since a fleet sails at the pace of its slowest ship.
  ada.press("1");
  ada.click(middle_of_sea, "3");
  bob.press("1");
  bob.press("f");
  bob.click(middle_of_sea, "1");
  for (Player* player : {&ada, &bob}) {
    EXPECT_TRUE(eventually([&] { return player->stats()["match"]["orders_given"] == 1; }));
  }
  EXPECT_TRUE(eventually([&] { return bob.sees("Ada"); }));
  EXPECT_TRUE(eventually([&] { return ada.sees("Боб"); }));
  EXPECT_EQ(ada.quit(), 0);
  EXPECT_EQ(bob.quit(), 0);
}

TEST(Windows, OneClickInTheMenuStartsAMatch) {
  constexpr Point play_button{200, 188};
  const Desktop desktop;
  Player ada(desktop, "Ada", 0, {});
  EXPECT_FALSE(ada.in_match());
  ada.click(play_button, "1");
  ASSERT_TRUE(eventually([&] { return ada.in_match() && ada.sees("Ada"); }));
  // With nobody to hear, Enter opens no chat line that would swallow the next key.
  ada.press("Return");
  ada.press("h");
  EXPECT_TRUE(eventually([&] { return ada.stats()["match"]["orders_given"] == 1; }));
  EXPECT_EQ(ada.quit(), 0);
}

TEST(Windows, TheInterfaceIsStillDrawnAndClickedAfterItsScaleHasChanged) {
  constexpr glm::ivec2 play_button{200, 188};
  constexpr std::uint32_t brass = 0xf3bd55;
  const Desktop desktop;
  Player ada(desktop, "Ada", 0, {});
  ASSERT_TRUE(eventually([&] { return desktop.colour_at(play_button) == brass; }));
  desktop.xdotool({"search", "--name", "^Ada$", "windowsize", std::to_string(window_px.x / 2),
                   std::to_string(window_px.y / 2)});
  ASSERT_TRUE(eventually([&] { return desktop.colour_at(play_button / 2) == brass; }));
  ada.click(play_button / 2, "1");
  EXPECT_TRUE(eventually([&] { return ada.in_match(); }));
  EXPECT_EQ(ada.quit(), 0);
}

TEST(Windows, AGameJoinsAgainByItselfWhenItsServerIsStoppedOrKilledAndComesBack) {
  const Scratch files;
  const Words serve{server_program, "serve",
                    "--bind",       "127.0.0.1",
                    "--team-size",  "1",
                    "--state-dir",  files / "state",
                    "--map",        files.write("open.map", open_sea_map())};
  std::optional<Process> server(serve + Words{"--port", "0"});
  const std::string port = server->line_after("UDP port ");
  const Desktop desktop;
  Player ada(desktop, "Ada", 0, {"127.0.0.1:" + port});
  ASSERT_TRUE(eventually([&] { return ada.in_match(); }));
  for (const int signal : {SIGKILL, SIGTERM}) {
    server->signal(signal);
    server->finish();
    server.emplace(serve + Words{"--port", port});
    EXPECT_THAT(server->line_after("\"Ada\" "), HasSubstr("joined"));
    ASSERT_TRUE(eventually([&] { return ada.in_match() && ada.sees("Ada"); }));
  }
  EXPECT_EQ(ada.quit(), 0);
}

TEST(Windows, AReplayPlaysPausesSeeksAndShowsOneSidesView) {
  constexpr Point late_on_the_timeline{800, 530};
  const Scratch files;
  ASSERT_EQ(Process({server_program, "soak", "--matches", "1", "--seed", "1", "--team-size", "1", "--record",
                     files.path()})
                .finish(),
            0);
  const Desktop desktop;
  Player ada(desktop, "Ada", 0, {"--replay", files / "seed-1.iwreplay"});
  const auto match = [&] { return ada.stats()["match"]; };
  ASSERT_TRUE(eventually([&] { return match()["tick"] > 5; }));
  ada.press("space");
  ASSERT_TRUE(eventually([&] { return match()["paused"] == true; }));
  const Json start = match();
  ada.press("2");
  EXPECT_TRUE(eventually([&] { return match()["ships_in_sight"].size() < start["ships_in_sight"].size(); }));
  ada.click(late_on_the_timeline, "1");
  EXPECT_TRUE(eventually([&] { return match()["tick"] > start["tick"].get<int>() + ticks(60); }));
  EXPECT_EQ(ada.quit(), 0);
}

TEST(Windows, ABadReplayIsRefusedBeforeAnyOpens) {
  const Scratch files;
  Process process({"DISPLAY=", game, "--replay", files.write("notes.iwreplay", "Dear diary")});
  EXPECT_EQ(process.finish(), 2);
  EXPECT_THAT(process.output(), HasSubstr("notes.iwreplay: this is not an Ironwake replay"));
}

TEST(Windows, OneOpensOnAVeryWideScreenWithNoWindowManager) {
  const Desktop desktop({"-screen", "0", "4000x700x24"});
  Player ada(desktop, "Ada", 0, {});
  EXPECT_THAT(desktop.xdotool({"search", "--name", "^Ada$", "getwindowgeometry"}),
              HasSubstr(fmt::format("{}x{}", window_px.x, window_px.y)));
  EXPECT_EQ(ada.quit(), 0);
}

void expect_failure(const Words& environment, std::string_view words) {
  Process process(environment + Words{game, "--quit-after", "1"});
  EXPECT_EQ(process.finish(), 1);
  EXPECT_THAT(process.output(), HasSubstr(words));
}

TEST(Windows, NoDisplayIsExplained) {
  const Scratch home;
  expect_failure({"DISPLAY=", "XDG_STATE_HOME=" + home.path().string()}, "DISPLAY is not set");
}

TEST(Windows, ADisplayWithoutOpenGlIsExplained) {
  expect_failure(Desktop({"-extension", "GLX"}).environment(), "has no OpenGL");
}

TEST(Windows, AnOldOpenGlIsExplained) {
  expect_failure(Desktop().environment() + Words{"MESA_GL_VERSION_OVERRIDE=2.1"}, "needs OpenGL 3.3");
}

}  // namespace
}  // namespace ironwake::client
