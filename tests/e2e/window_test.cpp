// The real game, in real windows on a virtual display, worked by xdotool or by a gamepad's events.
#include <csignal>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/ui/hud/layout.hpp"
#include "shared/files/files.hpp"
#include "shared/rules/data_folder.hpp"
#include "tests/e2e/desktop.hpp"
#include "tests/e2e/pad_player.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

using testing::HasSubstr;

/// A mod with two missions, "first" and "second", each of which is won by steering a ship.
LaunchOptions short_campaign(const Scratch& mod) {
  for (const auto& [id, order] : {std::pair{"first", 8}, {"second", 9}}) {
    mod.write(fmt::format("missions/{}.toml", id),
              fmt::format("title = '{}'\norder = {}\nmap_seed = 1\nmap_size = 256\n"
                          "[[trigger]]\nwhen = 'helm'\nend = 'won'\n",
                          id, order));
  }
  return {.data_dir = mod.path()};
}

bool under_way(const ClientMatch& match) { return !match.outcome && !match.roster.paused; }

bool win(PadPlayer& player) {
  player.press(PadButton::y);
  for (const float travel : {-1.0F, 0.0F}) player.send(PadAxisEvent{PadAxis::left_y, travel});
  return player.until([](const ClientMatch& match) { return match.outcome.has_value(); });
}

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

TEST(Windows, AGamepadAloneStartsPausesPlaysAgainAndLeaves) {
  const Scratch mod;
  PadPlayer ada(lasting_desktop().environment(), short_campaign(mod));
  ada.context.preferences.patrol.mission = "second";
  ada.tap(PadButton::down, 1);
  for (const auto& [button, page] :
       {std::pair{PadButton::a, ui::Page::missions}, {PadButton::b, ui::Page::none}}) {
    ada.press(button);
    ASSERT_EQ(ada.context.page, page);
  }
  ada.tap(PadButton::down, 1);
  ada.press(PadButton::a);
  ada.press(PadButton::a);
  ASSERT_TRUE(ada.until(under_way));
  ada.press(PadButton::start);
  ASSERT_TRUE(ada.until([](const ClientMatch& match) { return match.roster.paused; }));
  ada.press(PadButton::b);
  ASSERT_TRUE(ada.until(under_way));

  ASSERT_TRUE(win(ada));
  ada.tap(PadButton::right, 1);
  ada.press(PadButton::a);
  ASSERT_TRUE(ada.until(under_way));
  ada.press(PadButton::start);
  ada.tap(PadButton::down, 4);
  ada.press(PadButton::a);
  EXPECT_EQ(ada.flow->source(), nullptr);
  EXPECT_FALSE(ada.flow->quitting());
}

TEST(Windows, AHostTakesAFriendOnToTheNextMissionEvenOnAPortThatWasLeftToChance) {
  const Scratch mod;
  PadPlayer host(lasting_desktop().environment(), short_campaign(mod));
  host.context.preferences.patrol.mission = "first";
  host.context.preferences.patrol.seats = 2;
  host.context.preferences.setup.port = 0;
  host.flow->execute(ui::AppCommand::host_mission);
  ASSERT_TRUE(host.until(under_way));
  const auto port = static_cast<std::uint16_t>(host.flow->source()->memory.invitation.value().port);
  ui::UiContext context;
  ScreenFlow guest({.server = Address{"127.0.0.1", port}}, context);
  guest.begin();
  const auto both_play = [&](std::string_view mission) {
    return host.until([&](const ClientMatch& match) {
      guest.wait_until(Clock::now() + std::chrono::milliseconds(1));
      guest.update(Clock::now(), 0);
      const MatchContext* joined = guest.source() != nullptr ? guest.source()->match_context() : nullptr;
      return match.match_info->mission == mission && joined != nullptr &&
             joined->match.match_info->mission == mission;
    });
  };
  ASSERT_TRUE(both_play("first"));
  host.press(PadButton::b);
  ASSERT_TRUE(win(host));
  host.press(PadButton::a);
  EXPECT_TRUE(both_play("second"));
}

TEST(Windows, ANameFromTheCommandLineIsNotSavedButAnEditOfItIs) {
  constexpr int items_to_the_page = 8;
  PadPlayer ada(lasting_desktop().environment(), {.name = "Ada"});
  ada.tap(PadButton::down, items_to_the_page);
  ada.press(PadButton::a);
  EXPECT_EQ(ada.context.preferences.name, Preferences().name);
  for (const bool down : {true, false}) ada.send(MouseButtonEvent{MouseButton::Left, down, {800, 135}});
  ada.send(TextEvent{"m"});
  EXPECT_EQ(ada.context.preferences.name, "Adam");
  EXPECT_EQ(ada.context.name(), "Adam");
}

TEST(Windows, AChangeOfClassInAMatchLeavesTheDefaultFleetAlone) {
  PadPlayer ada(lasting_desktop().environment(), {});
  ada.flow->execute(ui::AppCommand::play);
  ASSERT_TRUE(ada.until(under_way));
  const ClassId before = ada.playing()->match.latest.fleet[2].next_class;
  ada.send(KeyEvent{Key::L, true});
  ASSERT_EQ(ada.context.page, ui::Page::fleet);
  // The third ship's button, in the row of the first class.
  for (const bool down : {true, false}) ada.send(MouseButtonEvent{MouseButton::Left, down, {891, 204}});
  ASSERT_TRUE(
      ada.until([&](const ClientMatch& match) { return match.latest.fleet[2].next_class != before; }));
  EXPECT_THAT(ada.context.preferences.fleet, testing::IsEmpty());
}

TEST(Windows, OtherRulesOnTheSameSeaAreLoadedAfresh) {
  PadPlayer ada(lasting_desktop().environment(), {});
  MatchInfo match_info{
      .rules = std::make_shared<const Rules>(load_rules()),
      .map = std::make_shared<const Map>(Coast(256, 256), PerTeam<Vec2>{Vec2{200, 200}, Vec2{900, 900}}, 1,
                                         std::vector<Vec2>{})};
  ASSERT_TRUE(ada.display->load(match_info));
  EXPECT_FALSE(ada.display->load(match_info));
  const std::weak_ptr<const Rules> old_rules = match_info.rules;
  match_info.rules = std::make_shared<const Rules>(*match_info.rules);
  EXPECT_TRUE(ada.display->load(match_info));
  EXPECT_TRUE(old_rules.expired()) << "the renderer still draws by them";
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
