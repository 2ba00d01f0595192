// Settlements, and the neutral ships that prey on them.
#include <gtest/gtest.h>

#include "server/sim/damage.hpp"
#include "server/sim/harbour.hpp"
#include "server/sim/settlements.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

using enum Team;

constexpr SiteId town{0};

/// One settlement, in the middle of the sea.
struct Roadstead : Scenario {
  explicit Roadstead(const std::shared_ptr<const Rules>& rules = stock_rules())
      : Scenario(draw_waters({{mid_sea - Vec2{40, 40}, mid_sea + Vec2{40, 40}}}, {mid_sea}), rules) {
    const auto doctrine = std::make_shared<const Doctrine>(load_doctrine(*rules));
    for (const Team faction : neutrals)
      packs.emplace_back(Briefing{"", rules, {world.waters, &world.sea()}, 1}, faction, doctrine, 1);
    before_step = [this] {
      for (const Team faction : neutrals) {
        Pack& pack = packs[index(faction) - teams.size()];
        if (view(faction).ships.empty()) continue;
        pack.plan(view(faction));
        for (Squadron& squadron : pack.squadrons) {
          const SeatId seat = *squadron.briefing().seat;
          for (const Order& given : squadron.think(view(faction), fleet_of(world, seat)))
            orders.push_back({seat, given});
        }
      }
    };
  }

  Ship& summon(Team faction, std::size_t number, Vec2 at, float boldness) {
    Ship& ship = world[neutral_ship(faction, number)];
    launch(world, ship, at);
    packs[index(faction) - teams.size()]
        .squadrons[Pack::place_of(ship.id())]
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

  std::vector<Pack> packs;
};

TEST(Settlement, IsScannedOnlyFromWithinRangeAndOnlyForThatTeam) {
  Roadstead sea;
  const Ship& far = sea.place(blue, "patrol", mid_sea - Vec2{400, 0});
  const Ship& near = sea.place(blue, "patrol", mid_sea - Vec2{300, 0});
  sea.place(red, "patrol", mid_sea + Vec2{300, 0});
  sea.order(far, {.verb = Verb::scan, .site = town});
  sea.step();
  EXPECT_TRUE(sea.heard(News::too_far));
  EXPECT_EQ(sea.view(blue)[town].people, 0);
  sea.order(near, {.verb = Verb::scan, .site = town});
  sea.step();
  EXPECT_EQ(sea.view(blue)[town].people, sea.world[town].people);
  EXPECT_GT(sea.view(blue)[town].stores, 0);
  EXPECT_EQ(sea.view(red)[town], Site{});
}

TEST(Settlement, IsWonByOrbitingItOnceScannedAndThenGivesSightRepairsAndEnergy) {
  Roadstead sea;
  Ship& ship = sea.place(blue, "cruiser", mid_sea - Vec2{200, 0});
  sea.order(ship, {.verb = Verb::orbit, .site = town});
  ASSERT_TRUE(sea.run_until(30, [&] { return ship.contact.working == town; }));
  EXPECT_TRUE(sea.heard(News::scanned));
  EXPECT_FALSE(sea.heard(News::unscanned));
  ASSERT_FALSE(sea.run_until(9, [&] { return sea.view(blue)[town].owner == blue; }));
  ASSERT_TRUE(sea.run_until(3, [&] { return sea.view(blue)[town].owner == blue; }));
  EXPECT_EQ(sea.view(red)[town].owner, std::nullopt) << "red has not seen it";

  ship.contact.hull = 500;
  ship.status.energy = 0;
  sea.run(10);
  EXPECT_NEAR(ship.contact.hull, 500 + 10 * sea.world.rules->match.repair_share_per_s * ship.design->hull, 1);
  EXPECT_GT(ship.status.energy, 25 * sea.world.rules->match.energy_per_s);
  ship.contact.motion.position = {500, 2000};
  const Ship& enemy = sea.place(red, "patrol", mid_sea + Vec2{500, 0});
  sea.run(1);
  EXPECT_TRUE(sea.sees(blue, enemy));
}

TEST(Settlement, IsNotWonFromTheHelmUntilScannedAndTheOfficerSaysSo) {
  Roadstead sea;
  const Ship& ship = sea.place(blue, "cruiser", mid_sea - Vec2{125, 40}, south);
  sea.order(ship, {.verb = Verb::helm, .controls = {0.4F, 0}});
  sea.run(5);
  EXPECT_FALSE(sea.heard(News::unscanned)) << "it may only be passing";
  EXPECT_TRUE(sea.run_until(15, [&] { return sea.heard(News::unscanned); }));
  EXPECT_FALSE(sea.world[town].claimant);
}

TEST(Settlement, ShoresUpItsTeamsBaseWhichWearsWithTime) {
  Roadstead sea;
  sea.world[town].owner = red;
  sea.step();
  const auto harm_done = [&](Team team) {
    Ship& base = sea.world[base_of(team)];
    const float before = base.contact.hull;
    harm(sea.world, base, {base_of(opponent(team)), {}, 115}, base.position());
    return before - base.contact.hull;
  };
  EXPECT_NEAR(harm_done(blue), 115, 0.01);
  EXPECT_NEAR(harm_done(red), 100, 0.01);
  sea.world.tick = sea.world.rules->match.base_wear_ticks;
  EXPECT_NEAR(harm_done(red), 200, 0.01);
}

TEST(LateMatch, WearsTheBasesFasterAndKeepsSunkShipsAwayForLonger) {
  Scenario sea(draw_waters(), rules_with("base_wear_s = ", "base_wear_s = 1000000 # "));
  const Rules& rules = *sea.world.rules;
  sea.world.tick = rules.match.late_ticks;
  EXPECT_NEAR(base_wear(rules, sea.world.tick), 1, 0.01);
  EXPECT_EQ(respawn_wait(sea.world, blue), ticks(25));
  sea.world.tick += ticks(360);
  EXPECT_NEAR(base_wear(rules, sea.world.tick), 5, 0.01);
  EXPECT_EQ(respawn_wait(sea.world, blue), ticks(25 + 90));
}

TEST(LateMatch, NeverLetsAWholeBaseFallInAMoment) {
  Scenario sea(draw_waters());
  const Tick began = sea.world.tick = ticks(15 * 60);
  Ship& base = sea.world[base_of(blue)];
  for (; base.afloat(); ++sea.world.tick) harm(sea.world, base, {base_of(red), {}, 10000}, base.position());
  EXPECT_NEAR(seconds(sea.world.tick - began), 34, 0.1);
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
  Roadstead sea;
  sea.summon(harvesters, 0, mid_sea + Vec2{0, 600}, 0.5F);
  ASSERT_TRUE(
      sea.run_until(60, [&] { return sea.view(blue)[town].in_distress && sea.view(red)[town].in_distress; }));
  ASSERT_TRUE(sea.run_until(240, [&] { return sea.view(blue)[town].razed; }));
  EXPECT_TRUE(sea.heard(News::distress) && sea.heard(News::razed));
  EXPECT_EQ(sea.world[town].people, 0);
}

TEST(Evacuation, TakesPeopleOffInDistressAndLandingThemShortensTheWait) {
  Roadstead sea;
  Ship& ship = sea.place(blue, "destroyer", mid_sea - Vec2{130, 0});
  sea.order(ship, {.verb = Verb::orbit, .site = town});
  sea.run(10);
  EXPECT_EQ(ship.status.passengers, 0);
  const int people = sea.world[town].people;
  raise_distress(sea.world, town, never);
  sea.run(20);
  EXPECT_EQ(ship.status.passengers, ship.design->passengers);
  EXPECT_EQ(sea.world[town].people, people - ship.design->passengers);

  sea.order(ship, {.verb = Verb::move, .point = sea.world.sea().base(blue)});
  ASSERT_TRUE(sea.run_until(150, [&] { return sea.heard(News::landed); }));
  EXPECT_EQ(ship.status.passengers, 0);
  EXPECT_EQ(respawn_wait(sea.world, blue), ticks(20));
  EXPECT_EQ(respawn_wait(sea.world, red), ticks(25));
}

TEST(Harvester, IgnoresAShipJustOutsideItsScannerReactsToOneInsideAndGoesBackToWork) {
  for (const auto& [boldness, reaction] : {std::pair(0.9F, Verb::attack), std::pair(0.1F, Verb::evade)}) {
    Roadstead sea;
    const Ship& harvester = sea.summon(harvesters, 0, mid_sea + Vec2{0, 130}, boldness);
    Ship& ship = sea.place(blue, "cruiser", {500, 2000});
    const auto shadow = [&](float gap_m, float for_s) {
      sea.run_until(for_s, [&] {
        ship.contact.motion.position = harvester.position() + evade(harvester.position(), mid_sea) * gap_m;
        return false;
      });
    };
    shadow(harvester.design->sight_m + 5, 20);
    EXPECT_EQ(harvester.contact.working, town);
    EXPECT_EQ(sea.world.launches, 0U);
    shadow(harvester.design->sight_m - 5, 2);
    EXPECT_EQ(harvester.task.verb, reaction);
    EXPECT_EQ(harvester.contact.working, std::nullopt);
    ship.contact.motion.position = {500, 2000};
    EXPECT_TRUE(sea.run_until(20, [&] { return harvester.contact.working == town; }));
  }
}

TEST(Harvester, ThatNeitherFightsNorFleesCallsTheOthers) {
  Roadstead sea;
  sea.summon(harvesters, 0, {1000, 2000}, 0.5F);
  const Ship& other = sea.summon(harvesters, 1, {1600, 2000}, 0.9F);
  sea.place(blue, "cruiser", {900, 2000});
  sea.run(12);
  EXPECT_EQ(other.task.verb, Verb::move);
  EXPECT_LT(other.task.point.x, 1200);
}

TEST(Raiders, AttackHarvestersAfterAChangeToDataAlone) {
  const auto hunting =
      rules_with("name = \"Raiders\"\nhostile_to = [", "name = \"Raiders\"\nhostile_to = [\"harvesters\", ");
  for (const auto& rules : {stock_rules(), hunting}) {
    Roadstead sea(rules);
    const Ship& harvester = sea.summon(harvesters, 0, mid_sea + Vec2{0, 130}, 0.5F);
    sea.summon(raiders, 0, mid_sea + Vec2{0, 500}, 0.9F);
    EXPECT_EQ(sea.run_until(40, [&] { return sea.damage(harvester) > 0; }), rules == hunting);
  }
}

TEST(Settlement, IsNotWonFromUnderWaterNorWhileTheEnemyOrbitsItToo) {
  for (const bool contested : {false, true}) {
    Roadstead sea;
    sea.world[town].scanned = {true, true};
    Ship& boat = sea.place(blue, "submarine", mid_sea - Vec2{130, 0}, north);
    boat.contact.dived = !contested;
    sea.order(boat, {.verb = Verb::orbit, .site = town});
    if (contested)
      sea.order(sea.place(red, "submarine", mid_sea + Vec2{130, 0}, south),
                {.verb = Verb::orbit, .site = town});
    sea.run(15);
    EXPECT_EQ(sea.world[town].owner, std::nullopt) << contested;
  }
}

TEST(Settlement, IsNotWonOnTheWayThere) {
  Roadstead sea;
  sea.world[town].scanned = {true, true};
  const Ship& ship = sea.place(blue, "cruiser", mid_sea - Vec2{500, 0});
  sea.order(ship, {.verb = Verb::orbit, .site = town});
  ASSERT_TRUE(sea.run_until(60, [&] { return sea.world[town].claim > 0; }));
  EXPECT_LT(distance(ship.position(), sea.world.sea().settlement(town)), 200);
}

TEST(Settlement, HasNoSonar) {
  Roadstead sea;
  sea.world[town].owner = blue;
  Ship& boat = sea.place(red, "submarine", mid_sea + Vec2{200, 0});
  boat.contact.dived = true;
  sea.run(1);
  EXPECT_FALSE(sea.sees(blue, boat));
}

TEST(Settlement, ThatIsRazedIsOrbitedNoLonger) {
  Roadstead sea;
  const Ship& ship = sea.place(blue, "patrol", mid_sea - Vec2{130, 0});
  sea.order(ship, {.verb = Verb::orbit, .site = town});
  sea.run(1);
  sea.world[town].stores = 0;
  sea.run(1);
  EXPECT_EQ(ship.task.verb, Verb::stop);
}

}  // namespace
}  // namespace ironwake
