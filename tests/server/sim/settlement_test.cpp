// Settlements, and the neutral ships that prey on them.
#include <gtest/gtest.h>

#include "server/sim/damage.hpp"
#include "server/sim/respawn.hpp"
#include "server/sim/settlements.hpp"
#include "server/sim/upkeep.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

constexpr SiteId first_town{0};

/// One settlement, in the middle of the sea.
struct Roadstead : Scenario {
  explicit Roadstead(const std::shared_ptr<const Rules>& rules = stock_rules())
      : Scenario(draw_nav_map({{mid_sea - Vec2{40, 40}, mid_sea + Vec2{40, 40}}}, {mid_sea}), rules) {
    const auto tree_set = std::make_shared<const TreeSet>(load_tree_set(*rules));
    for (const Team faction : neutrals)
      packs.emplace_back(MatchInfo{"", rules, {world.nav_map, &world.map()}, 1}, faction, tree_set, 1);
    before_step = [this] {
      for (const Team faction : neutrals) {
        NeutralAi& pack = packs[index(faction) - teams.size()];
        if (view(faction).units.empty()) continue;
        pack.plan(view(faction));
        for (Squadron& squadron : pack.squadrons) {
          const SeatId seat = *squadron.match_info().seat;
          for (const Order& given : squadron.think(view(faction), fleet_of(world, seat)))
            orders.push_back({seat, given});
        }
      }
    };
  }

  Unit& summon(Team faction, std::size_t number, Vec2 at, float boldness) {
    Unit& ship = Scenario::summon(faction, number, at);
    packs[index(faction) - teams.size()]
        .squadrons[number / ships_per_seat]
        .captains[slot_of(ship.id())]
        .boldness = boldness;
    return ship;
  }

  [[nodiscard]] bool heard(News news) const {
    return std::ranges::any_of(notices, [&](const Notice& notice) {
      const auto* report = std::get_if<Report>(&notice);
      return report != nullptr && report->news == news;
    });
  }

  std::vector<NeutralAi> packs;
};

TEST(Settlement, IsScannedOnlyFromWithinRangeAndOnlyForThatTeam) {
  Roadstead map;
  const Unit& far = map.place(blue, "patrol", mid_sea - Vec2{400, 0});
  const Unit& near = map.place(blue, "patrol", mid_sea - Vec2{300, 0});
  map.place(red, "patrol", mid_sea + Vec2{300, 0});
  map.order(far, {.verb = Verb::scan, .site = first_town});
  map.step();
  EXPECT_TRUE(map.heard(News::too_far));
  EXPECT_EQ(map.view(blue)[first_town].people, 0);
  map.order(near, {.verb = Verb::scan, .site = first_town});
  map.step();
  EXPECT_EQ(map.view(blue)[first_town].people, map.world[first_town].people);
  EXPECT_GT(map.view(blue)[first_town].stores, 0);
  EXPECT_EQ(map.view(red)[first_town], Site{});
}

TEST(Settlement, IsWonByOrbitingItOnceScannedAndThenGivesSightRepairsAndEnergy) {
  Roadstead map;
  Unit& ship = map.place(blue, "cruiser", mid_sea - Vec2{200, 0});
  map.order(ship, {.verb = Verb::orbit, .site = first_town});
  ASSERT_TRUE(map.run_until(30, [&] { return ship.contact.working == first_town; }));
  EXPECT_TRUE(map.heard(News::scanned));
  EXPECT_FALSE(map.heard(News::unscanned));
  ASSERT_FALSE(map.run_until(9, [&] { return map.view(blue)[first_town].owner == blue; }));
  ASSERT_TRUE(map.run_until(3, [&] { return map.view(blue)[first_town].owner == blue; }));
  EXPECT_EQ(map.view(red)[first_town].owner, std::nullopt) << "red has not seen it";

  ship.contact.hull = 500;
  ship.status.energy = 0;
  map.run(10);
  EXPECT_NEAR(ship.contact.hull, 500 + 10 * map.world.rules->match.repair_share_per_s * ship.design->hull, 1);
  EXPECT_GT(ship.status.energy, 25 * map.world.rules->match.energy_per_s);
  ship.contact.motion.position = {500, 2000};
  const Unit& enemy = map.place(red, "patrol", mid_sea + Vec2{500, 0});
  map.run(1);
  EXPECT_TRUE(map.sees(blue, enemy));
}

TEST(Settlement, IsNotWonFromTheHelmUntilScannedAndTheOfficerSaysSo) {
  Roadstead map;
  const Unit& ship = map.place(blue, "cruiser", mid_sea - Vec2{125, 40}, south);
  map.order(ship, {.verb = Verb::helm, .controls = {0.4F, 0}});
  map.run(5);
  EXPECT_FALSE(map.heard(News::unscanned)) << "it may only be passing";
  EXPECT_TRUE(map.run_until(15, [&] { return map.heard(News::unscanned); }));
  EXPECT_FALSE(map.world[first_town].claimant);
}

TEST(Settlement, ShoresUpItsTeamsBaseWhichWearsWithTime) {
  Roadstead map;
  map.world[first_town].owner = red;
  map.step();
  const auto harm_done = [&](Team team) {
    Unit& base = map.world[base_of(team)];
    const float before = base.contact.hull;
    apply_damage(map.world, base, {{opponent(team)}, {}, 115}, base.position());
    return before - base.contact.hull;
  };
  EXPECT_NEAR(harm_done(blue), 115, 0.01);
  EXPECT_NEAR(harm_done(red), 100, 0.01);
  map.world.tick = map.world.rules->match.base_wear_ticks;
  EXPECT_NEAR(harm_done(red), 200, 0.01);
}

TEST(LateMatch, WearsTheBasesFasterAndKeepsSunkShipsAwayForLonger) {
  Scenario map(draw_nav_map(), rules_with("base_wear_s = ", "base_wear_s = 1000000 # "));
  const Rules& rules = *map.world.rules;
  map.world.tick = rules.match.late_ticks;
  EXPECT_NEAR(base_wear(rules, map.world.tick), 1, 0.01);
  EXPECT_EQ(respawn_wait(map.world, blue), ticks(25));
  map.world.tick += ticks(360);
  EXPECT_NEAR(base_wear(rules, map.world.tick), 5, 0.01);
  EXPECT_EQ(respawn_wait(map.world, blue), ticks(25 + 90));
}

TEST(LateMatch, NeverLetsAWholeBaseFallInAMoment) {
  Scenario map(draw_nav_map());
  const Tick began = map.world.tick = ticks(15 * 60);
  Unit& base = map.world[base_of(blue)];
  for (; base.afloat(); ++map.world.tick) apply_damage(map.world, base, {{red}, {}, 10000}, base.position());
  EXPECT_NEAR(seconds(map.world.tick - began), 34, 0.1);
}

TEST(LateMatch, AndBlindArrivalsAreLeftOutOfRulesThatDoNotNameThem) {
  std::string text = stock_rules()->source;
  for (const std::string_view key : {"\nlate_", "\nblind_"}) {
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key))
      text.insert(at + 1, "#");
  }
  const Rules rules = parse_rules(text, "rules.toml");
  EXPECT_NEAR(base_wear(rules, 3 * rules.match.base_wear_ticks), 10, 0.01);
  EXPECT_EQ(late_respawn_ticks(rules, rules.match.time_limit_ticks), 0);
  EXPECT_EQ(rules.warp.blind_hull_share + rules.warp.blind_stores_share, 0);
}

TEST(Settlement, IsStrippedByAHarvesterUntilItIsRazed) {
  Roadstead map;
  map.summon(harvesters, 0, mid_sea + Vec2{0, 600}, 0.5F);
  ASSERT_TRUE(map.run_until(
      60, [&] { return map.view(blue)[first_town].in_distress && map.view(red)[first_town].in_distress; }));
  ASSERT_TRUE(map.run_until(240, [&] { return map.view(blue)[first_town].razed; }));
  EXPECT_TRUE(map.heard(News::distress) && map.heard(News::razed));
  EXPECT_EQ(map.world[first_town].people, 0);
}

TEST(Evacuation, TakesPeopleOffInDistressAndLandingThemShortensTheWait) {
  Roadstead map;
  Unit& ship = map.place(blue, "destroyer", mid_sea - Vec2{130, 0});
  map.order(ship, {.verb = Verb::orbit, .site = first_town});
  map.run(10);
  EXPECT_EQ(ship.status.passengers, 0);
  const int people = map.world[first_town].people;
  raise_distress(map.world, first_town, never);
  map.run(20);
  EXPECT_EQ(ship.status.passengers, ship.design->passengers);
  EXPECT_EQ(map.world[first_town].people, people - ship.design->passengers);

  map.order(ship, {.verb = Verb::move, .point = map.world.map().base(blue)});
  ASSERT_TRUE(map.run_until(150, [&] { return map.heard(News::landed); }));
  EXPECT_EQ(ship.status.passengers, 0);
  EXPECT_EQ(respawn_wait(map.world, blue), ticks(20));
  EXPECT_EQ(respawn_wait(map.world, red), ticks(25));
}

TEST(Harvester, IgnoresAShipJustOutsideItsScannerReactsToOneInsideAndGoesBackToWork) {
  for (const auto& [boldness, reaction] : {std::pair(0.9F, Verb::attack), std::pair(0.1F, Verb::evade)}) {
    Roadstead map;
    const Unit& harvester = map.summon(harvesters, 0, mid_sea + Vec2{0, 130}, boldness);
    Unit& ship = map.place(blue, "cruiser", {500, 2000});
    const auto shadow = [&](float gap_m, float for_s) {
      map.run_until(for_s, [&] {
        ship.contact.motion.position = harvester.position() + evade(harvester.position(), mid_sea) * gap_m;
        return false;
      });
    };
    shadow(harvester.design->sight_m + 5, 20);
    EXPECT_EQ(harvester.contact.working, first_town);
    EXPECT_EQ(map.world.launches, 0U);
    shadow(harvester.design->sight_m - 5, 2);
    EXPECT_EQ(harvester.task.verb, reaction);
    EXPECT_EQ(harvester.contact.working, std::nullopt);
    ship.contact.motion.position = {500, 2000};
    EXPECT_TRUE(map.run_until(20, [&] { return harvester.contact.working == first_town; }));
  }
}

TEST(Harvester, ThatNeitherFightsNorFleesCallsTheOthers) {
  Roadstead map;
  map.summon(harvesters, 0, {1000, 2000}, 0.5F);
  const Unit& other = map.summon(harvesters, 1, {1600, 2000}, 0.9F);
  map.place(blue, "cruiser", {900, 2000});
  map.run(12);
  EXPECT_EQ(other.task.verb, Verb::move);
  EXPECT_LT(other.task.point.x, 1200);
}

TEST(Raiders, AttackHarvestersAfterAChangeToDataAlone) {
  const auto hunting =
      rules_with("name = \"Raiders\"\nhostile_to = [", "name = \"Raiders\"\nhostile_to = [\"harvesters\", ");
  for (const auto& rules : {stock_rules(), hunting}) {
    Roadstead map(rules);
    const Unit& harvester = map.summon(harvesters, 0, mid_sea + Vec2{0, 130}, 0.5F);
    map.summon(raiders, 0, mid_sea + Vec2{0, 500}, 0.9F);
    EXPECT_EQ(map.run_until(40, [&] { return map.damage(harvester) > 0; }), rules == hunting);
  }
}

TEST(Settlement, IsNotWonFromUnderWaterNorWhileTheEnemyOrbitsItToo) {
  for (const bool contested : {false, true}) {
    Roadstead map;
    map.world[first_town].scanned = {true, true};
    Unit& boat = map.place(blue, "submarine", mid_sea - Vec2{130, 0}, north);
    boat.contact.layer = !contested ? Layer::submerged : Layer::surface;
    map.order(boat, {.verb = Verb::orbit, .site = first_town});
    if (contested)
      map.order(map.place(red, "submarine", mid_sea + Vec2{130, 0}, south),
                {.verb = Verb::orbit, .site = first_town});
    map.run(15);
    EXPECT_EQ(map.world[first_town].owner, std::nullopt) << contested;
  }
}

TEST(Settlement, IsNotWonOnTheWayThere) {
  Roadstead map;
  map.world[first_town].scanned = {true, true};
  const Unit& ship = map.place(blue, "cruiser", mid_sea - Vec2{500, 0});
  map.order(ship, {.verb = Verb::orbit, .site = first_town});
  ASSERT_TRUE(map.run_until(60, [&] { return map.world[first_town].claim > 0; }));
  EXPECT_LT(distance(ship.position(), map.world.map().settlement(first_town)), 200);
}

TEST(Settlement, HasNoSonar) {
  Roadstead map;
  map.world[first_town].owner = blue;
  Unit& boat = map.place(red, "submarine", mid_sea + Vec2{200, 0});
  boat.contact.layer = Layer::submerged;
  map.run(1);
  EXPECT_FALSE(map.sees(blue, boat));
}

TEST(Settlement, ThatIsRazedIsOrbitedNoLonger) {
  Roadstead map;
  const Unit& ship = map.place(blue, "patrol", mid_sea - Vec2{130, 0});
  map.order(ship, {.verb = Verb::orbit, .site = first_town});
  map.run(1);
  map.world[first_town].stores = 0;
  map.run(1);
  EXPECT_EQ(ship.task.verb, Verb::stop);
}

}  // namespace
}  // namespace ironwake::server
