#include "shared/rules/warp.hpp"

#include <set>
#include <utility>

#include <gtest/gtest.h>

#include "server/sim/damage.hpp"
#include "server/sim/settlements.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

/// In H1 and A8: seven quadrants apart, and in neither side's home third.
constexpr Vec2 north_east{3800, 250};
constexpr Vec2 south_west{250, 3800};

Unit& ready_to_warp(Scenario& map, std::string_view class_id, Vec2 at) {
  Unit& ship = map.place(blue, class_id, at);
  ship.status.warp.ready = 0;
  return ship;
}

void warp(Scenario& map, const Unit& ship, Vec2 point, int speed) {
  map.order(ship, {.verb = Verb::warp, .point = point, .warp_speed = static_cast<std::uint8_t>(speed)});
  map.step();
}

std::shared_ptr<const Rules> without_mishaps() {
  return rules_with("mishap_per_quadrant = ", "mishap_per_quadrant = 0 # ");
}

TEST(Warp, SevenQuadrantsAtWarpNineCost63EnergyAndTakeEightDaysOrSixteenSeconds) {
  EXPECT_EQ(warp_distance({7, 0}, {0, 7}), 7);
  EXPECT_EQ(warp_days(7, 9), 8);
  Scenario map(draw_nav_map(), without_mishaps());
  const Unit& ship = ready_to_warp(map, "cruiser", north_east);
  warp(map, ship, south_west, 9);
  ASSERT_TRUE(map.run_until(5, [&] { return !ship.afloat(); }));
  const Tick left = map.world.tick;
  EXPECT_EQ(ship.status.energy, 100 - 63);
  EXPECT_FALSE(map.sees(blue, ship));
  ASSERT_TRUE(map.run_until(20, [&] { return ship.afloat(); }));
  EXPECT_EQ(map.world.tick - left, ticks(16));
  EXPECT_EQ(quadrant_at(map.world.map(), ship.position()), (Quadrant{0, 7}));
}

TEST(Warp, WithAnEmptyStoreOnlyWarpOneIsAllowed) {
  EXPECT_EQ(fastest_warp(7, 62), 8);
  for (const int speed : {1, 2}) {
    Scenario map;
    Unit& ship = ready_to_warp(map, "patrol", north_east);
    ship.status.energy = 0;
    warp(map, ship, south_west, speed);
    EXPECT_EQ(ship.contact.spooling, speed == 1);
    ASSERT_NO_THROW(map.run(160));
  }
}

TEST(Warp, IsRefusedIntoTheEnemysHomeThirdAndWhileTheDriveIsColdOrCooling) {
  Scenario map(draw_nav_map(), without_mishaps());
  const Unit& cold = map.place(blue, "patrol", mid_sea);
  const Unit& ship = ready_to_warp(map, "cruiser", north_east);
  warp(map, cold, south_west, 1);
  warp(map, ship, {3300, 3300}, 1);
  EXPECT_FALSE(cold.contact.spooling || ship.contact.spooling);

  warp(map, ship, north_east - Vec2{600, 0}, 9);
  map.run(8);
  ASSERT_TRUE(ship.afloat());
  EXPECT_GT(ship.status.batteries[0].ready, map.world.tick) << "weapons are offline";
  warp(map, ship, south_west, 1);
  EXPECT_FALSE(ship.contact.spooling);
  map.run(60);
  warp(map, ship, south_west, 1);
  EXPECT_TRUE(ship.contact.spooling);
}

TEST(Warp, IsCancelledByAHitWhileSpoolingAndCostsNothing) {
  Scenario map;
  Unit& ship = ready_to_warp(map, "cruiser", north_east);
  warp(map, ship, south_west, 9);
  map.run(2);
  apply_damage(map.world, ship, {{red}, {}, 1}, mid_sea);
  map.run(3);
  EXPECT_TRUE(ship.afloat());
  EXPECT_EQ(ship.status.energy, 100);
  EXPECT_EQ(std::get<Report>(map.notices.at(0)).news, News::warp_cancelled);
}

TEST(Warp, CanBeBrokenOffInTheQuadrantReached) {
  Scenario map(draw_nav_map(), without_mishaps());
  const Unit& ship = ready_to_warp(map, "cruiser", north_east);
  warp(map, ship, south_west, 1);
  map.run(3 + 40);
  map.order(ship, {.verb = Verb::stop});
  ASSERT_TRUE(map.run_until(4, [&] { return ship.afloat(); }));
  EXPECT_EQ(quadrant_at(map.world.map(), ship.position()), (Quadrant{5, 2}));
}

TEST(Warp, WarnsOnlyTheEnemiesInSightOfTheArrival) {
  for (const float lookout_m : {300.0F, 900.0F}) {
    Scenario map(draw_nav_map(), without_mishaps());
    const Unit& ship = ready_to_warp(map, "cruiser", north_east);
    map.place(red, "patrol", south_west + Vec2{lookout_m, 0});
    warp(map, ship, south_west, 9);
    Tick warned = 0;
    map.run(4);
    map.run_until(20, [&] {
      warned += map.view(red)[ship.id()].presence == Presence::arriving ? 1 : 0;
      return ship.afloat();
    });
    EXPECT_NEAR(seconds(warned), lookout_m == 300 ? 3 : 0, 0.2);
  }
}

TEST(Warp, WithNoBeaconCostsHalfTheHullAndAllEnergyAndAmmunition) {
  constexpr Vec2 town{2300, 1250};
  constexpr Vec2 near_town = town + Vec2{0, 200};
  const auto nav_map = draw_nav_map({{town - Vec2{30, 30}, town + Vec2{30, 30}}}, {town});
  const auto arrives_whole = [&](Vec2 to, const std::function<void(Scenario&)>& meanwhile) {
    Scenario map(nav_map, without_mishaps());
    const Unit& ship = ready_to_warp(map, "destroyer", north_east);
    meanwhile(map);
    warp(map, ship, to, 5);
    EXPECT_TRUE(map.run_until(60, [&] { return ship.status.warp.phase == WarpPhase::none; }));
    const bool whole = map.damage(ship) == 0;
    EXPECT_EQ(map.damage(ship), whole ? 0 : ship.design->hull / 2);
    EXPECT_EQ(ship.status.batteries[1].ammo > 0, whole);
    EXPECT_EQ(ship.status.energy > 1, whole);
    return whole;
  };
  const auto nothing = [](Scenario&) {};
  EXPECT_TRUE(arrives_whole({750, 1250}, nothing)) << "the home third";
  EXPECT_FALSE(arrives_whole(near_town, nothing));
  EXPECT_TRUE(arrives_whole(near_town, [](Scenario& map) { raise_distress(map.world, SiteId{}, ticks(2)); }))
      << "a call that was answered, even if it has since ended";
  EXPECT_TRUE(arrives_whole(near_town, [](Scenario& map) { map.world.mode.attrition = false; }));
}

TEST(Warp, LosesItsBeaconWhenBrokenOff) {
  Scenario map(draw_nav_map(), without_mishaps());
  const Unit& ship = ready_to_warp(map, "cruiser", north_east);
  warp(map, ship, map.world.map().base(blue), 1);
  map.run(3 + 20);
  map.order(ship, {.verb = Verb::stop});
  ASSERT_TRUE(map.run_until(4, [&] { return ship.afloat(); }));
  EXPECT_EQ(map.damage(ship), ship.design->hull / 2);
}

TEST(Warp, MishapsOfEveryKindGrowWithTheDistance) {
  const auto nav_map = draw_nav_map();
  const auto rules = rules_with("blind_hull_share = ", "blind_hull_share = 0 # ");
  std::set<News> kinds;
  const auto mishaps = [&](Vec2 to) {
    int count = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      Scenario map(nav_map, rules, 1, seed);
      const Unit& ship = ready_to_warp(map, "cruiser", north_east);
      warp(map, ship, to, 9);
      map.run_until(60, [&] { return ship.status.warp.phase == WarpPhase::none; });
      const News last = std::get<Report>(map.notices.back()).news;
      EXPECT_EQ(map.damage(ship) > 0, last == News::mishap_hull);
      EXPECT_EQ(quadrant_at(map.world.map(), ship.position()) != quadrant_at(map.world.map(), to),
                last == News::mishap_astray);
      if (last == News::warped) continue;
      ++count;
      kinds.insert(last);
    }
    return count;
  };
  const int near = mishaps(north_east + Vec2{-500, 0});
  const int middling = mishaps(north_east + Vec2{-1500, 1500});
  EXPECT_GT(near, 0);
  EXPECT_GT(middling, near * 3 / 2);
  EXPECT_GT(mishaps(south_west), middling * 3 / 2);
  EXPECT_EQ(kinds.size(), 4U);
}

TEST(Warp, AlwaysEndsInFreeWaterOutsideTheJamming) {
  Random random(1);
  int arrivals = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Scenario map(bot_match(seed).nav_map, stock_rules(), 4, seed);
    for (int round = 0; round < 8; ++round) {
      const Vec2 point{random.between(-100, 4200), random.between(-100, 4200)};
      for (Unit& ship : map.world.units) {
        if (ship.team != blue || ship.design->fixed) continue;
        ship.status.warp.ready = 0;
        ship.status.energy = ship.design->energy;
        map.order(ship, {.verb = Verb::warp, .point = point, .warp_speed = 9});
      }
      std::vector<Presence> before(map.world.units.size());
      map.run_until(45, [&] {
        for (const Unit& ship : map.world.units) {
          if (std::exchange(before[index(ship.id())], ship.contact.presence) != Presence::arriving ||
              !ship.afloat())
            continue;
          ++arrivals;
          EXPECT_TRUE(map.world.nav_map->in_fairway(ship.position()));
          EXPECT_FALSE(is_jammed(map.world.map(), blue, ship.position()));
          for (const Unit& other : map.world.units) {
            if (&other == &ship || !other.afloat()) continue;
            const Segment link = shortest_link(keel(ship.contact.motion, *ship.design),
                                               keel(other.contact.motion, *other.design));
            EXPECT_GT(distance(link.from, link.to), (ship.design->beam_m + other.design->beam_m) / 2);
          }
        }
        return false;
      });
    }
  }
  EXPECT_GT(arrivals, 300);
}

}  // namespace
}  // namespace ironwake::server
