// The real game, in real windows on a virtual display, worked by xdotool or by a gamepad's events.
#include <csignal>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "client/ui/layout.hpp"
#include "shared/core/input.hpp"
#include "shared/rules/data.hpp"
#include "tests/e2e/pad_player.hpp"
#include "tests/e2e/process.hpp"
#include "tests/e2e/screen.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr const char* game = IRONWAKE_BIN "/ironwake";
constexpr const char* server_program = IRONWAKE_BIN "/ironwake-server";
constexpr glm::ivec2 window_px = ui::smallest_screen;

/// Two windows are drawn in software, perhaps beside other tests.
constexpr std::string_view thrifty_settings =
    "[display]\nui_hz = 30\nworld_hz = 10\nrender_scale = 0.25\ndetail = 'low'\n";

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// An X server of its own, and a home for the programs on it.
class Desktop {
 public:
  explicit Desktop(const Words& options = {})
      : xvfb_(Words{"sh", "-c", R"(exec Xvfb "$@" 2>/dev/null)", "sh", "-displayfd", "1", "-noreset",
                    "-nolisten", "tcp", "-screen", "0", "2048x1200x24"} +
              options),
        display_("DISPLAY=:" + xvfb_.line_after("")) {
    write_file(home_ / "ironwake/settings.toml", thrifty_settings);
  }

  [[nodiscard]] Words environment() const {
    return {display_, "ALSOFT_DRIVERS=null", "XDG_CONFIG_HOME=" + (home_ / "").string(),
            "XDG_STATE_HOME=" + (home_ / "").string(), "XDG_DATA_HOME=" + (home_ / "data").string()};
  }

  std::string xdotool(const Words& command) const {
    Process tool(Words{display_, "xdotool"} + command);
    tool.finish();
    return tool.output();
  }

  [[nodiscard]] std::uint32_t colour_at(glm::ivec2 at) const {
    return pixel_at(display_.substr(display_.find(':')), at.x, at.y);
  }

 private:
  Scratch home_;
  Process xvfb_;
  std::string display_;
};

/// One running game. Its window is renamed, so that the next one can be told from it.
class Player {
 public:
  Player(const Desktop& desktop, const std::string& name, int left_px, const Words& options)
      : desktop_(desktop),
        process_(desktop.environment() +
                 Words{game, "--name", name, "--size", fmt::format("{}x{}", window_px.x, window_px.y),
                       "--stats", scratch_ / "stats.json"} +
                 options) {
    const auto found = [&] {
      window_ = desktop.xdotool({"search", "--onlyvisible", "--name", "^Ironwake$"});
      return !window_.empty() && std::isdigit(window_[0]) != 0;
    };
    if (!eventually(found)) throw std::runtime_error("no window opened:\n" + process_.output());
    window_.resize(window_.find('\n'));
    // The game names its window before its first frame, and answers for its stats only after that.
    stats();
    desktop.xdotool({"set_window", "--name", name, window_, "windowmove", "--sync", window_,
                     std::to_string(left_px), "0"});
  }

  Json stats() {
    const std::filesystem::path path = scratch_ / "stats.json";
    remove(path);
    process_.signal(SIGUSR1);
    if (!eventually([&] { return exists(path); }))
      throw std::runtime_error("no stats:\n" + process_.output());
    return Json::parse(read_file(path, 1U << 20U));
  }

  bool in_match() { return !stats()["match"].is_null(); }

  bool sees(std::string_view commander) {
    const Json ships = stats()["match"]["ships_in_sight"];
    return std::any_of(ships.begin(), ships.end(),
                       [&](const Json& ship) { return ship["commander"] == commander; });
  }

  void press(const std::string& key) { desktop_.xdotool({"windowfocus", "--sync", window_, "key", key}); }

  void click(Point at, const std::string& button) {
    desktop_.xdotool({"mousemove", "--window", window_, fmt::format("{:.0f}", at.x),
                      fmt::format("{:.0f}", at.y), "click", button});
  }

  int quit() {
    process_.signal(SIGTERM);
    return process_.finish();
  }

 private:
  const Desktop& desktop_;
  Scratch scratch_;
  Process process_;
  std::string window_;
};

/// The environment of one that outlasts the tests, since this process keeps its first X connection open.
Words lasting_desktop() {
  static const Desktop desktop;
  return desktop.environment();
}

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

bool under_way(const Battle& battle) { return !battle.outcome && !battle.roster.paused; }

bool win(PadPlayer& player) {
  player.press(PadButton::y);
  player.tap(sf::Joystick::Y, -1);
  return player.until([](const Battle& battle) { return battle.outcome.has_value(); });
}

std::string open_sea_map() {
  constexpr int cells = 256;
  std::string map = fmt::format("type octile\nheight {0}\nwidth {0}\nmap\n", cells);
  for (int row = 0; row < cells; ++row) map += std::string(cells, '.') + '\n';
  return map;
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
  PadPlayer ada(lasting_desktop(), short_campaign(mod));
  ada.desk.preferences.patrol.mission = "second";
  ada.tap(sf::Joystick::PovY, 1);
  for (const auto& [button, page] :
       {std::pair{PadButton::a, ui::Page::missions}, {PadButton::b, ui::Page::none}}) {
    ada.press(button);
    ASSERT_EQ(ada.desk.page, page);
  }
  ada.tap(sf::Joystick::PovY, 1);
  ada.press(PadButton::a);
  ada.press(PadButton::a);
  ASSERT_TRUE(ada.until(under_way));
  ada.press(PadButton::start);
  ASSERT_TRUE(ada.until([](const Battle& battle) { return battle.roster.paused; }));
  ada.press(PadButton::b);
  ASSERT_TRUE(ada.until(under_way));

  ASSERT_TRUE(win(ada));
  ada.tap(sf::Joystick::PovX, 1);
  ada.press(PadButton::a);
  ASSERT_TRUE(ada.until(under_way));
  ada.press(PadButton::start);
  ada.tap(sf::Joystick::PovY, 4);
  ada.press(PadButton::a);
  EXPECT_EQ(ada.steward->feed(), nullptr);
  EXPECT_FALSE(ada.steward->quitting());
}

TEST(Windows, AHostTakesAFriendOnToTheNextMissionEvenOnAPortThatWasLeftToChance) {
  const Scratch mod;
  PadPlayer host(lasting_desktop(), short_campaign(mod));
  host.desk.preferences.patrol.mission = "first";
  host.desk.preferences.patrol.seats = 2;
  host.desk.preferences.setup.port = 0;
  host.steward->grant(ui::Wish::host_mission);
  ASSERT_TRUE(host.until(under_way));
  const auto port = static_cast<std::uint16_t>(host.steward->feed()->memory.invitation.value().port);
  ui::Desk desk;
  Steward guest({.server = Address{"127.0.0.1", port}}, desk);
  guest.begin();
  const auto both_play = [&](std::string_view mission) {
    return host.until([&](const Battle& battle) {
      guest.wait_until(Clock::now() + std::chrono::milliseconds(1));
      guest.tend(Clock::now(), 0);
      const Engagement* joined = guest.feed() != nullptr ? guest.feed()->engagement() : nullptr;
      return battle.briefing->mission == mission && joined != nullptr &&
             joined->battle.briefing->mission == mission;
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
  PadPlayer ada(lasting_desktop(), {.name = "Ada"});
  ada.tap(sf::Joystick::PovY, items_to_the_page);
  ada.press(PadButton::a);
  EXPECT_EQ(ada.desk.preferences.name, Preferences().name);
  for (const auto type : {sf::Event::MouseButtonPressed, sf::Event::MouseButtonReleased}) {
    sf::Event click{type};
    click.mouseButton = {MouseButton::Left, 800, 135};
    ada.send(click);
  }
  sf::Event letter{sf::Event::TextEntered};
  letter.text = {'m'};
  ada.send(letter);
  EXPECT_EQ(ada.desk.preferences.name, "Adam");
  EXPECT_EQ(ada.desk.name(), "Adam");
}

TEST(Windows, OtherRulesOnTheSameSeaAreLoadedAfresh) {
  PadPlayer ada(lasting_desktop(), {});
  Briefing briefing{
      .rules = std::make_shared<const Rules>(load_rules()),
      .sea = std::make_shared<const Sea>(Coast(256, 256), PerTeam<Vec2>{Vec2{200, 200}, Vec2{900, 900}}, 1,
                                         std::vector<Vec2>{})};
  ASSERT_TRUE(ada.display->load(briefing));
  EXPECT_FALSE(ada.display->load(briefing));
  const std::weak_ptr<const Rules> old_rules = briefing.rules;
  briefing.rules = std::make_shared<const Rules>(*briefing.rules);
  EXPECT_TRUE(ada.display->load(briefing));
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
}  // namespace ironwake
