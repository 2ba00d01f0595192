// The whole game, frame by frame, on the test platform.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "server/net/server.hpp"
#include "shared/rules/data_folder.hpp"
#include "tests/client/platform/test_game.hpp"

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

bool win(TestGame& player) {
  player.press(PadButton::y);
  for (const float travel : {-1.0F, 0.0F}) player.send({PadAxisEvent{PadAxis::left_y, travel}});
  return player.until([](const ClientMatch& match) { return match.outcome.has_value(); });
}

TEST(Game, AGamepadAloneStartsPausesPlaysAgainAndLeaves) {
  const Scratch mod;
  TestGame ada(short_campaign(mod));
  ada.context().preferences.patrol.mission = "second";
  ada.press(PadButton::down);
  for (const auto& [button, page] :
       {std::pair{PadButton::a, ui::Page::missions}, {PadButton::b, ui::Page::none}}) {
    ada.press(button);
    ASSERT_EQ(ada.context().page, page);
  }
  ada.press(PadButton::down);
  ada.press(PadButton::a);
  ada.press(PadButton::a);
  ASSERT_TRUE(ada.until(under_way));
  ada.press(PadButton::start);
  ASSERT_TRUE(ada.until([](const ClientMatch& match) { return match.roster.paused; }));
  ada.press(PadButton::b);
  ASSERT_TRUE(ada.until(under_way));

  ASSERT_TRUE(win(ada));
  ada.press(PadButton::right);
  ada.press(PadButton::a);
  ASSERT_TRUE(ada.until(under_way));
  ada.press(PadButton::start);
  ada.press(PadButton::down, 4);
  ada.press(PadButton::a);
  EXPECT_EQ(ada.source(), nullptr);
  EXPECT_TRUE(ada.due);
}

TEST(Game, AHostTakesAFriendOnToTheNextMissionEvenOnAPortThatWasLeftToChance) {
  const Scratch mod;
  TestGame host(short_campaign(mod));
  host.context().preferences.patrol.mission = "first";
  host.context().preferences.patrol.seats = 2;
  host.context().preferences.setup.port = 0;
  host.context().command = ui::AppCommand::host_mission;
  ASSERT_TRUE(host.until(under_way));
  const auto port = static_cast<std::uint16_t>(host.source()->memory.invitation.value().port);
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

TEST(Game, ANameFromTheCommandLineIsNotSavedButAnEditOfItIs) {
  constexpr int items_to_the_page = 8;
  TestGame ada({.name = "Ada"});
  ada.press(PadButton::down, items_to_the_page);
  ada.press(PadButton::a);
  EXPECT_EQ(ada.context().preferences.name, Preferences().name);
  ada.click({800, 135});
  ada.send({TextEvent{"m"}});
  EXPECT_EQ(ada.context().preferences.name, "Adam");
  EXPECT_EQ(ada.context().name(), "Adam");
}

TEST(Game, AChangeOfClassInAMatchLeavesTheDefaultFleetAlone) {
  TestGame ada;
  ada.context().command = ui::AppCommand::play;
  ASSERT_TRUE(ada.until(under_way));
  const ClassId before = ada.playing()->match.latest.fleet[2].next_class;
  ada.press(Key::L);
  ASSERT_EQ(ada.context().page, ui::Page::fleet);
  // The third ship's button, in the row of the first class.
  ada.click({891, 204});
  ASSERT_TRUE(
      ada.until([&](const ClientMatch& match) { return match.latest.fleet[2].next_class != before; }));
  EXPECT_THAT(ada.context().preferences.fleet, testing::IsEmpty());
}

TEST(Game, OtherRulesOnTheSameSeaAreLoadedAfresh) {
  TestPlatform platform;
  Display display(platform.open_window(ui::smallest_screen), "");
  MatchInfo match_info{
      .rules = std::make_shared<const Rules>(load_rules()),
      .map = std::make_shared<const Map>(Coast(256, 256), PerTeam<Vec2>{Vec2{200, 200}, Vec2{900, 900}}, 1,
                                         std::vector<Vec2>{})};
  ASSERT_TRUE(display.load(match_info));
  EXPECT_FALSE(display.load(match_info));
  const std::weak_ptr<const Rules> old_rules = match_info.rules;
  match_info.rules = std::make_shared<const Rules>(*match_info.rules);
  EXPECT_TRUE(display.load(match_info));
  EXPECT_TRUE(old_rules.expired()) << "the renderer still draws by them";
}

TEST(Game, AHiddenMenuRestsInSilenceAndComesBack) {
  TestGame ada;
  ASSERT_TRUE(ada.until([&] { return !ada.platform.looping_voices.empty(); }));
  ada.platform.window.hidden = true;
  const int shown = ada.platform.frames_shown;
  const Time hidden_at = Clock::now();
  ada.frame();
  EXPECT_GE(ada.due.value(), hidden_at + std::chrono::milliseconds(100));
  EXPECT_EQ(ada.platform.frames_shown, shown);
  EXPECT_THAT(ada.platform.looping_voices, testing::IsEmpty());
  ada.platform.window.hidden = false;
  EXPECT_TRUE(ada.until([&] { return !ada.platform.looping_voices.empty(); }));
  EXPECT_GT(ada.platform.frames_shown, shown);
}

TEST(Game, AsksForNoMoreFramesOnceItsWindowIsClosed) {
  TestGame ada;
  ada.frame();
  ada.platform.close_asked = true;
  ada.frame();
  EXPECT_FALSE(ada.due);
  EXPECT_EQ(ada.app->finish(), 0);
}

TEST(Game, TellsThePlatformWhenASettingHasBeenSaved) {
  TestGame ada;
  storage_needs_flush = false;
  ada.settle();
  EXPECT_FALSE(storage_needs_flush);
  ada.press(Key::F11);
  ASSERT_TRUE(ada.until([] { return storage_needs_flush.load(); }));
  EXPECT_TRUE(ada.platform.window.fullscreen);
  EXPECT_TRUE(PreferencesFile(config_folder() / "settings.toml").saved().fullscreen);
}

TEST(Game, AVisitThatCannotBeSavedShowsABannerAndLeavesTheBattleInView) {
  const server::Server server({.bind = "127.0.0.1", .port = 0, .team_size = 1});
  for (const char* file : {"servers.toml.lock", "players/player-1.match"}) {
    TestGame ada({.server = Address{"127.0.0.1", server.port()}});
    create_directories(ada.home / "ironwake" / file);
    ASSERT_TRUE(ada.until([&] { return ada.context().warning || ada.context().problem; }));
    EXPECT_FALSE(ada.context().problem);
    EXPECT_THAT(ada.context().warning.value().detail, HasSubstr(file));
    EXPECT_TRUE(ada.until(under_way));
  }
}

}  // namespace
}  // namespace ironwake::client
