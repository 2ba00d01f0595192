// The game on desktops of many kinds: their monitors, window managers, keyboard layouts and clipboards.
#include "tests/e2e/desktop.hpp"

#include <gmock/gmock.h>

#include "client/platform/desktop/window.hpp"

namespace ironwake::client {
namespace {

using testing::HasSubstr;
using testing::Not;

// X11's codes for places on the keyboard, named as on a US one.
constexpr const char* key_h = "43";
constexpr const char* key_c = "54";
constexpr const char* key_v = "55";
constexpr const char* key_equal = "21";

bool lies_at(Player& player, std::string_view position, std::string_view size) {
  const std::string geometry = player.window("getwindowgeometry");
  return geometry.find(fmt::format("Position: {}", position)) != std::string::npos &&
         geometry.find(fmt::format("Geometry: {}", size)) != std::string::npos;
}

bool has_saved(const Desktop& desktop, std::string_view line) {
  return eventually([&] { return desktop.settings().find(line) != std::string::npos; });
}

class WindowManager : public Process {
 public:
  explicit WindowManager(const Desktop& desktop)
      : Process(desktop.environment() +
                Words{"XDG_CACHE_HOME=" + desktop.settings_file().parent_path().string(), "openbox",
                      "--sm-disable", "--startup", "echo managing windows"}) {
    std::ignore = line_after("managing");
  }
};

void split_into_two_monitors(const Desktop& desktop) {
  desktop.run({"xrandr", "--setmonitor", "*left", "1100/300x700/200+0+0", "screen"});
  desktop.run({"xrandr", "--setmonitor", "right", "1200/300x800/200+1100+0", "none"});
}

TEST(FullScreen, FillsADesktopThatListsNoMonitorsAndComesBack) {
  const Desktop desktop({"-screen", "0", "1200x700x24", "-extension", "RANDR"});
  Player ada(desktop, "Ada", 20, {});
  ada.press("F11");
  ASSERT_TRUE(eventually([&] { return lies_at(ada, "0,0", "1200x700"); })) << ada.output();
  EXPECT_TRUE(has_saved(desktop, "fullscreen = true"));
  ada.press("F11");
  EXPECT_TRUE(eventually([&] { return lies_at(ada, "20,0", "1024x600"); }));
  EXPECT_TRUE(has_saved(desktop, "fullscreen = false"));
  EXPECT_EQ(ada.quit(), 0);
}

TEST(FullScreen, ThatWasSavedStartsOnADesktopThatListsNoMonitors) {
  const Desktop desktop({"-screen", "0", "1200x700x24", "-extension", "RANDR"});
  write_file(desktop.settings_file(), std::string(thrifty_settings) + "fullscreen = true\n");
  Process process(desktop.environment() + Words{game});
  EXPECT_TRUE(eventually([&] {
    return desktop.xdotool({"search", "--name", "^Ironwake$", "getwindowgeometry"}).find("1200x700") !=
           std::string::npos;
  })) << process.output();
  process.signal(SIGTERM);
  EXPECT_EQ(process.finish(), 0);
}

TEST(FullScreen, FillsTheMonitorThatTheWindowIsOn) {
  for (const bool managed : {false, true}) {
    const Desktop desktop({"-screen", "0", "2300x800x24"});
    split_into_two_monitors(desktop);
    std::optional<WindowManager> manager;
    if (managed) manager.emplace(desktop);
    Player ada(desktop, "Ada", 1150, {});
    ada.press("F11");
    ASSERT_TRUE(eventually([&] { return lies_at(ada, "1100,0", "1200x800"); }))
        << ada.window("getwindowgeometry");
    EXPECT_TRUE(has_saved(desktop, "fullscreen = true"));
    ada.press("F11");
    EXPECT_TRUE(eventually([&] { return lies_at(ada, "", "1024x600"); }));
  }
}

TEST(FullScreen, IsNotSavedWhenTheDesktopDoesNotGrantIt) {
  const Desktop desktop;
  const WindowManager manager(desktop);
  Player ada(desktop, "Ada", 0, {});
  manager.signal(SIGSTOP);
  ada.press("F11");
  EXPECT_TRUE(
      eventually([&] { return ada.output().find("Full screen did not change") != std::string::npos; }));
  EXPECT_EQ(ada.quit(), 0);
  manager.signal(SIGCONT);
  EXPECT_THAT(desktop.settings(), Not(HasSubstr("fullscreen = true")));
}

TEST(Keyboard, LetterKeysWorkInARussianLayout) {
  const Desktop desktop;
  desktop.run({"setxkbmap", "ru"});
  Player ada(desktop, "Ada", 0, {"--solo", "--team-size", "1"});
  ASSERT_TRUE(eventually([&] { return ada.in_match() && ada.sees("Ada"); }));
  ada.press(key_h);
  EXPECT_TRUE(eventually([&] { return ada.stats()["match"]["orders_given"] == 1; }));
}

TEST(Keyboard, ANameTakesDeadKeysAndAPaste) {
  constexpr Point fleet_item{200, 443};
  constexpr Point name_field{800, 135};
  constexpr glm::ivec2 lit_side_button{450, 173};
  constexpr std::uint32_t brass = 0xf3bd55;
  const Desktop desktop;
  const Scratch files;
  const Process owner(desktop.environment() +
                      Words{"xclip", "-quiet", "-selection", "clipboard", files.write("copied", "Жук")});
  std::ignore = owner.line_after("Waiting");
  desktop.run({"setxkbmap", "cz"});
  Player ada(desktop, "Ada", 0, {});
  ada.click(fleet_item, "1");
  ASSERT_TRUE(eventually([&] { return desktop.colour_at(lit_side_button) == brass; }));
  ada.click(name_field, "1");
  ada.type({std::string("shift+") + key_equal, key_c, "ctrl"});
  // The name is saved once its field is left. A paste that comes too late for that is made again.
  EXPECT_TRUE(eventually([&] {
    ada.click(name_field - Point(0, 50), "1");
    ada.click(name_field, "1");
    ada.press(std::string("ctrl+") + key_v);
    return desktop.settings().find("AdačЖук") != std::string::npos;
  })) << desktop.settings();
}

/// A window in the test's own process.
class OwnWindow : public testing::Test {
 protected:
  OwnWindow() {
    adopt_environment(desktop.environment());
    window = open_desktop_window(glm::ivec2(200));
  }
  void TearDown() override { desktop.run({"setxkbmap", "us"}); }

  const Input& next_frame() {
    window->poll(queue);
    return queue.next_frame(1);
  }

  const Desktop& desktop = lasting_desktop();
  std::unique_ptr<GameWindow> window;
  InputQueue queue;
};

TEST_F(OwnWindow, HintsNameWhatIsPrintedOnTheKeysAsTheLayoutChanges) {
  for (const auto& [layout, expected] : {std::pair{"fr", "Z Q W , 4 ^ Space "},
                                         {"ru", "W A Z M 4 [ Space "},
                                         {"de", "W A Y M 4 Ü Space "},
                                         {"ru,fr", "Z Q W , 4 ^ Space "},
                                         {"us(dvorak)", ", A ; M 4 / Space "},
                                         {"ara", "W A Z M 4 [ Space "}}) {
    desktop.run({"setxkbmap", layout});
    std::string labels;
    const auto read = [&, wanted = expected] {
      const KeyboardLayout now = next_frame().layout;
      labels.clear();
      for (const Key key : {Key::W, Key::A, Key::Z, Key::M, Key::Num4, Key::LBracket, Key::Space})
        labels += std::string(now.label(key)) + ' ';
      return labels == wanted;
    };
    ASSERT_TRUE(eventually(read)) << layout << ": " << labels;
  }
}

TEST_F(OwnWindow, FramesGoOnWhileTheClipboardsOwnerIsStuck) {
  const Scratch files;
  const Process owner({"xclip", "-quiet", "-selection", "clipboard", files.write("copied", "late")});
  std::ignore = owner.line_after("Waiting");
  ASSERT_TRUE(eventually([&] { return desktop.run({"xclip", "-o", "-selection", "clipboard"}) == "late"; }));
  owner.signal(SIGSTOP);
  window->request_paste();
  for (int frame = 0; frame < 10; ++frame) EXPECT_EQ(next_frame().typed, "");
  owner.signal(SIGCONT);
  EXPECT_TRUE(eventually([&] { return next_frame().typed == "late"; }));
}

TEST_F(OwnWindow, AnotherProgramPastesWhatWasCopied) {
  window->copy("[::1]:7777 Жук");
  next_frame();
  const Process reader({"xclip", "-o", "-selection", "clipboard"});
  EXPECT_TRUE(eventually([&] {
    next_frame();
    return reader.output() == "[::1]:7777 Жук";
  }));
}

TEST(HiddenWindow, DrawsNothingAndKeepsItsSeatOnTheServer) {
  const Scratch files;
  const Process server({server_program, "serve", "--bind", "127.0.0.1", "--port", "0", "--http", "off",
                        "--team-size", "1", "--map", files.write("open.map", open_sea_map()), "--state-dir",
                        files / "state"});
  const Desktop desktop;
  Player ada(desktop, "Ada", 0, {"127.0.0.1:" + server.line_after("UDP port ")});
  ASSERT_TRUE(eventually([&] { return ada.in_match() && ada.sees("Ada"); }));
  ada.window("windowunmap");
  ada.stats();
  const Json before = ada.stats();
  const std::string log = server.output();
  // This is longer than a server waits for a silent player.
  ASSERT_TRUE(eventually(
      [&] { return ada.stats()["match"]["tick"] > before["match"]["tick"].get<int>() + ticks(14); }));
  EXPECT_EQ(ada.stats()["ui"], before["ui"]);
  EXPECT_THAT(server.output().substr(log.size()), Not(HasSubstr("Ada")));
  ada.window("windowmap");
  EXPECT_TRUE(eventually([&] { return ada.stats()["world"] != before["world"]; }));
}

TEST(FailedSave, IsShownInABattle) {
  constexpr glm::ivec2 warning_sign{247, 38};
  const Desktop desktop;
  Player ada(desktop, "Ada", 0, {"--solo", "--team-size", "1"});
  ASSERT_TRUE(eventually([&] { return ada.in_match(); }));
  remove(desktop.settings_file());
  create_directory(desktop.settings_file());
  ada.press("F3");
  const auto is_red = [](std::uint32_t colour) { return (colour >> 16U) > 0xc0 && (colour & 0xffU) < 0x80; };
  EXPECT_TRUE(eventually([&] { return is_red(desktop.colour_at(warning_sign)); }));
  EXPECT_THAT(ada.output(), HasSubstr("not saved"));
}

}  // namespace
}  // namespace ironwake::client
