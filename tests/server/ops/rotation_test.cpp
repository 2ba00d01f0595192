// What a room plays from one match to the next, on a virtual clock; and the counting that the metrics rest
// on.
#include <gmock/gmock.h>

#include "server/net/loss_counter.hpp"
#include "server/net/server_metrics.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

class ShortMatches : public testing::Test {
 protected:
  ShortMatches() { data.write("rules.toml", rules_with("time_limit_s = 1200", "time_limit_s = 10")->source); }

  std::filesystem::path open_sea(const std::string& name) const {
    std::string text = "type octile\nheight 256\nwidth 256\nmap\n";
    for (int row = 0; row < 256; ++row) text += std::string(256, '.') + '\n';
    return data.write(name, text);
  }

  /// The match, and the wait for the next.
  void play_one(Room& room) {
    for (const Time end = now + 36s; now < end; now += tick_period) room.tick(now);
  }

  Scratch data;
  ServerSettings settings{.data_dir = data.path(), .team_size = 1, .seed = 1};
  Time now = Time{} + 1h;
};

TEST_F(ShortMatches, GoThroughTheModesAndMapsInTurn) {
  settings.modes = {"", "", "", "tutorial"};
  settings.maps = {open_sea("open.map"), ""};
  VirtualNetwork network(settings);
  const VirtualNetwork::Client& client = network.join({"Ada", Team::red});
  network.run_for(1s);
  std::vector<std::string> played;
  for (int match = 0; match < 4; ++match, network.run_for(36s)) {
    const MatchInfo& match_info = *client.session.match_info();
    const bool has_land = std::ranges::count(match_info.map->coast().cells(), Ground::land) > 1500;
    played.push_back(match_info.mission + (has_land ? "isles" : "open"));
    EXPECT_EQ(match_info.side, Team::blue);
  }
  EXPECT_THAT(played, testing::ElementsAre("open", "isles", "open", testing::StartsWith("tutorial")));
}

TEST_F(ShortMatches, TakeUpAReloadFromTheNextOne) {
  ServerAssets assets(settings);
  Room room(assets, 1);
  room.admit({.token = "a", .joining = {"Ada"}}, now);
  settings.maps = {open_sea("new.map")};
  settings.bot_level = Level::hard;
  assets.reload(settings);
  EXPECT_EQ(room.entry().map, "generated");
  play_one(room);
  EXPECT_EQ(room.entry().map, "new.map");
  EXPECT_EQ(room.match()->setup().levels[0], Level::hard);
}

TEST_F(ShortMatches, EndForGoodInADrain) {
  ServerAssets assets(settings);
  Room room(assets, 1);
  const std::shared_ptr<Player> player = room.admit({.token = "a", .joining = {"Ada"}}, now);
  room.retire();
  room.tick(now);
  EXPECT_FALSE(player->session.closed());
  play_one(room);
  EXPECT_THAT(room.take_departed(), testing::ElementsAre(player));
  EXPECT_EQ(room.admit({.token = "b", .joining = {"Bob"}}, now), nullptr);
}

TEST(LossCounter, CountWhatIsLostAndNotWhatIsLateOrRepeated) {
  LossCounter gaps;
  std::uint64_t lost = 0;
  for (const unsigned number : {5U, 6U, 9U, 7U, 7U, 12U}) lost += gaps.note(number);
  for (std::uint64_t number = 13; number < 100; ++number) lost += gaps.note(number);
  EXPECT_EQ(lost, 3U);
  EXPECT_LE(gaps.note(std::uint64_t{1} << 47U), 128U);
}

TEST(Histogram, CountASpanInTheFirstBucketThatHoldsIt) {
  Histogram timings;
  for (const Duration span : {Duration(100us), 100us + 1ns, Duration(1h)}) timings.add(span);
  EXPECT_EQ(timings.count(0), 1U);
  EXPECT_EQ(timings.count(1), 1U);
  EXPECT_EQ(timings.count(Histogram::bounds_us.size()), 1U);
  EXPECT_EQ(timings.sum(), 1h + 200us + 1ns);
}

}  // namespace
}  // namespace ironwake::server
