#include <gtest/gtest.h>

#include "server/match/soak.hpp"
#include "tests/server/ai/drill.hpp"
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

/// An admiral whose three destroyers lie in line ahead, the first of them `out_m` from home.
struct Admiralty : Drill {
  explicit Admiralty(float out_m = 200, Level level = Level::normal, std::uint64_t seed = 1,
                     int team_size = 1)
      : Drill(team_size), admiral(briefing, level, Random(seed)) {
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
      launch(own(slot), "destroyer", home + Vec2{out_m - 50 * static_cast<float>(slot), 0});
  }

  /// Lets time run until there are new plans.
  const Plans& replan() {
    while (!admiral.think(view, plans)) ++view.tick;
    return plans;
  }
  std::ptrdiff_t sent_to(Duty duty) { return std::ranges::count(replan(), duty, &Plan::duty); }

  Admiral admiral;
  Plans plans;
};

TEST(Admiral, ReplansEveryTenToFifteenSecondsWithOneShipOnGuard) {
  Admiralty drill;
  drill.replan();
  for (int round = 0; round < 20; ++round) {
    const Tick before = drill.view.tick;
    EXPECT_EQ(drill.sent_to(Duty::advance), 2);
    EXPECT_NEAR(seconds(drill.view.tick - before), 12.5, 2.5);
    const Plan* guard = std::ranges::find(drill.plans, Duty::guard, &Plan::duty);
    ASSERT_NE(guard, drill.plans.end());
    EXPECT_LT(progress(*drill.briefing.sea, Team::blue, guard->point), 0.34F);
  }
}

TEST(Admiral, PlansAtOnceForAShipThatComesBack) {
  Admiralty drill;
  drill.view.ships[index(Drill::own(0))].presence = Presence::absent;
  drill.replan();
  drill.launch(Drill::own(0), "cruiser", Drill::home);
  EXPECT_TRUE(drill.admiral.think(drill.view, drill.plans));
}

TEST(Admiral, MeetsARaidWithAsManyOfTheNearestShipsAsItTakes) {
  for (const auto& [raider, defenders] : {std::pair("patrol", 1), std::pair("destroyer", 2)}) {
    Admiralty drill;
    const Vec2 at = drill.launch(Drill::enemy(0), raider, Drill::home + Vec2{450, 0}).position();
    EXPECT_EQ(drill.sent_to(Duty::defend), defenders);
    EXPECT_EQ(drill.plans[0].point, at);

    drill.view.ships[index(Drill::enemy(0))].presence = Presence::absent;
    drill.replan();
    EXPECT_EQ(drill.sent_to(Duty::defend), 0) << "a raider that has not been seen again is gone";
  }
}

TEST(Admiral, NoticesARaidFurtherOutAtABetterLevel) {
  for (const auto& [level, notice_m] :
       {std::pair(Level::easy, 500.0F), {Level::normal, 650.0F}, {Level::hard, 800.0F}}) {
    for (const float beyond_m : {0.0F, 150.0F}) {
      Admiralty drill(200, level);
      drill.launch(Drill::enemy(0), "patrol", Drill::home + Vec2{notice_m + beyond_m, 0});
      EXPECT_EQ(drill.sent_to(Duty::defend), beyond_m == 0 ? 1 : 0);
    }
  }
}

TEST(Admiral, SoundsTheAlarmForShipsTooFarOffToSailBack) {
  Admiralty drill(2000);
  EXPECT_EQ(drill.replan()[2].alarm, std::nullopt);
  drill.launch(Drill::enemy(0), "patrol", Drill::home + Vec2{300, 0});
  EXPECT_LT(distance(drill.replan()[2].alarm.value(), Drill::home), 100);
  EXPECT_EQ(drill.plans[0].alarm, std::nullopt);
}

TEST(Admiral, ChargesOnceTheDefendersAreSunk) {
  Admiralty drill(2000);
  EXPECT_EQ(drill.sent_to(Duty::charge), 0);
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
    drill.admiral.hear(Sinking{Drill::enemy(slot), drill.briefing.rules->match.fleet[slot]});
  EXPECT_EQ(drill.sent_to(Duty::charge), 3);
}

TEST(Admiral, SometimesAvengesALostShip) {
  std::ptrdiff_t avenged = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Admiralty drill(1500, Level::normal, seed);
    drill.replan();
    drill.view.ships[index(Drill::own(0))].presence = Presence::sinking;
    drill.admiral.hear(Sinking{Drill::own(0)});
    avenged += drill.sent_to(Duty::revenge);
  }
  EXPECT_GT(avenged, 4);
  EXPECT_LT(avenged, 20);
}

TEST(Admiral, ForgetsAPingAfterAMinute) {
  Admiralty drill;
  drill.replan();
  drill.admiral.hear(Ping{PingKind::attack, mid_sea});
  EXPECT_EQ(drill.sent_to(Duty::answer), 1);
  drill.view.tick += ticks(60);
  EXPECT_EQ(drill.sent_to(Duty::answer), 0);
}

TEST(Admiral, TakesTheSameLaneAsItsTeamMatesButNoneOverLand) {
  Coast strait(512, 512);
  strait.each_cell(
      [&](Cell cell) { strait[cell] = std::abs(cell.y - 256) < 40 ? Terrain::water : Terrain::land; });
  const std::shared_ptr<const Sea> between_continents = Drill::sea_of(strait);
  int flanked = 0;
  for (int minute = 0; minute < 13; ++minute) {
    const auto lane = [&](SeatId seat, const std::shared_ptr<const Sea>& sea) {
      Drill drill(2);
      drill.briefing.seat = seat;
      if (sea) drill.briefing.sea = sea;
      drill.view.tick = ticks(60) * minute;
      Plans plans;
      Admiral(drill.briefing, Level::normal, Random(index(seat))).think(drill.view, plans);
      return std::ranges::find(plans, Duty::advance, &Plan::duty)->via;
    };
    EXPECT_TRUE(lane(SeatId{0}, {}) == lane(SeatId{2}, {})) << minute;
    EXPECT_TRUE(lane(SeatId{0}, between_continents).empty()) << minute;
    flanked += lane(SeatId{0}, {}).empty() ? 0 : 1;
  }
  EXPECT_GT(flanked, 0);
}

TEST(Admiral, PointsOutASettlementToTheNearestShipUntilItIsWon) {
  Admiralty drill;
  drill.launch(Drill::own(0), "destroyer", Drill::town + Vec2{0, 300});
  drill.launch(Drill::own(1), "destroyer", Drill::town + Vec2{0, 350});
  EXPECT_EQ(drill.replan()[0].errand, SiteId{0});
  EXPECT_EQ(drill.plans[1].errand, std::nullopt);
  drill.view.sites[0].owner = Team::blue;
  EXPECT_EQ(drill.replan()[0].errand, std::nullopt);
  drill.view.sites[0].in_distress = true;
  EXPECT_EQ(drill.replan()[0].errand, SiteId{0});
}

TEST(Bots, ChooseThreeDifferentClasses) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const auto [first, second, third] = choose_fleet(*stock_rules(), random);
    EXPECT_TRUE(first != second && second != third && third != first);
  }
}

/// Destroyers that follow one tree, and do at once what they are told.
struct Manoeuvres : Drill {
  explicit Manoeuvres(const std::string& tree, Level level = Level::normal)
      : squadron(
            briefing,
            std::make_shared<const Doctrine>(load_doctrine(*briefing.rules, {.edits = {{"warship", tree}}})),
            level, 1) {
    launch(own(0), "destroyer", mid_sea);
  }

  /// Returns the standing orders given in that long.
  std::vector<Order> run(float span_s) {
    std::vector<Order> given;
    for (const Tick end = view.tick + ticks(span_s); view.tick < end; ++view.tick) {
      std::ranges::copy_if(squadron.think(view, fleet), std::back_inserter(given), is_standing, &Order::verb);
      if (!given.empty()) fleet[0].task = fleet[1].task = given.back().verb;
    }
    return given;
  }

  Squadron squadron;
};

TEST(Squadron, SendsOneOrderToShipsThatWantTheSameAndDoesNotRepeatIt) {
  Manoeuvres drill("do follow_plan");
  drill.launch(Drill::own(1), "destroyer", mid_sea + Vec2{0, 100});
  drill.squadron.plans.fill({Duty::advance, Drill::enemy_home});
  EXPECT_EQ(drill.run(10),
            (std::vector<Order>{{.verb = Verb::move, .ships = {0b011}, .point = Drill::enemy_home}}));
}

TEST(Squadron, HoldsToOneOrderRatherThanSwapBetweenTwo) {
  Manoeuvres drill("do follow_plan");
  std::size_t given = 0;
  for (int second = 0; second < 12; ++second) {
    drill.squadron.plans[0].point = second % 2 == 0 ? Drill::home : Drill::enemy_home;
    given += drill.run(1).size();
  }
  EXPECT_EQ(given, 4);
}

TEST(Squadron, LooksAboutOnlyAsOftenAsItsLevelAllows) {
  for (const Level level : {Level::easy, Level::normal, Level::hard}) {
    Manoeuvres drill("do engage", level);
    drill.run(tick_s);
    drill.launch(Drill::enemy(0), "patrol", mid_sea + Vec2{200, 0});
    EXPECT_TRUE(drill.run(seconds((*stock_rules())[level].reaction_ticks - 1)).empty());
    EXPECT_EQ(drill.run(tick_s).size(), 1);
  }
}

TEST(Squadron, GivesEachCaptainATemperamentAndTheFiringOfItsOwnGuns) {
  Manoeuvres drill("do stop");
  EXPECT_NE(drill.squadron.captains[0].boldness, drill.squadron.captains[1].boldness);
  EXPECT_EQ(std::ranges::count(drill.squadron.think(drill.view, drill.fleet), Verb::hold_fire, &Order::verb),
            1);
}

TEST(Squadron, CanBeStudiedInAClassThatHasNoTree) {
  Drill drill;
  drill.briefing.rules = rules_with(R"(tree = "skirmisher")", R"(tree = "")");
  drill.launch(Drill::own(0), "patrol", mid_sea);
  const Squadron squadron(drill.briefing,
                          std::make_shared<const Doctrine>(load_doctrine(*drill.briefing.rules)),
                          Level::normal, 1);
  const Insight insight = squadron.insight(drill.view, drill.fleet, 0);
  EXPECT_EQ(insight.tree, "");
  EXPECT_FALSE(insight.decided);
}

TEST(Pack, AnswersACallWithinEarshotForAWhileAndMovesOnFromARazedSettlement) {
  Drill drill;
  Pack pack(drill.briefing, Team::harvesters, std::make_shared<const Doctrine>(load_doctrine(*stock_rules())),
            1);
  for (const auto& [number, off_m] : {std::pair(0U, 0.0F), {1U, 800.0F}, {2U, 1000.0F}})
    drill.launch(neutral_ship(Team::harvesters, number), "harvester", mid_sea + Vec2{off_m, 0});
  const Plans& plans = pack.squadrons[0].plans;
  pack.squadrons[0].captains[0].calling = true;
  pack.plan(drill.view);
  EXPECT_EQ(plans[1].point, mid_sea);
  EXPECT_EQ(plans[2].errand, SiteId{0});

  drill.view.tick += ticks(20);
  pack.plan(drill.view);
  EXPECT_EQ(plans[1].errand, SiteId{0});
  drill.view.sites[0].razed = true;
  pack.plan(drill.view);
  EXPECT_EQ(plans[1].errand, SiteId{1});
}

TEST(Admiral, SendsDefendersToARaiderInSightAndNotWhereOneUsedToBe) {
  Admiralty drill;
  Contact& gone = drill.launch(Drill::enemy(0), "patrol", Drill::home + Vec2{300, 0});
  const Contact& raider = drill.launch(Drill::enemy(1), "patrol", Drill::home + Vec2{500, 0});
  EXPECT_EQ(drill.replan()[0].point, gone.position());
  gone.presence = Presence::absent;
  drill.view.tick += ticks(15);
  EXPECT_EQ(drill.replan()[0].point, raider.position());
}

TEST(Match, GivesOppositeBotsLikeFleetsAndAPlayerGunsThatAreFree) {
  Match match(bot_match(3, 4));
  const World& world = match.world();
  for (std::size_t seat = 0; seat < seat_count(4); seat += 2) {
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
      EXPECT_EQ(world[ship_of(static_cast<SeatId>(seat), slot)].design,
                world[ship_of(static_cast<SeatId>(seat + 1), slot)].design);
  }
  const ShipStatus& status = world[Drill::own(0)].status;
  while (world.tick < ticks(1)) match.tick();
  ASSERT_TRUE(status.holding_fire);
  match.take(Handover{SeatId{0}, false});
  match.tick();
  EXPECT_FALSE(status.holding_fire);
}

}  // namespace
}  // namespace ironwake
