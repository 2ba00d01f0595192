#include "shared/rules/warp.hpp"

#include <set>
#include <utility>

#include <gtest/gtest.h>

#include "server/sim/damage.hpp"
#include "server/sim/settlements.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

using enum Team;

/// In H1 and A8: seven quadrants apart, and in neither side's home third.
constexpr Vec2 north_east{3800, 250};
constexpr Vec2 south_west{250, 3800};

Ship& ready_to_warp(Scenario& sea, std::string_view class_id, Vec2 at) {
  Ship& ship = sea.place(blue, class_id, at);
  ship.status.warp.ready = 0;
  return ship;
}

void warp(Scenario& sea, const Ship& ship, Vec2 point, int speed) {
  sea.order(ship, {.verb = Verb::warp, .point = point, .warp_speed = static_cast<std::uint8_t>(speed)});
  sea.step();
}

std::shared_ptr<const Rules> without_mishaps() {
  return rules_with("mishap_per_quadrant = ", "mishap_per_quadrant = 0 # ");
}

TEST(Warp, SevenQuadrantsAtWarpNineCost63EnergyAndTakeEightDaysOrSixteenSeconds) {
  EXPECT_EQ(warp_distance({7, 0}, {0, 7}), 7);
  EXPECT_EQ(warp_days(7, 9), 8);
  Scenario sea(draw_waters(), without_mishaps());
  const Ship& ship = ready_to_warp(sea, "cruiser", north_east);
  warp(sea, ship, south_west, 9);
  ASSERT_TRUE(sea.run_until(5, [&] { return !ship.afloat(); }));
  const Tick left = sea.world.tick;
  EXPECT_EQ(ship.status.energy, 100 - 63);
  EXPECT_FALSE(sea.sees(blue, ship));
  ASSERT_TRUE(sea.run_until(20, [&] { return ship.afloat(); }));
  EXPECT_EQ(sea.world.tick - left, ticks(16));
  EXPECT_EQ(quadrant_at(sea.world.sea(), ship.position()), (Quadrant{0, 7}));
}

TEST(Warp, WithAnEmptyStoreOnlyWarpOneIsAllowed) {
  EXPECT_EQ(fastest_warp(7, 62), 8);
  for (const int speed : {1, 2}) {
    Scenario sea;
    Ship& ship = ready_to_warp(sea, "patrol", north_east);
    ship.status.energy = 0;
    warp(sea, ship, south_west, speed);
    EXPECT_EQ(ship.contact.spooling, speed == 1);
    ASSERT_NO_THROW(sea.run(160));
  }
}

TEST(Warp, IsRefusedIntoTheEnemysHomeThirdAndWhileTheDriveIsColdOrCooling) {
  Scenario sea(draw_waters(), without_mishaps());
  const Ship& cold = sea.place(blue, "patrol", mid_sea);
  const Ship& ship = ready_to_warp(sea, "cruiser", north_east);
  warp(sea, cold, south_west, 1);
  warp(sea, ship, {3300, 3300}, 1);
  EXPECT_FALSE(cold.contact.spooling || ship.contact.spooling);

  warp(sea, ship, north_east - Vec2{600, 0}, 9);
  sea.run(8);
  ASSERT_TRUE(ship.afloat());
  EXPECT_GT(ship.status.batteries[0].ready, sea.world.tick) << "weapons are offline";
  warp(sea, ship, south_west, 1);
  EXPECT_FALSE(ship.contact.spooling);
  sea.run(60);
  warp(sea, ship, south_west, 1);
  EXPECT_TRUE(ship.contact.spooling);
}

TEST(Warp, IsCancelledByAHitWhileSpoolingAndCostsNothing) {
  Scenario sea;
  Ship& ship = ready_to_warp(sea, "cruiser", north_east);
  warp(sea, ship, south_west, 9);
  sea.run(2);
  harm(sea.world, ship, {base_of(red), {}, 1}, mid_sea);
  sea.run(3);
  EXPECT_TRUE(ship.afloat());
  EXPECT_EQ(ship.status.energy, 100);
  EXPECT_EQ(std::get<Report>(sea.notices.at(0)).news, News::warp_cancelled);
}

TEST(Warp, CanBeBrokenOffInTheQuadrantReached) {
  Scenario sea(draw_waters(), without_mishaps());
  const Ship& ship = ready_to_warp(sea, "cruiser", north_east);
  warp(sea, ship, south_west, 1);
  sea.run(3 + 40);
  sea.order(ship, {.verb = Verb::stop});
  ASSERT_TRUE(sea.run_until(4, [&] { return ship.afloat(); }));
  EXPECT_EQ(quadrant_at(sea.world.sea(), ship.position()), (Quadrant{5, 2}));
}

TEST(Warp, WarnsOnlyTheEnemiesInSightOfTheArrival) {
  for (const float lookout_m : {300.0F, 900.0F}) {
    Scenario sea(draw_waters(), without_mishaps());
    const Ship& ship = ready_to_warp(sea, "cruiser", north_east);
    sea.place(red, "patrol", south_west + Vec2{lookout_m, 0});
    warp(sea, ship, south_west, 9);
    Tick warned = 0;
    sea.run(4);
    sea.run_until(20, [&] {
      warned += sea.view(red)[ship.id()].presence == Presence::arriving ? 1 : 0;
      return ship.afloat();
    });
    EXPECT_NEAR(seconds(warned), lookout_m == 300 ? 3 : 0, 0.2);
  }
}

TEST(Warp, WithNoBeaconCostsHalfTheHullAndAllEnergyAndAmmunition) {
  constexpr Vec2 town{2300, 1250};
  constexpr Vec2 near_town = town + Vec2{0, 200};
  const auto waters = draw_waters({{town - Vec2{30, 30}, town + Vec2{30, 30}}}, {town});
  const auto arrives_whole = [&](Vec2 to, const std::function<void(Scenario&)>& meanwhile) {
    Scenario sea(waters, without_mishaps());
    const Ship& ship = ready_to_warp(sea, "destroyer", north_east);
    meanwhile(sea);
    warp(sea, ship, to, 5);
    EXPECT_TRUE(sea.run_until(60, [&] { return ship.status.warp.phase == WarpPhase::none; }));
    const bool whole = sea.damage(ship) == 0;
    EXPECT_EQ(sea.damage(ship), whole ? 0 : ship.design->hull / 2);
    EXPECT_EQ(ship.status.batteries[1].ammo > 0, whole);
    EXPECT_EQ(ship.status.energy > 1, whole);
    return whole;
  };
  const auto nothing = [](Scenario&) {};
  EXPECT_TRUE(arrives_whole({750, 1250}, nothing)) << "the home third";
  EXPECT_FALSE(arrives_whole(near_town, nothing));
  EXPECT_TRUE(arrives_whole(near_town, [](Scenario& sea) { raise_distress(sea.world, SiteId{}, ticks(2)); }))
      << "a call that was answered, even if it has since ended";
  EXPECT_TRUE(arrives_whole(near_town, [](Scenario& sea) { sea.world.is_mission = true; }));
}

TEST(Warp, LosesItsBeaconWhenBrokenOff) {
  Scenario sea(draw_waters(), without_mishaps());
  const Ship& ship = ready_to_warp(sea, "cruiser", north_east);
  warp(sea, ship, sea.world.sea().base(blue), 1);
  sea.run(3 + 20);
  sea.order(ship, {.verb = Verb::stop});
  ASSERT_TRUE(sea.run_until(4, [&] { return ship.afloat(); }));
  EXPECT_EQ(sea.damage(ship), ship.design->hull / 2);
}

TEST(Warp, MishapsOfEveryKindGrowWithTheDistance) {
  const auto waters = draw_waters();
  const auto rules = rules_with("blind_hull_share = ", "blind_hull_share = 0 # ");
  std::set<News> kinds;
  const auto mishaps = [&](Vec2 to) {
    int count = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
      Scenario sea(waters, rules, 1, seed);
      const Ship& ship = ready_to_warp(sea, "cruiser", north_east);
      warp(sea, ship, to, 9);
      sea.run_until(60, [&] { return ship.status.warp.phase == WarpPhase::none; });
      const News last = std::get<Report>(sea.notices.back()).news;
      EXPECT_EQ(sea.damage(ship) > 0, last == News::mishap_hull);
      EXPECT_EQ(quadrant_at(sea.world.sea(), ship.position()) != quadrant_at(sea.world.sea(), to),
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
    Scenario sea(bot_match(seed).waters, stock_rules(), 4, seed);
    for (int round = 0; round < 8; ++round) {
      const Vec2 point{random.between(-100, 4200), random.between(-100, 4200)};
      for (Ship& ship : sea.world.ships) {
        if (ship.team != blue || is_base(ship.id())) continue;
        ship.status.warp.ready = 0;
        ship.status.energy = ship.design->energy;
        sea.order(ship, {.verb = Verb::warp, .point = point, .warp_speed = 9});
      }
      std::vector<Presence> before(sea.world.ships.size());
      sea.run_until(45, [&] {
        for (const Ship& ship : sea.world.ships) {
          if (std::exchange(before[index(ship.id())], ship.contact.presence) != Presence::arriving ||
              !ship.afloat())
            continue;
          ++arrivals;
          EXPECT_TRUE(sea.world.waters->in_fairway(ship.position()));
          EXPECT_FALSE(is_jammed(sea.world.sea(), blue, ship.position()));
          for (const Ship& other : sea.world.ships) {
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
}  // namespace ironwake
