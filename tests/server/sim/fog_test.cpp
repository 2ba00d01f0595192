// What each team sees, and that nothing else reaches it.
#include <gtest/gtest.h>

#include "server/rooms/server_session.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/upkeep.hpp"
#include "shared/view/match_status.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {
namespace {

using enum Team;

TEST(ViewBuilder, HidesAShipBeyondSightOrBehindLand) {
  Scenario map(draw_nav_map({{mid_sea + Vec2{-100, 100}, mid_sea + Vec2{100, 130}}}));
  map.place(blue, "destroyer", mid_sea);
  const Unit& near = map.place(red, "patrol", mid_sea + Vec2{450, 0});
  const Unit& far = map.place(red, "patrol", mid_sea - Vec2{470, 0});
  const Unit& behind = map.place(red, "patrol", mid_sea + Vec2{0, 200});
  map.run(1);
  EXPECT_TRUE(map.sees(blue, near));
  EXPECT_EQ(map.view(blue)[far.id()], Contact{far.id()});
  EXPECT_EQ(map.view(blue)[behind.id()], Contact{behind.id()});
}

TEST(ViewBuilder, DescribesAShotOnlyFromWhereItEntersSight) {
  Scenario map;
  const Unit& lookout = map.place(blue, "cruiser", mid_sea);
  const Unit& hidden = map.place(red, "cruiser", mid_sea + Vec2{600, 0}, west);
  map.fire(hidden, weapon_kind("gun"), mid_sea + Vec2{250, 0});
  ASSERT_TRUE(map.run_until(3, [&] { return map.shots_seen(blue, weapon_kind("gun")) > 0; }));
  const Shot& shot = map.view(blue).shots.at(0);
  EXPECT_NEAR(distance(shot.motion.position, lookout.position()), lookout.design->sight_m, 8);
  EXPECT_EQ(shot.shooter, std::nullopt);
  EXPECT_EQ(map.view(red).shots.at(0).shooter, hidden.id());
}

TEST(ViewBuilder, ShowsTheTorpedoOfADivedSubmarineButNotWhoFiredIt) {
  Scenario map;
  const Unit& submarine = map.place(red, "submarine", mid_sea);
  map.use(submarine, weapon_kind("dive"));
  const Unit& cruiser = map.place(blue, "cruiser", mid_sea + Vec2{250, 0});
  map.run(1);
  map.fire(submarine, weapon_kind("torpedo"), cruiser.position());
  ASSERT_TRUE(map.run_until(3, [&] { return map.shots_seen(blue, weapon_kind("torpedo")) > 0; }));
  EXPECT_EQ(map.view(blue).shots.at(0).shooter, std::nullopt);
}

TEST(ViewBuilder, KeepsBackWhereAnUnseenBaseIsAiming) {
  Scenario map;
  const Unit& base = map.world[base_of(red)];
  map.place(blue, "submarine", base.position() - Vec2{470, 0});
  ASSERT_TRUE(map.run_until(2, [&] { return base.contact.aim.has_value(); }));
  EXPECT_FALSE(map.view(blue)[base.id()].aim);
}

TEST(ViewBuilder, KeepsBackAHiddenShipThatABeamIsBurning) {
  Scenario map;
  map.place(blue, "destroyer", mid_sea);
  const Unit& cruiser = map.place(red, "cruiser", mid_sea + Vec2{430, 0});
  Unit& raider = map.summon(raiders, 0, mid_sea + Vec2{570, 0});
  map.run(1);
  map.fire(cruiser, weapon_kind("beam"), raider.position());
  ASSERT_TRUE(map.run_until(2, [&] { return cruiser.contact.beam_target.has_value(); }));
  ASSERT_TRUE(map.sees(blue, cruiser));
  EXPECT_FALSE(map.view(blue)[cruiser.id()].beam_target);
}

TEST(ViewBuilder, LetsNoNoticeTellOfWhatItHides) {
  Scenario map(draw_nav_map(), stock_rules(), 2);
  const Unit& hunter = map.place(blue, "cruiser", mid_sea);
  Unit& raider = map.summon(raiders, 0, mid_sea + Vec2{200, 0});
  const auto hearers = [](const Notice& notice) {
    return std::array{is_for(notice, SeatId{0}), is_for(notice, SeatId{1}), is_for(notice, SeatId{2})};
  };
  constexpr std::array only_blue{true, false, true};

  apply_damage(map.world, raider, {hunter.owner(), {}, raider.contact.hull}, mid_sea);
  EXPECT_EQ(hearers(map.world.notices.back()), only_blue);
  EXPECT_EQ(map.world.scores[0].sunk, 0) << "the score is public";
  EXPECT_EQ(hearers(Report{News::warped, blue, {}, hunter.id()}), only_blue);
  EXPECT_EQ(hearers(Recap{hunter.id()}), (std::array{true, false, false}));
}

TEST(InvariantChecker, NoticesEachKindOfFault) {
  const auto findings = [](const std::function<void(Scenario&, Unit&, View&)>& spoil) {
    Scenario map(draw_nav_map({{mid_sea, mid_sea + Vec2{100, 100}}}));
    Unit& ship = map.place(red, "cruiser", mid_sea - Vec2{300, 0});
    map.order(ship, {.verb = Verb::move, .point = mid_sea - Vec2{900, 0}});
    map.step();
    View view = map.view(blue);
    spoil(map, ship, view);
    map.checker.inspect(map.world);
    map.checker.inspect(map.world, blue, view);
    return map.checker.violations + map.checker.stuck;
  };
  EXPECT_EQ(findings([](Scenario&, Unit&, View&) {}), 0);
  EXPECT_EQ(
      findings([](Scenario&, Unit& ship, View&) { ship.contact.motion.position = mid_sea + Vec2{-20, 50}; }),
      1);
  EXPECT_EQ(findings([](Scenario&, Unit& ship, View&) { ship.contact.hull = std::nanf(""); }), 1);
  EXPECT_EQ(findings([](Scenario&, Unit& ship, View& view) { view.units[index(ship.id())] = ship.contact; }),
            1);
  EXPECT_EQ(findings([](Scenario&, Unit& ship, View& view) { view.units[index(ship.id())].hull = 5; }), 1);
  EXPECT_EQ(findings([](Scenario& map, Unit&, View&) { map.world.tick += stuck_ticks + 1; }), 1);
}

TEST(InvariantChecker, AllowsForASonarThatReachesBeyondSight) {
  Scenario map(draw_nav_map(), rules_with("sight_m = 460", "sight_m = 100"));
  map.place(blue, "destroyer", mid_sea);
  const Unit& submarine = map.place(red, "submarine", mid_sea + Vec2{0, 200});
  map.use(submarine, weapon_kind("dive"));
  ASSERT_TRUE(map.run_until(2, [&] { return map.sees(blue, submarine); }));
  ASSERT_TRUE(map.run_until(60, [&] { return !submarine.contact.dived(); }));
  map.step();
  EXPECT_FALSE(map.sees(blue, submarine));
}

/// What blue is sent and what its bot orders, in a battle whose hidden part is decided by `hidden_seed`.
struct Record {
  std::vector<std::string> bytes;
  std::vector<Order> orders;
  int shots_seen = 0;
  int hidden_shots = 0;
};

/// Red ships, of any class and health, sail, dive and fire at random in the north-east, far from blue's
/// sight.
void stir(Scenario& map, std::span<Unit* const> hidden, Random& random) {
  Unit& ship = *hidden[random.below(hidden.size())];
  const auto battery = static_cast<std::uint8_t>(random.below(4));
  const Vec2 near = ship.position() + Vec2{random.between(-90, 90), random.between(-90, 90)};
  map.order(ship, {.verb = random.chance(0.7F) ? Verb::fire : Verb::use, .point = near, .battery = battery});
  if (random.chance(0.03F))
    map.order(ship, {.verb = Verb::move, .point = {random.between(3300, 3900), random.between(200, 900)}});
  if (random.chance(0.03F)) ship.contact.hull = random.between(1, ship.design->hull);
}

Record play(const std::shared_ptr<const NavMap>& nav_map, std::uint64_t seed, std::uint64_t hidden_seed) {
  Scenario map(nav_map, stock_rules(), 3, seed);
  Random shown(seed);
  Random secret(hidden_seed, 1);
  const auto any_class = [](Random& random) { return sailable_ids(*stock_rules())[random.below(4)]; };
  // Hidden ships have ids on both sides of those that are seen.
  std::vector<Unit*> hidden;
  for (int number = 0; number < 9; ++number) {
    const float across_m = 100 * static_cast<float>(number);
    if (number < 6) map.place(blue, any_class(shown), Vec2{800, 2500 + across_m}).status.holding_fire = false;
    if (number % 2 == 1) {
      map.place(red, any_class(shown), Vec2{1100, 2400 + across_m}, west).status.holding_fire = false;
    } else {
      hidden.push_back(&map.place(red, any_class(secret), Vec2{secret.between(3300, 3900), 150 + across_m}));
    }
  }

  Record record;
  const MatchInfo match_info{"", stock_rules(), {nav_map, &nav_map->map()}, 3, SeatId{0}};
  Bot bot(match_info, std::make_shared<const TreeSet>(load_tree_set(*stock_rules())), Level::hard, seed);
  SnapshotTables tables(match_info);
  FleetTable fleet(match_info);
  for (Tick tick = 1; tick <= ticks(40); ++tick) {
    stir(map, hidden, secret);
    map.step();
    tables.record(map.view(blue));
    SnapshotEncoder encoder(tables, tick);
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
      fleet.record(slot, map.world[ship_of(SeatId{0}, slot)].status, tick);
    for (const Tick baseline : {tick - 1, std::max(no_baseline, tick - 9), no_baseline}) {
      for (const std::string& part : encoder.parts(baseline)) record.bytes.push_back(part);
      std::vector<std::uint64_t> cells;
      std::size_t room_bytes = 1000;
      fleet.table.write(0, baseline, tick, room_bytes, cells);
      record.bytes.emplace_back(reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof cells[0]);
    }
    for (const Order& order : bot.think(map.view(blue), fleet_of(map.world, SeatId{0}))) {
      map.orders.push_back({SeatId{0}, record.orders.emplace_back(order)});
    }
    record.shots_seen += static_cast<int>(map.shots_seen(blue, weapon_kind("gun")));
    record.hidden_shots += static_cast<int>(std::ranges::count_if(
        map.world.projectiles, [](const Projectile& flying) { return flying.origin.x > 3000; }));
  }
  return record;
}

TEST(ViewBuilder, ChangingWhatIsHiddenChangesNoByteOfASnapshotAndNoOrderOfABot) {
  const auto nav_map = draw_nav_map({{{900, 2650}, {980, 2720}}});
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Record first = play(nav_map, seed, 100 + seed);
    const Record second = play(nav_map, seed, 200 + seed);
    ASSERT_GT(first.shots_seen, 100);
    ASSERT_GT(first.hidden_shots, 100);
    ASSERT_NE(first.hidden_shots, second.hidden_shots);
    EXPECT_TRUE(first.bytes == second.bytes) << "seed " << seed;
    EXPECT_TRUE(first.orders == second.orders) << "seed " << seed;
  }
}

}  // namespace
}  // namespace ironwake::server
