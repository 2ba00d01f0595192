// The settings file, the command line, and the interface's layout.
#include <glm/common.hpp>
#include <gmock/gmock.h>

#include "client/app/options.hpp"
#include "client/app/preferences_file.hpp"
#include "client/platform/storage.hpp"
#include "client/ui/gui.hpp"
#include "client/ui/hud/hud.hpp"
#include "client/ui/hud/layout.hpp"
#include "shared/files/files.hpp"

namespace ironwake::client {
namespace {

using testing::HasSubstr;

KeyboardLayout french_layout() {
  KeyboardLayout::Characters typed{};
  typed[index(Key::Q)] = {U'a', U'A'};
  typed[index(Key::W)] = {U'z', U'Z'};
  typed[index(Key::A)] = {U'q', U'Q'};
  typed[index(Key::Z)] = {U'w', U'W'};
  typed[index(Key::M)] = {U',', U'?'};
  typed[index(Key::Semicolon)] = {U'm', U'M'};
  typed[index(Key::Num6)] = {U'-', U'6'};
  return KeyboardLayout(typed);
}

constexpr std::string_view azerty_preset =
    "[keys]\nahead = 'Z'\nport = 'Q'\nturn_left = 'A'\nspecial_1 = 'W'\nchart = ','\n";

class Settings : public testing::Test {
 protected:
  Settings() {
    std::string name = testing::TempDir() + "ironwake-XXXXXX";
    folder = mkdtemp(name.data());
    path = folder / "new folder" / "settings.toml";
  }
  ~Settings() override { remove_all(folder); }

  std::filesystem::path folder;
  std::filesystem::path path;
};

TEST_F(Settings, AreNotWrittenUntilOneChanges) {
  PreferencesFile file(path);
  file.save({});
  EXPECT_EQ(file.fault(), "");
  EXPECT_FALSE(exists(path));
}

TEST_F(Settings, ComeBackAsTheyWereSaved) {
  Preferences chosen{.name = R"(Жанна "β" \ %s ##)",
                     .side = Side::red,
                     .fleet = {"submarine", "modded", "patrol"},
                     .last_server = "[::1]:9",
                     .setup = {MapSize::file, "/maps/a b.png", "9999999999999999999", 32, Level::hard, 0},
                     .fullscreen = true,
                     .ui_scale = 1.25F,
                     .render_scale = 0.75F,
                     .world_hz = 25,
                     .layer_hz = {5, 0, 1, 30, 240},
                     .detail = Detail::low,
                     .vision = Vision::blue_yellow,
                     .shake = 0.37F,
                     .volumes = {.sea = 0}};
  chosen.keys.bind(Action::stop, Key::Backslash);
  chosen.keys.bind(Action::scan, Key::Q);
  chosen.keys.set_layout(french_layout());
  PreferencesFile(path).save(chosen);
  const PreferencesFile again(path, french_layout());
  EXPECT_EQ(again.fault(), "");
  EXPECT_TRUE(again.saved() == chosen) << read_file(path, 1U << 16U);
}

TEST_F(Settings, ABrokenFileIsReportedByLineAndNeverOverwritten) {
  for (const std::string_view text : {"[display]\nui_hz = = 3", "[display]\nui_scael = 2",
                                      "[display]\nui_scale = 0.1", "[keys]\nstop = 'Esc'", "\nformat = 3"}) {
    write_file(path, text);
    PreferencesFile file(path);
    EXPECT_THAT(file.fault(), HasSubstr("settings.toml:2:"));
    EXPECT_TRUE(file.saved() == Preferences{});
    file.save({.name = "Changed"});
    EXPECT_EQ(read_file(path, 1U << 16U), text);
  }
}

TEST_F(Settings, EachPresetOfFormat1BecomesTheDefaultPlaces) {
  constexpr std::string_view dvorak_preset = R"([keys]
ahead = ","
astern = "O"
starboard = "E"
turn_left = "'"
turn_right = "."
special_1 = ";"
special_2 = "Q"
special_3 = "J"
attack_move = "U"
patrol = "P"
follow = "I"
orbit = "Y"
evade = "K"
stop = "X"
hold_fire = "D"
scan = "B"
ping_attack = "F"
ping_defend = "G"
warp = "H"
fleet = "N"
pause = "L")";
  for (const std::string_view text :
       std::array<std::string_view, 4>{"[keys]\nahead = 'W'", azerty_preset,
                                       "[keys]\nspecial_1 = 'Y'\nping_attack = 'Z'", dvorak_preset}) {
    write_file(path, text);
    for (const KeyboardLayout& layout : {KeyboardLayout(), french_layout()}) {
      const PreferencesFile file(path, layout);
      EXPECT_EQ(file.fault(), "");
      EXPECT_TRUE(file.saved().keys == Bindings()) << text;
    }
  }
}

TEST_F(Settings, KeysChosenInFormat1StayUnderTheSameFingers) {
  write_file(path, std::string(azerty_preset) + "stop = 'M'\nscan = '-'\nhelm = 'Num0'");
  Bindings expected;
  expected.bind(Action::stop, Key::Semicolon);
  expected.bind(Action::scan, Key::Num6);
  expected.bind(Action::helm, Key::Numpad0);
  PreferencesFile file(path, french_layout());
  EXPECT_TRUE(file.saved().keys == expected);

  ASSERT_TRUE(file.save({.name = "Changed", .keys = file.saved().keys}));
  EXPECT_TRUE(PreferencesFile(path, french_layout()).saved().keys == expected) << "they were moved twice";
}

TEST_F(Settings, AFailureToWriteIsReportedOnceAndTheChangeIsWrittenWhenItCanBe) {
  write_file(path.parent_path(), "a file where the folder should be");
  PreferencesFile file(path);
  EXPECT_FALSE(file.save({.name = "Changed"}));
  EXPECT_TRUE(file.save({.name = "Changed"}));
  EXPECT_NE(file.fault(), "");
  remove(path.parent_path());
  file.retry();
  EXPECT_EQ(file.fault(), "");
  EXPECT_EQ(PreferencesFile(path).saved().name, "Changed");
}

TEST_F(Settings, WithNoHomeAChangeIsReportedAsNotSaved) {
  PreferencesFile file({});
  EXPECT_FALSE(file.save({.name = "Changed"}));
  EXPECT_THAT(file.fault(), HasSubstr("HOME"));
}

TEST(Folders, WithNoHomeThePlayerIsToldWhatToSet) {
  const auto without_home = [] {
    for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"}) unsetenv(variable);
    setenv("XDG_DATA_HOME", "/data", 1);
    std::fputs(missing_folders().c_str(), stderr);
    setenv("HOME", "/home/ada", 1);
    std::_Exit(missing_folders().empty() ? 0 : 1);
  };
  EXPECT_EXIT(without_home(), testing::ExitedWithCode(0),
              testing::AllOf(HasSubstr("Set the variable HOME"), HasSubstr("XDG_CONFIG_HOME"),
                             HasSubstr("XDG_STATE_HOME"), testing::Not(HasSubstr("XDG_DATA_HOME"))));
}

std::variant<LaunchOptions, int> parse(std::vector<const char*> words) {
  words.insert(words.begin(), "ironwake");
  return parse_options(static_cast<int>(words.size()), words.data());
}

TEST(CommandLine, ReadsAServerAndASize) {
  const auto options =
      std::get<LaunchOptions>(parse({"[::1]:9", "--size", "800x600", "--quit-after", "2.5"}));
  EXPECT_EQ(options.server.value().port, 9);
  EXPECT_EQ(options.size_px, glm::ivec2(800, 600));
  EXPECT_EQ(options.quit_after_s, 2.5);
}

TEST(CommandLine, RefusesWhatItCannotDo) {
  EXPECT_EQ(std::get<int>(parse({"--solo", "--watch"})), exit_bad_usage);
  EXPECT_EQ(std::get<int>(parse({"--team-size", "33"})), exit_bad_usage);
  EXPECT_EQ(std::get<int>(parse({"host", "--replay", "file"})), exit_bad_usage);
  EXPECT_EQ(std::get<int>(parse({"--room-code", "no server"})), exit_bad_usage);
  EXPECT_THROW(parse({"--side", "green"}), InputError);
  EXPECT_THROW(parse({"--size", "800"}), InputError);
  EXPECT_THROW(parse({"--seed", "-1"}), InputError);
  EXPECT_THROW(parse({"--quit-after", "nan"}), InputError);
}

TEST(Layout, NoPanelOverlapsAnotherOrLeavesTheScreen) {
  for (const auto& [window_px, wanted] : {std::pair{glm::ivec2(1024, 600), 0.0F},
                                          {{1024, 600}, 3.0F},
                                          {{1920, 1080}, 0.0F},
                                          {{3840, 2160}, 2.0F},
                                          {{640, 900}, 0.0F}}) {
    const Point screen = Point(window_px) / ui::interface_scale(window_px, wanted);
    const ui::HudLayout at = ui::hud_layout(screen, true, true);
    const std::array boxes{at.tools, at.rates, at.chat,  at.minimap, at.status, at.middle,    at.hint,
                           at.cards, at.feed,  at.recap, at.orders,  at.inbox,  at.objectives};
    for (std::size_t one = 0; one < boxes.size(); ++one) {
      EXPECT_TRUE(boxes[one].width() > 0 && boxes[one].height() > 0) << one;
      EXPECT_EQ(glm::clamp(boxes[one].min, Point(0), screen), boxes[one].min) << one;
      EXPECT_EQ(glm::clamp(boxes[one].max, Point(0), screen), boxes[one].max) << one;
      for (std::size_t other = 0; other < one; ++other) {
        EXPECT_FALSE(boxes[one].overlaps(boxes[other])) << one << " and " << other << " at " << screen.x;
      }
    }
  }
}

TEST(Talk, AMutedPlayerIsNotHeardButTheServerAlwaysIs) {
  ui::Talk talk{.muted = {"Ada"}};
  EXPECT_FALSE(talk.hear({"hello", false, SeatId{1}, "Ada"}));
  EXPECT_TRUE(talk.hear({"hello", false, std::nullopt, "Ada"}));
}

}  // namespace
}  // namespace ironwake::client
