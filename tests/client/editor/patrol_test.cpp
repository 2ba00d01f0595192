#include <gtest/gtest.h>

#include "client/app/launcher.hpp"
#include "client/app/preferences_file.hpp"
#include "shared/rules/data_folder.hpp"
#include "shared/udp/udp_network.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

TEST(PatrolMenu, AWinIsRecordedOnceAndOutlastsTheGame) {
  const Scratch folder;
  Preferences chosen;
  chosen.patrol.win("tutorial");
  chosen.patrol.win("tutorial");
  PreferencesFile(folder.path() / "settings.toml").save(chosen);
  EXPECT_EQ(PreferencesFile(folder.path() / "settings.toml").saved().patrol.won,
            std::vector<std::string>{"tutorial"});
}

TEST(PatrolMenu, TheCommandLineGoesStraightIntoAMission) {
  const std::array words{"ironwake", "--mission", "tutorial"};
  const auto options = std::get<LaunchOptions>(parse_options(words.size(), words.data()));
  EXPECT_EQ(first_command(options), ui::AppCommand::mission);
}

TEST(DataFolder, ABrokenTreeStopsAMatchButNotTheMenu) {
  const Scratch folder;
  folder.write("trees/warship.tree", "do explode\n");
  folder.write("rules.toml", find_data({}, "", "rules.toml")->text);
  const LaunchOptions options{.data_dir = folder.path()};
  UdpNetwork network;
  EXPECT_NE(complaint([&] { launch(network, ui::AppCommand::play, {}, options); }).find("warship.tree:1"),
            std::string::npos);
  EXPECT_NE(launch_backdrop(options), nullptr);
}

}  // namespace
}  // namespace ironwake::client
