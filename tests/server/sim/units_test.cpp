// Units that come and go in the middle of a match.
#include <set>

#include <gtest/gtest.h>

#include "server/sim/damage.hpp"
#include "server/sim/respawn.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

constexpr std::size_t spare_rows = 8;

World with_spare_rows(std::uint64_t seed) {
  static const std::shared_ptr<const NavMap> open_water = draw_nav_map();
  const std::vector fleets(2, stock_rules()->match.fleet);
  return make_world(stock_rules(), open_water, fleets, seed, {.side_rows = spare_rows});
}

Unit* add_boat(World& world, Owner owner, Vec2 at = mid_sea) {
  return add_unit(world, {owner, find_class(*world.rules, "patrol").value(), {at}, world.tick});
}

TEST(NewUnit, IsSeenWithItsOwnerAndFightsAndLeavesItsRowToAnother) {
  World world = with_spare_rows(1);
  for (int tick = 0; tick < 10; ++tick) step(world, {});
  const Unit& fort = *add_unit(world, {{Team::red}, base_class, {mid_sea}, world.tick});
  const Unit& boat = *add_boat(world, owner_at(SeatId{0}), mid_sea - Vec2{200, 0});
  for (std::size_t more = 1; more < spare_rows; ++more)
    ASSERT_NE(add_boat(world, {Team::blue}, {600, 3000}), nullptr);
  EXPECT_EQ(add_boat(world, {Team::blue}), nullptr);

  ViewBuilder red(Team::red);
  for (int tick = 0; tick < 5; ++tick) step(world, {});
  red.update(world);
  EXPECT_EQ(red.view()[boat.id()].owner, owner_at(SeatId{0}));

  while (boat.contact.presence != Presence::absent && world.tick < ticks(120)) step(world, {});
  EXPECT_EQ(boat.contact.presence, Presence::absent);
  EXPECT_EQ(fort.position(), mid_sea);
  EXPECT_GT(world.scores[0].base_damage, 0);
  EXPECT_EQ(world.scores[0].lost, 0) << "it was not one of the commander's three ships";
  EXPECT_EQ(add_boat(world, {Team::blue}), &boat);
}

TEST(NewUnit, HasAnIdThatTellsNothingOfOthers) {
  std::array<std::set<UnitId>, 2> ids_by_hidden_units;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    World quiet = with_spare_rows(seed);
    World busy = with_spare_rows(seed);
    for (int hidden = 0; hidden < 5; ++hidden) add_boat(busy, {Team::red});
    EXPECT_EQ(add_boat(quiet, {Team::blue})->id(), add_boat(busy, {Team::blue})->id());
    ids_by_hidden_units[0].insert(add_boat(quiet, {Team::red})->id());
    ids_by_hidden_units[1].insert(add_boat(busy, {Team::red})->id());
  }
  EXPECT_EQ(ids_by_hidden_units[0].size(), spare_rows);
  EXPECT_EQ(ids_by_hidden_units[0], ids_by_hidden_units[1]);
}

}  // namespace
}  // namespace ironwake::server
