// The replay viewer and the shelf of replays, on a real recording of bots.
#include <gmock/gmock.h>

#include "client/app/live_match.hpp"
#include "client/app/replay_match.hpp"
#include "client/replay/replay_folder.hpp"
#include "server/record/soak_failures.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

using namespace server;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr float frame_s = 0.04F;

class Replays : public testing::Test {
 protected:
  Replays() {
    outcome = soak(bot_match(3, 2), record_match(folder.path(), 3, false)).outcome;
    rename(folder / "seed-3.iwreplay", file);
  }

  [[nodiscard]] std::string bytes() const { return read_file(file, 1U << 26U); }

  Scratch folder;
  std::filesystem::path file = folder / "match-20300101-000000-00000000.iwreplay";
  Outcome outcome;
};

struct Viewer {
  explicit Viewer(const std::filesystem::path& file) : replay_match(file) { frame(); }

  void frame() {
    now += from_seconds(frame_s);
    replay_match.advance(now);
    replay_match.report(false, now);
  }

  /// Returns how many effects were shown.
  std::size_t play_until(double tick) {
    std::size_t effects = 0;
    while (playback.tick() < tick && !playback.paused()) {
      frame();
      effects += match.scene.effects.size();
    }
    return effects;
  }

  [[nodiscard]] int losses() const {
    int sum = 0;
    for (const Commander& commander : match.roster.commanders) sum += commander.lost;
    return sum;
  }

  ReplayMatch replay_match;
  Playback& playback = *replay_match.memory.playback;
  ClientMatch& match = replay_match.match_context()->match;
  Time now;
};

TEST_F(Replays, ASeekShowsWhatPlayingThereWouldAndNoneOfWhatWasPassed) {
  Viewer played(file);
  const Timed<Sinking> sunk = played.playback.sinkings()[2];
  played.playback.speed = Playback::speeds.size() - 1;
  EXPECT_GT(played.play_until(sunk.tick + ticks(2)), 0);
  EXPECT_FALSE(played.match.sinkings.empty());

  Viewer sought(file);
  for (const double tick : {1e9, played.playback.tick()}) {
    sought.playback.seek(tick);
    sought.frame();
    EXPECT_THAT(sought.match.scene.effects, IsEmpty());
    EXPECT_TRUE(sought.match.sinkings.empty() && sought.replay_match.chimes.empty());
  }
  EXPECT_FALSE(sought.match.outcome);
  EXPECT_EQ(sought.losses(), played.losses());
  for (const SceneShip& ship : sought.match.scene.ships) {
    const auto same = std::ranges::find(played.match.scene.ships, ship.id, &SceneShip::id);
    ASSERT_NE(same, played.match.scene.ships.end());
    EXPECT_LT(distance(ship.motion.position, same->motion.position), 5);
    EXPECT_NEAR(ship.sinking, same->sinking, 0.15) << "a wreck is as far down";
  }
  EXPECT_EQ(sought.match.scene.ships.size(), played.match.scene.ships.size());
}

TEST_F(Replays, KeepsItsPacePausesAndEndsWithTheResult) {
  Viewer viewer(file);
  const double start = viewer.playback.tick();
  viewer.playback.speed = 3;
  for (int frames = 0; frames < 25; ++frames) viewer.frame();
  EXPECT_NEAR(viewer.playback.tick() - start, ticks(2), 0.01);

  viewer.match.requests.emplace_back(Pause{true});
  viewer.frame();
  const Scene still = viewer.match.scene;
  viewer.frame();
  EXPECT_EQ(viewer.match.scene.ships, still.ships);
  EXPECT_EQ(viewer.match.scene.time_s, still.time_s);

  viewer.playback.pause(false);
  viewer.playback.seek(outcome.ticks - ticks(1));
  viewer.play_until(1e9);
  EXPECT_EQ(viewer.match.outcome.value().winner, outcome.winner);
  EXPECT_FALSE(viewer.match.finale()) << "the end screen must not wait for footage that there is not";
  viewer.playback.pause(false);
  EXPECT_EQ(viewer.playback.tick(), viewer.playback.replay().first_tick());
}

TEST_F(Replays, ASideShowsOnlyItsOwnShipsPlansAndTalkAtTheStart) {
  Viewer viewer(file);
  const std::size_t all_ships = viewer.match.scene.ships.size();
  viewer.playback.look_from(Team::red);
  viewer.play_until(ticks(5));
  EXPECT_TRUE(viewer.match.scene.fogged);
  EXPECT_LT(viewer.match.scene.ships.size(), all_ships);
  ASSERT_FALSE(viewer.playback.plans().empty());
  for (const Insight::Intent& plan : viewer.playback.plans())
    EXPECT_EQ(team_of(seat_of(plan.ship)), Team::red);
  ASSERT_FALSE(viewer.replay_match.memory.talk.lines.empty());
  for (const Recent<Chat>& line : viewer.replay_match.memory.talk.lines)
    EXPECT_EQ(team_of(line.news.from.value()), Team::red);

  viewer.playback.look_from({});
  viewer.frame();
  EXPECT_FALSE(viewer.match.scene.fogged);
  EXPECT_EQ(viewer.match.scene.ships.size(), all_ships);
}

TEST_F(Replays, TheShelfTellsWholeFromCutShortAndDamaged) {
  const auto written = last_write_time(file);
  last_write_time(folder.write("cut.iwreplay", bytes().substr(0, bytes().size() / 2)),
                  written - std::chrono::hours(1));
  last_write_time(folder.write("junk.iwreplay", "junk"), written - std::chrono::hours(2));
  folder.write("notes.txt", "");
  ReplayFolder replays(folder.path());
  ASSERT_EQ(replays.replays.size(), 3);
  for (ListedReplay& replay : replays.replays) {
    EXPECT_FALSE(replay.opened());
    replay.open();
  }
  EXPECT_EQ(replays.replays[0].summary.value().outcome.value().winner, outcome.winner);
  EXPECT_FALSE(replays.replays[1].summary.value().complete);
  EXPECT_THAT(replays.replays[2].damage, HasSubstr("not an Ironwake replay"));

  Viewer viewer(folder / "cut.iwreplay");
  viewer.playback.seek(1e9);
  viewer.frame();
  EXPECT_TRUE(viewer.playback.at_end() && !viewer.match.outcome);
  EXPECT_EQ(viewer.replay_match.failure(), "");
}

TEST(Shelf, AMatchOnThisMachineIsRecordedAndTheCapSparesWhatIsKept) {
  const Scratch folder;
  for (const char* name :
       {"match-20200101-000000-00000001.iwreplay", "match-20200101-000000-00000002.iwreplay"})
    resize_file(folder.write(name, ""), std::uintmax_t{replay_cap_mb + 1} << 20U);
  ReplayFolder before(folder.path());
  before.keep(0, true);
  const std::filesystem::path kept = before.replays[0].file;
  {
    LiveMatch game({.setup = {.team_size = 1}, .replay_dir = folder.path()}, {"Ada"});
    for (Time now = Clock::now(); !game.joined() && game.failure().empty(); now += tick_period)
      game.poll(now);
    ASSERT_EQ(game.failure(), "");
  }
  ReplayFolder after(folder.path());
  ASSERT_EQ(after.replays.size(), 2);
  EXPECT_EQ(after.replays[1].file, kept);
  after.replays[0].open();
  EXPECT_TRUE(after.replays[0].summary.value().complete);

  after.keep(1, false);
  EXPECT_FALSE(after.replays[1].kept() || exists(kept));
  after.remove(1);
  EXPECT_EQ(ReplayFolder(folder.path()).replays.size(), 1);
}

TEST_F(Replays, DoesNotMakeUpForAStallAndMarksOnlyTheTwoSidesSinkings) {
  Viewer viewer(file);
  const double start = viewer.playback.tick();
  viewer.now += std::chrono::seconds(30);
  viewer.frame();
  EXPECT_LT(viewer.playback.tick() - start, ticks(1));
  for (const Timed<Sinking>& sunk : viewer.playback.sinkings())
    EXPECT_FALSE(is_neutral(sunk.what.owner.team));
}

TEST(Shelf, NeverRenamesOverAnotherFileNorOneThatThePlayerNamed) {
  const Scratch folder;
  const std::array names{"match-1.iwreplay", "kept-match-1.iwreplay", "my best match.iwreplay"};
  for (const char* name : names) folder.write(name, name);
  ReplayFolder replays(folder.path());
  for (std::size_t at = 0; at < replays.replays.size(); ++at) replays.keep(at, !replays.replays[at].kept());
  EXPECT_THAT(replays.fault, HasSubstr("cannot be renamed"));
  for (const char* name : names) EXPECT_EQ(read_file(folder / name, 100), name);
}

}  // namespace
}  // namespace ironwake::client
