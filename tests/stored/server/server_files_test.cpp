// Replays, mods, maps and a server's files from release 0.3.2 mean what they meant to that release.
#include <gmock/gmock.h>

#include "server/nav/base_sites.hpp"
#include "shared/story/mission.hpp"
#include "tests/server/cli/run.hpp"
#include "tests/server/ops/server_process.hpp"
#include "tests/stored/server/transcript.hpp"

namespace ironwake::server {
namespace {

using nlohmann::json;

std::filesystem::path stored(const std::string& name) {
  return IRONWAKE_SOURCE "/tests/fixtures/0.3.2/" + name;
}

Transcript expected_lines(const std::string& name) {
  const std::string text = read_file(stored("expected/" + name), 1 << 20);
  const std::vector<std::string_view> lines = text_lines(text, name);
  return {lines.begin(), lines.end()};
}

Result run_on_stored(const std::string& arguments) {
  return run(arguments, "cd '" + stored("").string() + "';");
}

/// A later release may say more of a file, in new keys. Lists must keep their length.
void expect_within(const json& old, const json& now, const std::string& path) {
  if (old.is_object() && now.is_object()) {
    for (const auto& item : old.items())
      expect_within(item.value(), now.value(item.key(), json("(missing)")), path + " " + item.key());
  } else if (old.is_array() && now.is_array() && old.size() == now.size()) {
    for (std::size_t at = 0; at < old.size(); ++at)
      expect_within(old[at], now[at], path + " " + std::to_string(at));
  } else {
    EXPECT_EQ(now, old) << path;
  }
}

TEST(Stored, FilesAreDescribedAsTheyWere) {
  const Transcript lines = expected_lines("commands.jsonl");
  ASSERT_EQ(lines.size(), 15U);
  for (const std::string& line : lines) {
    const json old = json::parse(line);
    const std::string file = old["file"];
    const Result result = run_on_stored(old["command"].get<std::string>() + " --json " + file);
    ASSERT_EQ(result.code, 0) << result.errors;
    expect_within(old["says"], result.objects().at(0), file);
  }
}

class StoredReplay : public testing::TestWithParam<const char*> {};

TEST_P(StoredReplay, ShowsWhatItShowed) {
  const std::string name = GetParam() + std::string(replay_extension);
  Replay replay = Replay::open(stored("replays/" + name));
  EXPECT_THAT(transcribe(replay), testing::ElementsAreArray(expected_lines(name + ".txt")));
}

INSTANTIATE_TEST_SUITE_P(, StoredReplay, testing::Values("assault", "mission", "mod", "cut-short"));

TEST(Stored, ReplaysGainAGaugeForEachBase) {
  for (const auto& [name, bases] :
       {std::pair{"replays/assault.iwreplay", 2}, {"replays/mission.iwreplay", 1}}) {
    Replay replay = Replay::open(stored(name));
    for (const Tick tick : {replay.first_tick(), replay.last_tick()}) {
      int gauges = 0;
      for (const Objective& objective : replay.match_status(tick).objectives) {
        if (!objective.side) continue;
        EXPECT_EQ(objective.unit, find_base(replay.view(tick, {}), *objective.side)->id);
        ++gauges;
      }
      EXPECT_EQ(gauges, bases) << name;
    }
  }
}

TEST(Stored, MapsAndMissionsKeepTheirLandAndPlaces) {
  for (const std::string name : {"isles.png", "strait.map"})
    EXPECT_EQ(transcribe(load_map(stored("maps/" + name))), expected_lines(name + ".txt"));
  const Mission mission =
      load_mission(stored("mod"), "raid", load_rules(stored("mod")), load_script(stored("mod/dialogue")));
  EXPECT_EQ(transcribe(*mission.map), expected_lines("raid.toml.txt"));
}

TEST(Stored, AWholeModPlaysToTheEndWithItsOwnShips) {
  EXPECT_EQ(run_on_stored("check mod").code, 0);
  const Scratch folder;
  const Result result = run_on_stored("soak --json --data mod --team-size 2 --blue-fleet monitor --record " +
                                      folder.path().string());
  ASSERT_EQ(result.code, 0) << result.errors;
  const Replay replay = Replay::open(*std::filesystem::directory_iterator(folder.path()));
  EXPECT_EQ(replay.match_status(replay.last_tick()).outcome.value().ending, Ending::base);
  EXPECT_THAT(sailable_ids(*replay.match_info().rules),
              testing::ElementsAre("patrol", "destroyer", "cruiser", "monitor"));
}

TEST(Stored, AServerKeepsItsKeyAndItsBans) {
  const Scratch folder;
  copy(stored(""), folder.path(), std::filesystem::copy_options::recursive);
  const std::string config = folder / "server/server.toml";
  const Process server({"AGONES_SDK_HTTP_PORT=", IRONWAKE_SERVER, "--config", config, "--port", "0", "--http",
                        "off", "--log-format", "plain", "--log-level", "info"});
  EXPECT_EQ(server.line_after("Its key is "),
            "eb42e1b6e51bb3d75b0df40c59975b84ed264820473bdc54341e7e2489ecd399");
  ASSERT_NE(server.line_after("The admin socket is "), "");
  EXPECT_THAT(run("admin --config " + config + " bans").out,
              AllOf(testing::HasSubstr("203.0.113.7"), testing::HasSubstr("Flooding"),
                    testing::HasSubstr("2001:db8:1::/48")));
}

TEST(Stored, APlayersSecretGivesTheSameSeatToken) {
  const Scratch folder;
  copy(stored("server/key.pem"), folder / "server-key.pem");
  const ServerProcess server(folder);
  Guest by_token(server, "Ada");
  by_token.connection.session().set_token("\x0b\xb5\xf9\x8f\xad\x15\xb5\xf1\xca\xdb\x5c\x3c\xab\x50\x51\xf4");
  ASSERT_TRUE(by_token.is_seated());
  Guest by_secret(server, "Ada", {.secret = read_file(stored("player/players/player-1.secret"), 32)});
  ASSERT_TRUE(by_secret.is_seated());
  Guest stranger(server, "Bo");
  ASSERT_TRUE(stranger.is_seated());
  const auto seat_taken_by = [](Guest& guest) { return guest.connection.session().match_info()->seat; };
  EXPECT_EQ(seat_taken_by(by_secret), seat_taken_by(by_token));
  EXPECT_NE(seat_taken_by(stranger), seat_taken_by(by_token));
}

}  // namespace
}  // namespace ironwake::server
