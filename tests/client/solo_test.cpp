// Matches that the game plays in its own process, on a virtual clock.
#include <gmock/gmock.h>

#include "client/app/launcher.hpp"
#include "shared/replay/replay.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"

namespace ironwake::client {
namespace {

using namespace std::chrono_literals;

/// The ids of this process's threads, and the names of its sockets.
std::set<std::string> threads_and_sockets() {
  std::set<std::string> found;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) found.insert(task.path());
  for (const auto& file : std::filesystem::directory_iterator("/proc/self/fd")) {
    if (file.is_socket()) found.insert(read_symlink(file.path()));
  }
  return found;
}

class Solo : public testing::Test {
 protected:
  void start(const LocalMatch& match, const JoinOptions& joining = {"Ada"}) {
    game = std::make_unique<LiveMatch>(match, joining);
    play_for(1s);
  }

  void play_for(Duration span, Duration frame = 20ms) {
    for (const Time end = now + span; now < end;) {
      game->poll(now += frame);
      game->listen(static_cast<float>(to_seconds(frame)));
      if (game->match_context() != nullptr) game->advance(now);
      game->report(false, now);
      after_frame();
    }
    ASSERT_EQ(game->failure(), "");
    ASSERT_NE(game->match_context(), nullptr);
  }

  ClientMatch& match() { return game->match_context()->match; }
  Tick tick() { return match().latest.view.tick; }

  const LocalMatch duel{.setup = {.team_size = 1}};
  Time now = Clock::now();
  std::function<void()> after_frame = [] {};
  std::unique_ptr<LiveMatch> game;
};

TEST_F(Solo, AMatchItsRematchTheirReplaysAMissionAndTheBackdropOpenNoSocketAndStartNoThread) {
  const Scratch data;
  const Scratch replays;
  data.write("rules.toml", server::rules_with("time_limit_s = 1200", "time_limit_s = 12")->source);
  const std::set<std::string> before = threads_and_sockets();
  std::set<std::string> seen = before;
  after_frame = [&] { seen.merge(threads_and_sockets()); };

  start({.setup = {.team_size = 1}, .data_dir = data.path(), .replay_dir = replays.path()});
  play_for(12s, 100ms);
  ASSERT_TRUE(match().outcome);
  const std::shared_ptr<const Map> first_map = match().match_info->map;
  match().requests.emplace_back(Rematch{});
  play_for(1s);
  EXPECT_FALSE(match().outcome);
  EXPECT_FALSE(match().match_info->map->coast() == first_map->coast());

  start({.setup = {.team_size = 1}, .mission = "tutorial"});
  EXPECT_FALSE(match().match_info->mission.empty());
  game = launch_backdrop({.data_dir = replays.path()});
  play_for(1s);
  EXPECT_EQ(seen, before);

  std::vector<Tick> lengths;
  for (const auto& file : std::filesystem::directory_iterator(replays.path()))
    lengths.push_back(Replay::open(file.path()).last_tick());
  EXPECT_THAT(lengths, testing::UnorderedElementsAre(testing::Ge(ticks(12)), testing::Le(ticks(1))));
}

TEST_F(Solo, KeepsItsPaceAtAnyRateOfFramesAndTakesNoneForJitter) {
  start(duel);
  for (const Duration frame : {4ms, 100ms, 2000ms}) {
    const Tick before = tick();
    play_for(4s, frame);
    EXPECT_EQ(tick() - before, ticks(4));
    EXPECT_LT(match().snapshots.delay_s(), 1.5F * tick_s);
    EXPECT_EQ(game->connection().state(), LinkState::connected);
  }
}

TEST_F(Solo, GoesOnFromWhereItWasAfterTheMachineHasSlept) {
  start(duel);
  const Tick before = tick();
  play_for(1h, 1h);
  play_for(2s);
  EXPECT_EQ(tick() - before, 1 + ticks(2));
  EXPECT_FALSE(match().roster.commanders[index(*match().seat())].away);
  EXPECT_NE(match().snapshots.upcoming(), nullptr) << "the picture is not left guessing ahead";
}

TEST_F(Solo, PausesAtTheNextTickAndForAsLongAsThePlayerLikes) {
  start(duel);
  const Tick before = tick();
  game->session().send(Pause{true});
  play_for(5min, 100ms);
  EXPECT_TRUE(match().roster.paused);
  EXPECT_EQ(tick(), before);
  game->session().send(Pause{false});
  play_for(1s);
  EXPECT_EQ(tick(), before + ticks(1));
}

TEST_F(Solo, AWatcherStudiesABotAndEditsItsTrees) {
  start(duel, {.name = "Ada", .watch = true});
  game->session().send(Study{ship_of(SeatId{0}, 0)});
  game->session().send(EditTree{"gunnery", "do no_such_thing"});
  play_for(2s);
  EXPECT_TRUE(game->session().insight());
  ASSERT_FALSE(game->memory.talk.lines.empty());
  EXPECT_THAT(game->memory.talk.lines.back().news.text, testing::HasSubstr("no_such_thing"));
}

}  // namespace
}  // namespace ironwake::client
