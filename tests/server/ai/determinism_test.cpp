// Whole matches come out the same with every compiler, and random players favour neither side.
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "server/match/chaos.hpp"
#include "server/match/soak.hpp"
#include "shared/files/files.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

MatchSetup mission_for_bots(std::string_view id) {
  MatchSetup setup = bot_match(1, 1);
  setup.mission = std::make_shared<const Mission>(load_mission({}, id, *setup.rules, load_script({})));
  setup.nav_map = std::make_shared<const NavMap>(*setup.mission->map);
  return setup;
}

TEST(Determinism, MatchesHaveTheirPinnedHashes) {
  std::string hashes;
  const auto play = [&](std::string_view name, const MatchSetup& setup, bool chaos = false) {
    hashes += fmt::format("{:016x} {}\n", soak(setup, {}, chaos).hash, name);
  };
  play("1 v 1", bot_match(1, 1));
  play("4 v 4", bot_match(2, 4));
  play("13 v 13", bot_match(3, 13));
  play("2 v 2 with chaos", bot_match(4, 2), true);
  play("lean-harvest", mission_for_bots("lean-harvest"));

  const char* file = IRONWAKE_SOURCE "/tests/fixtures/match-hashes.txt";
  if (std::getenv("IRONWAKE_REPIN") != nullptr) std::ofstream(file) << hashes;
  EXPECT_EQ(hashes, read_file(file, 4096))
      << "If matches were meant to change, run this with IRONWAKE_REPIN=1.";
}

TEST(Chaos, NeverAimsAtTheCornerWhereAbsentShipsAreKept) {
  Match match(bot_match(1, 4));
  Chaos players(1);
  int orders = 0;
  int to_corner = 0;
  while (match.world().tick < ticks(180) && !match.world().outcome) {
    players.stir(match);
    match.tick();
    for (const MatchInput& input : match.inputs()) {
      const auto* given = std::get_if<SeatOrder>(&input);
      if (given == nullptr) continue;
      ++orders;
      to_corner += given->order.point == Vec2{} ? 1 : 0;
    }
  }
  EXPECT_GT(orders, 100);
  EXPECT_EQ(to_corner, 0);
}

}  // namespace
}  // namespace ironwake::server
