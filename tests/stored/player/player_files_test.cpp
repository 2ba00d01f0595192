// A player's own files from release 0.3.2 mean what they meant to that release.
#include <gmock/gmock.h>

#include "client/app/preferences_file.hpp"
#include "client/online/address_book.hpp"
#include "client/online/identity.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

using testing::ElementsAre;

constexpr const char* harbour_key = "eb42e1b6e51bb3d75b0df40c59975b84ed264820473bdc54341e7e2489ecd399";

class StoredPlayer : public testing::Test {
 protected:
  StoredPlayer() {
    copy(IRONWAKE_SOURCE "/tests/fixtures/0.3.2/player", folder.path(),
         std::filesystem::copy_options::recursive);
  }

  Scratch folder;
};

TEST_F(StoredPlayer, KeepsSettingsAndProgress) {
  const PreferencesFile file(folder / "settings.toml");
  ASSERT_EQ(file.fault(), "");
  const Preferences& kept = file.saved();
  EXPECT_EQ(std::tuple(kept.name, kept.side), std::tuple("Ada", Side::blue));
  EXPECT_THAT(kept.fleet, ElementsAre("submarine", "destroyer", "cruiser"));
  EXPECT_EQ(
      kept.setup,
      (BattleSetup{
          .map_size = MapSize::small, .seed = "42", .team_size = 3, .bot_level = Level::hard, .port = 7800}));
  EXPECT_EQ(kept.patrol,
            (PatrolRecord{.won = {"tutorial", "lean-harvest", "raid"}, .seats = 2, .offer_tutorial = false}));
  EXPECT_EQ(std::tuple(kept.detail, kept.render_scale, kept.ui_hz, kept.world_hz),
            std::tuple(Detail::low, 0.25F, 30, 10));
  EXPECT_EQ(std::tuple(kept.vision, kept.shake, kept.flashing), std::tuple(Vision::red_green, 0.5F, false));
  EXPECT_EQ(std::tuple(kept.volumes.master, kept.volumes.battle, kept.volumes.sea),
            std::tuple(0.75F, 1.0F, 0.25F));
  for (const auto& [action, key] : {std::pair{Action::scan, "K"},
                                    {Action::helm, "Tab"},
                                    {Action::scoreboard, "Space"},
                                    {Action::chart, "Num5"},
                                    {Action::special_1, ","},
                                    {Action::ahead, "W"}})
    EXPECT_EQ(kept.keys.key_name(action), key);
}

TEST_F(StoredPlayer, LosesNoSettingWhenTheFileIsWrittenAgain) {
  PreferencesFile file(folder / "settings.toml");
  Preferences changed = file.saved();
  changed.name = "Grace";
  ASSERT_TRUE(file.save(changed));
  EXPECT_EQ(PreferencesFile(folder / "settings.toml").saved(), changed);
}

TEST_F(StoredPlayer, KnowsTheSameServers) {
  const auto visited = [](std::uint16_t port, const char* name) {
    return KnownServer{.address = {"127.0.0.1", port}, .name = name, .key = harbour_key, .recent = true};
  };
  EXPECT_THAT(AddressBook(folder / "servers.toml").servers(),
              ElementsAre(visited(56140, "Old Harbour"), visited(58083, "Mission night"),
                          visited(59816, "Old Harbour")));
}

TEST_F(StoredPlayer, KeepsTheSecretAndTheMatchToGoBackTo) {
  last_write_time(folder / "players/player-1.match", std::filesystem::file_time_type::clock::now());
  const Identity identity(folder / "players");
  const UnfinishedMatch match = identity.unfinished().value();
  EXPECT_EQ(std::tuple(to_string(match.address), match.server_name, match.room_code),
            std::tuple("127.0.0.1:56140", "Old Harbour", "blue whale"));
  EXPECT_EQ(identity.secret(),
            read_file(IRONWAKE_SOURCE "/tests/fixtures/0.3.2/player/players/player-1.secret", 32));
}

}  // namespace
}  // namespace ironwake::client
