#include <gtest/gtest.h>

#include "server/match/soak.hpp"
#include "tests/server/ai/bot_fixture.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

TEST(Bots, PlayMatchesOfEverySizeToTheEndWithNoViolationAndNoShipStuck) {
  for (const int team_size : {1, 2, 4, 8}) {
    const SoakResult result = soak(bot_match(40, team_size));
    EXPECT_EQ(result.checker.findings, std::vector<std::string>{}) << team_size;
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
    EXPECT_EQ(used[id], kind != weapon_kind("beam") && kind < weapon_kind("dive"))
        << stock_rules()->weapons[id].id;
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
    const Vec2 behind = mix(match.world().map().base(Team::blue), match.world().map().base(Team::red), -0.1F);
    match.tick();
    match.take(Ping{PingKind::defend, behind, from});
    bool came = false;
    bool said_so = false;
    while (match.world().tick < ticks(55)) {
      match.tick();
      for (const Chat& remark : match.remarks())
        said_so = said_so || (team_of(*remark.from) == Team::blue && remark.phrase.id == PhraseId::on_my_way);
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
  const MatchInfo match_info = match.match_info(SeatId{0});
  const auto charging = [&](float minutes, Team damaged) {
    ViewBuilder everything(std::nullopt);
    everything.update(match.world());
    View view = everything.view();
    view.tick = ticks(60 * minutes);
    view.units[index(base_of(damaged))].hull /= 2;
    Plans plans;
    Admiral(match_info, Level::normal, Random(1)).think(view, plans);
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
struct Admiralty : BotFixture {
  explicit Admiralty(float out_m = 200, Level level = Level::normal, std::uint64_t seed = 1,
                     int team_size = 1)
      : BotFixture(team_size), admiral(match_info, level, Random(seed)) {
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
  Admiralty fixture;
  fixture.replan();
  for (int round = 0; round < 20; ++round) {
    const Tick before = fixture.view.tick;
    EXPECT_EQ(fixture.sent_to(Duty::advance), 2);
    EXPECT_NEAR(seconds(fixture.view.tick - before), 12.5, 2.5);
    const Plan* guard = std::ranges::find(fixture.plans, Duty::guard, &Plan::duty);
    ASSERT_NE(guard, fixture.plans.end());
    EXPECT_LT(progress(*fixture.match_info.map, Team::blue, guard->point), 0.34F);
  }
}

TEST(Admiral, PlansAtOnceForAShipThatComesBack) {
  Admiralty fixture;
  fixture.view.units[index(BotFixture::own(0))].presence = Presence::absent;
  fixture.replan();
  fixture.launch(BotFixture::own(0), "cruiser", BotFixture::home);
  EXPECT_TRUE(fixture.admiral.think(fixture.view, fixture.plans));
}

TEST(Admiral, MeetsARaidWithAsManyOfTheNearestShipsAsItTakes) {
  for (const auto& [raider, defenders] : {std::pair("patrol", 1), std::pair("destroyer", 2)}) {
    Admiralty fixture;
    const Vec2 at = fixture.launch(BotFixture::enemy(0), raider, BotFixture::home + Vec2{450, 0}).position();
    EXPECT_EQ(fixture.sent_to(Duty::defend), defenders);
    EXPECT_EQ(fixture.plans[0].point, at);

    fixture.view.units[index(BotFixture::enemy(0))].presence = Presence::absent;
    fixture.replan();
    EXPECT_EQ(fixture.sent_to(Duty::defend), 0) << "a raider that has not been seen again is gone";
  }
}

TEST(Admiral, NoticesARaidFurtherOutAtABetterLevel) {
  for (const auto& [level, notice_m] :
       {std::pair(Level::easy, 500.0F), {Level::normal, 650.0F}, {Level::hard, 800.0F}}) {
    for (const float beyond_m : {0.0F, 150.0F}) {
      Admiralty fixture(200, level);
      fixture.launch(BotFixture::enemy(0), "patrol", BotFixture::home + Vec2{notice_m + beyond_m, 0});
      EXPECT_EQ(fixture.sent_to(Duty::defend), beyond_m == 0 ? 1 : 0);
    }
  }
}

TEST(Admiral, SoundsTheAlarmForShipsTooFarOffToSailBack) {
  Admiralty fixture(2000);
  EXPECT_EQ(fixture.replan()[2].alarm, std::nullopt);
  fixture.launch(BotFixture::enemy(0), "patrol", BotFixture::home + Vec2{300, 0});
  EXPECT_LT(distance(fixture.replan()[2].alarm.value(), BotFixture::home), 100);
  EXPECT_EQ(fixture.plans[0].alarm, std::nullopt);
}

TEST(Admiral, ChargesOnceTheDefendersAreSunk) {
  Admiralty fixture(2000);
  EXPECT_EQ(fixture.sent_to(Duty::charge), 0);
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
    fixture.admiral.hear(Sinking{BotFixture::enemy(slot), fixture.match_info.rules->match.fleet[slot]});
  EXPECT_EQ(fixture.sent_to(Duty::charge), 3);
}

TEST(Admiral, SometimesAvengesALostShip) {
  std::ptrdiff_t avenged = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Admiralty fixture(1500, Level::normal, seed);
    fixture.replan();
    fixture.view.units[index(BotFixture::own(0))].presence = Presence::sinking;
    fixture.admiral.hear(Sinking{BotFixture::own(0)});
    avenged += fixture.sent_to(Duty::revenge);
  }
  EXPECT_GT(avenged, 4);
  EXPECT_LT(avenged, 20);
}

TEST(Admiral, ForgetsAPingAfterAMinute) {
  Admiralty fixture;
  fixture.replan();
  fixture.admiral.hear(Ping{PingKind::attack, mid_sea});
  EXPECT_EQ(fixture.sent_to(Duty::answer), 1);
  fixture.view.tick += ticks(60);
  EXPECT_EQ(fixture.sent_to(Duty::answer), 0);
}

TEST(Admiral, TakesTheSameLaneAsItsTeamMatesButNoneOverLand) {
  Coast strait(512, 512);
  strait.each_cell(
      [&](Cell cell) { strait[cell] = std::abs(cell.y - 256) < 40 ? Ground::water : Ground::land; });
  const std::shared_ptr<const Map> between_continents = BotFixture::map_of(strait);
  int flanked = 0;
  for (int minute = 0; minute < 13; ++minute) {
    const auto lane = [&](SeatId seat, const std::shared_ptr<const Map>& map) {
      BotFixture fixture(2);
      fixture.match_info.seat = seat;
      if (map) fixture.match_info.map = map;
      fixture.view.tick = ticks(60) * minute;
      Plans plans;
      Admiral(fixture.match_info, Level::normal, Random(index(seat))).think(fixture.view, plans);
      return std::ranges::find(plans, Duty::advance, &Plan::duty)->via;
    };
    EXPECT_TRUE(lane(SeatId{0}, {}) == lane(SeatId{2}, {})) << minute;
    EXPECT_TRUE(lane(SeatId{0}, between_continents).empty()) << minute;
    flanked += lane(SeatId{0}, {}).empty() ? 0 : 1;
  }
  EXPECT_GT(flanked, 0);
}

TEST(Admiral, PointsOutASettlementToTheNearestShipUntilItIsWon) {
  Admiralty fixture;
  fixture.launch(BotFixture::own(0), "destroyer", BotFixture::town + Vec2{0, 300});
  fixture.launch(BotFixture::own(1), "destroyer", BotFixture::town + Vec2{0, 350});
  EXPECT_EQ(fixture.replan()[0].errand, SiteId{0});
  EXPECT_EQ(fixture.plans[1].errand, std::nullopt);
  fixture.view.sites[0].owner = Team::blue;
  EXPECT_EQ(fixture.replan()[0].errand, std::nullopt);
  fixture.view.sites[0].in_distress = true;
  EXPECT_EQ(fixture.replan()[0].errand, SiteId{0});
}

TEST(Bots, ChooseThreeDifferentClasses) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const auto [first, second, third] = choose_fleet(*stock_rules(), random);
    EXPECT_TRUE(first != second && second != third && third != first);
  }
}

/// Destroyers that follow one tree, and do at once what they are told.
struct Manoeuvres : BotFixture {
  explicit Manoeuvres(const std::string& tree, Level level = Level::normal)
      : squadron(
            match_info,
            std::make_shared<const TreeSet>(load_tree_set(*match_info.rules, {.edits = {{"warship", tree}}})),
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
  Manoeuvres fixture("do follow_plan");
  fixture.launch(BotFixture::own(1), "destroyer", mid_sea + Vec2{0, 100});
  fixture.squadron.plans.fill({Duty::advance, BotFixture::enemy_home});
  EXPECT_EQ(fixture.run(10),
            (std::vector<Order>{{.verb = Verb::move, .ships = {0b011}, .point = BotFixture::enemy_home}}));
}

TEST(Squadron, HoldsToOneOrderRatherThanSwapBetweenTwo) {
  Manoeuvres fixture("do follow_plan");
  std::size_t given = 0;
  for (int second = 0; second < 12; ++second) {
    fixture.squadron.plans[0].point = second % 2 == 0 ? BotFixture::home : BotFixture::enemy_home;
    given += fixture.run(1).size();
  }
  EXPECT_EQ(given, 4);
}

TEST(Squadron, LooksAboutOnlyAsOftenAsItsLevelAllows) {
  for (const Level level : {Level::easy, Level::normal, Level::hard}) {
    Manoeuvres fixture("do engage", level);
    fixture.run(tick_s);
    fixture.launch(BotFixture::enemy(0), "patrol", mid_sea + Vec2{200, 0});
    EXPECT_TRUE(fixture.run(seconds((*stock_rules())[level].reaction_ticks - 1)).empty());
    EXPECT_EQ(fixture.run(tick_s).size(), 1);
  }
}

TEST(Squadron, GivesEachCaptainATemperamentAndTheFiringOfItsOwnGuns) {
  Manoeuvres fixture("do stop");
  EXPECT_NE(fixture.squadron.captains[0].boldness, fixture.squadron.captains[1].boldness);
  EXPECT_EQ(
      std::ranges::count(fixture.squadron.think(fixture.view, fixture.fleet), Verb::hold_fire, &Order::verb),
      1);
}

TEST(Squadron, CanBeStudiedInAClassThatHasNoTree) {
  BotFixture fixture;
  fixture.match_info.rules = rules_with(R"(tree = "skirmisher")", R"(tree = "")");
  fixture.launch(BotFixture::own(0), "patrol", mid_sea);
  const Squadron squadron(fixture.match_info,
                          std::make_shared<const TreeSet>(load_tree_set(*fixture.match_info.rules)),
                          Level::normal, 1);
  const Insight insight = squadron.insight(fixture.view, fixture.fleet, 0);
  EXPECT_EQ(insight.tree, "");
  EXPECT_FALSE(insight.decided);
}

TEST(NeutralAi, AnswersACallWithinEarshotForAWhileAndMovesOnFromARazedSettlement) {
  BotFixture fixture;
  NeutralAi pack(fixture.match_info, Team::harvesters,
                 std::make_shared<const TreeSet>(load_tree_set(*stock_rules())), 1);
  for (const auto& [number, off_m] : {std::pair(0U, 0.0F), {1U, 800.0F}, {2U, 1000.0F}})
    fixture.launch(neutral_ship(Team::harvesters, number), "harvester", mid_sea + Vec2{off_m, 0});
  const Plans& plans = pack.squadrons[0].plans;
  pack.squadrons[0].captains[0].calling = true;
  pack.plan(fixture.view);
  EXPECT_EQ(plans[1].point, mid_sea);
  EXPECT_EQ(plans[2].errand, SiteId{0});

  fixture.view.tick += ticks(20);
  pack.plan(fixture.view);
  EXPECT_EQ(plans[1].errand, SiteId{0});
  fixture.view.sites[0].razed = true;
  pack.plan(fixture.view);
  EXPECT_EQ(plans[1].errand, SiteId{1});
}

TEST(Admiral, SendsDefendersToARaiderInSightAndNotWhereOneUsedToBe) {
  Admiralty fixture;
  Contact& gone = fixture.launch(BotFixture::enemy(0), "patrol", BotFixture::home + Vec2{300, 0});
  const Contact& raider = fixture.launch(BotFixture::enemy(1), "patrol", BotFixture::home + Vec2{500, 0});
  EXPECT_EQ(fixture.replan()[0].point, gone.position());
  gone.presence = Presence::absent;
  fixture.view.tick += ticks(15);
  EXPECT_EQ(fixture.replan()[0].point, raider.position());
}

TEST(Match, GivesOppositeBotsLikeFleetsAndAPlayerGunsThatAreFree) {
  Match match(bot_match(3, 4));
  const World& world = match.world();
  for (std::size_t seat = 0; seat < seat_count(4); seat += 2) {
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
      EXPECT_EQ(world[ship_of(static_cast<SeatId>(seat), slot)].design,
                world[ship_of(static_cast<SeatId>(seat + 1), slot)].design);
  }
  const ShipStatus& status = world[BotFixture::own(0)].status;
  while (world.tick < ticks(1)) match.tick();
  ASSERT_TRUE(status.holding_fire);
  match.take(Handover{SeatId{0}, false});
  match.tick();
  EXPECT_FALSE(status.holding_fire);
}

}  // namespace
}  // namespace ironwake::server
