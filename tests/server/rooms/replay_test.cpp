// Matches recorded by a room, and played back.
#include <set>

#include <gmock/gmock.h>

#include "server/record/replay_inputs.hpp"
#include "server/swarm/remote_bot.hpp"
#include "shared/replay/format1.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr std::size_t ample_bytes = 1U << 24U;

std::vector<std::filesystem::path> files_in(const Scratch& folder) {
  return {std::filesystem::directory_iterator(folder.path()), {}};
}

ServerSettings recording_in(const std::filesystem::path& folder) {
  return {.team_size = 2, .map_cells = 256, .seed = 1, .replay_dir = folder};
}

/// The bytes of a replay of a few minutes' play, and what its one player saw.
struct Played {
  std::string bytes;
  std::map<Tick, View> views;
  std::vector<Commander> commanders;
};

Played play(ServerSettings settings, Duration span) {
  const Scratch folder;
  settings.replay_dir = folder.path();
  Played played;
  {
    VirtualNetwork network(settings);
    VirtualNetwork::Client& client = network.join({"Ada", Team::red}, {60ms, 20ms, 0.05F});
    RemoteBot bot(client.session, 1);
    client.session.on_snapshot = [&](const Snapshot& snapshot, Time) {
      played.views[snapshot.view.tick] = snapshot.view;
      bot.see(snapshot);
    };
    client.session.send(Ping{PingKind::defend, {900, 900}});
    network.run_for(span);
    played.commanders = roster_of_bots(network.match().world()).commanders;
  }
  played.bytes = read_file(files_in(folder).at(0), ample_bytes);
  return played;
}

/// A View never forgets how many shots it has had room for, which tells nothing.
View trimmed(View view) {
  while (!view.shots.empty() && view.shots.back().fate == Fate::gone) view.shots.pop_back();
  return view;
}

TEST(Replay, ShowsAnyMomentAsThePlayerSawItWithTheScoreAndTheBotsPlans) {
  const Played played = play(recording_in({}), 180s);
  Replay replay(played.bytes, "file");
  EXPECT_TRUE(replay.complete());
  Random random(1);
  for (int seek = 0; seek < 300; ++seek) {
    const auto& [tick, view] =
        *std::next(played.views.begin(), static_cast<int>(random.below(played.views.size())));
    ASSERT_EQ(trimmed(replay.view(tick, Team::red)), trimmed(view)) << tick;
  }
  const UnitId blue = ship_of(SeatId{0}, 0);
  EXPECT_FALSE(replay.view(50, Team::red)[blue].afloat());
  EXPECT_TRUE(replay.view(50, Team::blue)[blue].afloat());
  EXPECT_TRUE(replay.view(50, {})[blue].afloat() && replay.view(50, {})[ship_of(SeatId{1}, 0)].afloat());

  const MatchStatus end = replay.match_status(replay.last_tick());
  EXPECT_EQ(end.roster.commanders[1].name, "Ada");
  int lost = 0;
  for (std::size_t seat = 0; seat < played.commanders.size(); ++seat) {
    EXPECT_EQ(end.roster.commanders[seat].lost, played.commanders[seat].lost);
    lost += played.commanders[seat].lost;
  }
  EXPECT_GT(lost, 0);
  EXPECT_EQ(replay.intents(ticks(10)).size(), 3 * ships_per_seat);
}

TEST(Replay, IsSimulatedAgainFromItsSeedAndOrders) {
  const Replay assault(play(recording_in({}), 100s).bytes, "assault");
  EXPECT_EQ(find_divergence(assault), std::nullopt);
  const Replay mission(
      play({.modes = {list_missions({}).at(1).id}, .team_size = 2, .head_start = 30}, 40s).bytes, "mission");
  EXPECT_EQ(find_divergence(mission), std::nullopt);
}

TEST(Replay, HoldsTreesThatWereEditedAndShowsAnInputThatIsMissing) {
  for (const bool tampered : {false, true}) {
    const Scratch folder;
    Match match(bot_match(1, 1));
    ViewTables view_tables(match);
    Recorder recorder(match, view_tables);
    ReplayFile file(folder / "r", match.setup(), match.match_info({}));
    match.take(
        std::make_shared<const TreeSet>(load_tree_set(*stock_rules(), {{}, {{"gunnery", "do stop"}}})));
    while (!recorder.is_full()) {
      match.tick();
      view_tables.record(match);
      recorder.record();
    }
    ReplayChunk chunk = recorder.cut();
    if (tampered) chunk.inputs.clear();
    file.append(chunk, true);
    EXPECT_EQ(find_divergence(Replay::open(folder / "r")),
              tampered ? std::optional(chunk_ticks) : std::nullopt);
  }
}

TEST(Replay, IsPackedAtAnotherTickThanThoseOfMatchesThatBeganWithIt) {
  const Scratch folder;
  constexpr std::size_t matches = 20;
  {
    ServerAssets assets(recording_in(folder.path()));
    for (std::size_t seed = 0; seed < matches; ++seed) {
      Room room(assets, seed);
      room.admit({}, {});
      for (Tick tick = 0; tick < 2 * chunk_ticks; ++tick) room.tick({});
    }
  }
  std::set<Tick> first_cuts;
  for (const std::filesystem::path& file : files_in(folder)) {
    const Replay replay = Replay::open(file);
    first_cuts.insert(replay.chunks().front().last_tick);
    EXPECT_EQ(replay.last_tick(), 2 * chunk_ticks);
    EXPECT_EQ(find_divergence(replay), std::nullopt);
  }
  EXPECT_EQ(first_cuts.size(), matches);
  EXPECT_LE(*first_cuts.rbegin(), chunk_ticks);
}

TEST(Replay, ThatWasCutShortPlaysUpToTheCut) {
  const std::string bytes = play(recording_in({}), 32s).bytes;
  std::set<Tick> ends;
  for (std::size_t size = 0; size < bytes.size(); size += 101) {
    for (const std::string& rubbish : {std::string(), std::string(300, '\0')}) {
      const std::string fault = complaint([&] {
        Replay replay(bytes.substr(0, size) + rubbish, "file");
        EXPECT_FALSE(replay.complete());
        EXPECT_EQ(replay.view(replay.last_tick(), {}).tick, replay.last_tick());
        ends.insert(replay.last_tick());
      });
      if (!ends.empty()) {
        ASSERT_EQ(fault, "") << size;
      }
    }
  }
  EXPECT_THAT(ends, testing::ElementsAre(125, 250, 375, 500, 625, 750));
}

TEST(Replay, IsPrivateToItsOwnerAndEndsWhereAReelIsMissing) {
  const Scratch folder;
  const Match match(bot_match(1, 1));
  ReplayFile file(folder / "r", match.setup(), match.match_info({}));
  file.append({0, chunk_ticks}, false);
  file.append({2 * chunk_ticks, 3 * chunk_ticks}, true);
  EXPECT_EQ(Replay::open(folder / "r").last_tick(), chunk_ticks);
  EXPECT_EQ(status(folder / "r").permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
}

TEST(Replay, SaysWhatIsWrongWithAFileThatItCannotPlay) {
  const auto fault = [](const std::string& bytes) {
    return complaint([&] { const Replay replay(bytes, "x"); });
  };
  EXPECT_EQ(fault("type octile"), "x: this is not an Ironwake replay");
  EXPECT_THAT(fault("IWREPLAY\x05\x08\x03\x12\x01"
                    "9"),
              HasSubstr("format 3, from Ironwake 9, and needs a newer release"));
  EXPECT_THAT(fault("IWREPLAY\x03\x12\x01"
                    "9"),
              HasSubstr("its header names no format"));
}

TEST(Replay, OfTheFirstFormatStillPlays) {
  Replay replay = Replay::open(IRONWAKE_SOURCE "/tests/fixtures/format-1.iwreplay");
  EXPECT_TRUE(replay.complete());
  EXPECT_EQ(replay.match_status(replay.last_tick()).outcome.value().ticks, ticks(150));
  std::vector<UnitId> in_stored_order(format1::ship_count(replay.match_info()));
  for (std::size_t at = 0; at < in_stored_order.size(); ++at)
    in_stored_order[at] = format1::unit_numbered(at, replay.match_info());
  std::uint64_t digest = 0;
  const auto add = [&](auto... values) {
    ((digest = scramble(digest + static_cast<std::uint64_t>(static_cast<std::int64_t>(values)))), ...);
  };
  for (const std::optional<Team> side : {std::optional(Team::blue), {Team::red}, {}}) {
    for (Tick tick = 0; tick <= replay.last_tick(); ++tick) {
      const View& view = replay.view(tick, side);
      for (const UnitId id : in_stored_order) {
        const Contact& ship = view[id];
        add(ship.presence, ship.ship_class, ship.position().x, ship.position().y, ship.motion.heading.steps,
            ship.hull);
      }
      for (const Shot& shot : view.shots) add(shot.fate, shot.weapon, shot.motion.position.x, shot.height_m);
      for (const Site& site : view.sites) add(site.owner.has_value(), site.people, site.stores);
    }
  }
  for (const Insight::Intent& intent : replay.intents(ticks(100)))
    add(std::ranges::find(in_stored_order, intent.ship) - in_stored_order.begin(), intent.points.back().x);
  for (const Commander& commander : replay.match_status(replay.last_tick()).roster.commanders)
    add(commander.sunk, commander.lost);
  EXPECT_EQ(digest, 6446974561329986606U) << "Stored replays would now show something else";
}

TEST(ReplayArchive, RemovesItsOldestReplaysAtTheCapAndNothingElse) {
  const Scratch folder;
  const std::string half(std::size_t{500} * 1024, 'x');
  const auto oldest = folder.write("match-20260101-000000-00000000.iwreplay", half);
  const auto newer = folder.write("match-20260102-000000-00000000.iwreplay", half);
  const auto kept = folder.write("a close one.iwreplay", half + half + half);
  ServerSettings settings = recording_in(folder.path());
  settings.replay_cap_mb = 1;
  {
    VirtualNetwork network(settings);
    network.join({"Ada"});
    network.run_for(120s);
  }
  EXPECT_FALSE(exists(oldest));
  EXPECT_TRUE(exists(newer) && exists(kept));
  EXPECT_EQ(files_in(folder).size(), 3U);
}

TEST(ReplayArchive, ThatCannotWriteStopsNoMatch) {
  const Scratch folder;
  VirtualNetwork network(recording_in(folder.write("in the way", "") / "replays"));
  VirtualNetwork::Client& client = network.join({"Ada"});
  Tick shown = 0;
  client.session.on_snapshot = [&](const Snapshot& snapshot, Time) { shown = snapshot.view.tick; };
  network.run_for(20s);
  EXPECT_GE(shown, ticks(19));
}

}  // namespace
}  // namespace ironwake::server
