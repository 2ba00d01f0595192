#include <gtest/gtest.h>

#include "server/match/soak.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

TEST(Bots, PlayMatchesOfEverySizeToTheEndWithNoViolationAndNoShipStuck) {
  for (const int team_size : {1, 2, 4, 8}) {
    const SoakResult result = soak(bot_match(40, team_size));
    EXPECT_EQ(result.inspector.findings, std::vector<std::string>{}) << team_size;
    EXPECT_GT(result.sunk, 0) << team_size;
  }
}

TEST(Bots, UseEveryWeaponThatLaunchesSomething) {
  std::vector<bool> used(stock_rules()->weapons.size());
  for (const std::uint64_t seed : {1U, 2U}) {
    soak(bot_match(seed), [&](const Match& match) {
      for (const Projectile& flying : match.world().projectiles) used[index(flying.shot.weapon)] = true;
    });
  }
  for (std::size_t id = 0; id < used.size(); ++id) {
    const WeaponKind kind = stock_rules()->weapons[id].kind;
    EXPECT_EQ(used[id], kind != WeaponKind::beam && kind < WeaponKind::dive) << stock_rules()->weapons[id].id;
  }
}

TEST(Bots, MakeEveryKindOfEventHappen) {
  std::map<std::string, int> events;
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    for (const auto& [kind, count] : soak(bot_match(seed)).events) events[kind] += count;
  }
  for (const char* kind :
       {"warp", "mishap", "scan", "distress", "evacuation", "settlement_lost", "charge", "revenge"})
    EXPECT_GT(events[kind], 0) << kind;
}

TEST(Bots, BeatASideThatGivesNoOrders) {
  Match match(bot_match(3, 1));
  match.take(Handover{SeatId{1}, false});
  match.take(SeatOrder{SeatId{1}, {.verb = Verb::hold_fire, .ships = whole_fleet}});
  while (!match.world().outcome) match.tick();
  EXPECT_EQ(match.world().outcome->winner, Team::blue);
  EXPECT_EQ(match.world().outcome->ending, Ending::base);
}

TEST(Bots, AnswerATeamMatesPingAndNotTheEnemys) {
  for (const SeatId from : {SeatId{2}, SeatId{1}}) {
    Match match(bot_match(3, 2));
    const Vec2 behind = mix(match.world().sea().base(Team::blue), match.world().sea().base(Team::red), -0.1F);
    match.tick();
    match.take(Ping{PingKind::defend, behind, from});
    bool came = false;
    bool said_so = false;
    while (match.world().tick < ticks(55)) {
      match.tick();
      for (const Chat& remark : match.remarks())
        said_so = said_so || (team_of(*remark.from) == Team::blue && remark.text.starts_with("On my way"));
      for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
        came = came || within(match.world()[ship_of(SeatId{0}, slot)].position(), behind, 100);
      }
    }
    EXPECT_EQ(said_so, came);
    EXPECT_EQ(came, team_of(from) == Team::blue);
  }
}

TEST(Admiral, ThrowsEveryShipForwardOnlyWhenLosingOnTime) {
  const Match match(bot_match(3, 1));
  const Briefing briefing = match.briefing(SeatId{0});
  const auto charging = [&](float minutes, Team damaged) {
    View view = match.view(Team::blue);
    view.ships.resize(match.world().ships.size());
    for (const Ship& ship : match.world().ships) view.ships[index(ship.id())] = ship.contact;
    view.tick = ticks(60 * minutes);
    view.ships[index(base_of(damaged))].hull /= 2;
    Plans plans;
    Admiral(briefing, Level::normal, Random(1)).think(view, plans);
    return std::ranges::count(plans, Duty::charge, &Plan::duty);
  };
  EXPECT_EQ(charging(12, Team::blue), 0);
  EXPECT_EQ(charging(14, Team::red), 0);
  EXPECT_EQ(charging(14, Team::blue), 3);
}

TEST(Match, RepeatsExactlyFromItsSeed) {
  MatchSetup setup = bot_match(5, 2);
  const std::uint64_t first = soak(setup).hash;
  EXPECT_EQ(soak(setup).hash, first);
  ++setup.seed;
  EXPECT_NE(soak(setup).hash, first);
}

}  // namespace
}  // namespace ironwake
