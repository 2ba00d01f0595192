#include "server/ops/config.hpp"

#include <regex>

#include <gmock/gmock.h>

#include "server/ops/config_keys.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Configuration : public testing::Test {
 protected:
  ServerConfig load(std::string_view file, ConfigSources sources = {}) const {
    sources.file = folder.write("server.toml", file);
    return load_config(sources);
  }

  std::string fault(std::string_view file, const ConfigSources& sources = {}) const {
    return complaint([&] { load(file, sources); });
  }

  Scratch folder;
};

TEST_F(Configuration, AFlagBeatsAVariableWhichBeatsTheFile) {
  const ServerConfig config =
      load("name = 'file'\nteam_size = 2\nthreads = 2",
           {.flags = {{"name", "flag"}}, .variables = {{"name", "variable"}, {"team_size", "3"}}});
  EXPECT_EQ(config.name, "flag");
  EXPECT_EQ(config.team_size, 3);
  EXPECT_EQ(config.threads, 2);
  EXPECT_EQ(config.port, default_port);
}

TEST_F(Configuration, AShorthandAndItsListOverrideEachOther) {
  EXPECT_THAT(load("modes = ['assault', 'last-ferry']", {.flags = {{"mission", "tutorial"}}}).modes,
              ElementsAre("tutorial"));
  EXPECT_THAT(load("mission = 'tutorial'", {.variables = {{"modes", "Assault, last-ferry ,"}}}).modes,
              ElementsAre("", "last-ferry"));
  EXPECT_THAT(fault("modes = ['assault']\nmission = 'tutorial'"),
              HasSubstr(R"(:2: "mission": give either this or "modes")"));
}

TEST_F(Configuration, AFaultNamesItsFileLineAndCause) {
  for (const auto& [line, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"team_szie = 4", R"(did you mean "team_size"?)"},
           {"[server]", R"(unknown key "server")"},
           {"team_size = 33", "from 1 to 32"},
           {"port = '7777'", "must be a whole number"},
           {"bot_level = 'hart'", R"(did you mean "hard"?)"},
           {"bind = 'harbour'", "is not an IP address"},
           {"http = '9777'", "must be ADDR:PORT"},
           {"name = Friday", "text in straight quotes"},
           {"name = navy", "text in straight quotes"},
           {"name = “Friday”", "text in straight quotes"},
           {"state_dir = '~/state'", "write the whole path"},
           {"ban_file = 'server.toml'", "is not an IP address"},
           {"map_size = 300", "256, 512 or 1024"},
           {"modes = []", "1 to 64 entries"},
           {"modes = ['tutorail']", R"(did you mean "tutorial"?)"},
           {"maps = ['generated', 'lost.png']", "lost.png: cannot be read"},
           {"data = 'lost'", "no such data folder"},
           {"key_file = 'lost.pem'", "lost.pem: cannot be read"},
           {"password = '" + std::string(201, 'a') + "'", "at most 200 bytes"},
           {"password_file = 'server.toml'", "on its only line"},
           {"motd = '" + std::string(201, 'a') + "'", "at most 200 letters"}}) {
    EXPECT_THAT(fault("# A comment\n" + line), AllOf(HasSubstr("server.toml:2: "), HasSubstr(cause)));
  }
  EXPECT_THAT(fault("", {.variables = {{"threads", "2x"}}}), HasSubstr("IRONWAKE_THREADS"));
  EXPECT_THAT(fault("", {.flags = {{"seed", "-1"}}}), testing::StartsWith("--seed: "));
}

TEST_F(Configuration, PathsInAFileStartFromItsFolder) {
  const ServerConfig config = load("state_dir = 'state'\nban_file = '/bans'");
  EXPECT_EQ(config.replay_dir, folder / "state/replays");
  EXPECT_EQ(config.ban_file, "/bans");
}

TEST_F(Configuration, TheStateFolderFollowsXdg) {
  const auto follows = [&] {
    setenv("XDG_STATE_HOME", "/var/lib", 1);
    _exit(load("").state_dir == "/var/lib/ironwake-server" ? 0 : 1);
  };
  EXPECT_EXIT(follows(), testing::ExitedWithCode(0), "");
}

TEST_F(Configuration, AFileFromWindowsMeansTheSame) {
  folder.write("secret", "\xEF\xBB\xBFпароль 1\r\n\r\n");
  const ServerConfig config =
      load("\xEF\xBB\xBFname = '東京の海'\r\n\r\nbot_level = 'HARD'\r\npassword_file = 'secret'\r\n");
  EXPECT_EQ(config.name, "東京の海");
  EXPECT_EQ(config.bot_level, Level::hard);
  EXPECT_EQ(config.password, "пароль 1");
}

TEST_F(Configuration, AFaultInAPasswordDoesNotQuoteIt) {
  EXPECT_THAT(fault("password = trumpet"), AllOf(HasSubstr(":1: give the password"), Not(HasSubstr("trum"))));
}

TEST_F(Configuration, AReloadLeavesWhatNeedsARestart) {
  ServerConfig running = load("password = 'old'");
  EXPECT_THAT(
      adopt_config(running, load("port = 1\nmax_matches = 3\nmaps = ['generated', 'generated']")).waiting,
      ElementsAre("port"));
  EXPECT_EQ(running.port, default_port);
  EXPECT_EQ(running.max_matches, 3);
  EXPECT_EQ(running.maps.size(), 2U);
  EXPECT_EQ(running.password, "");
}

TEST_F(Configuration, AMisspeltVariableIsPointedOut) {
  EXPECT_THAT(stray_variables({.variables = {{"config", "a"}, {"pasword", "a"}, {"port", "1"}}}),
              ElementsAre(HasSubstr(R"(did you mean "IRONWAKE_PASSWORD"?)")));
}

TEST_F(Configuration, TheExampleIsSoundWithEveryKeySwitchedOn) {
  const std::string example = read_file(IRONWAKE_SOURCE "/deploy/config/server.toml", 1 << 16);
  EXPECT_THAT(load(example).given, testing::IsEmpty());
  EXPECT_THAT(load(std::regex_replace(example, std::regex("\n#([a-z])"), "\n$1")).given,
              testing::IsSupersetOf({"name", "motd", "password", "modes", "maps", "team_size", "bot_level"}));
}

TEST_F(Configuration, TheManualHasEveryKey) {
  const std::string manual = read_file(IRONWAKE_SOURCE "/docs/server.md", 1 << 16);
  for (const ConfigKey& key : config_keys())
    EXPECT_THAT(manual, HasSubstr('`' + std::string(key.name) + '`'));
}

}  // namespace
}  // namespace ironwake::server
