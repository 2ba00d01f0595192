// What each team sees, and that nothing else reaches it.
#include <gtest/gtest.h>

#include "server/host/line.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/harbour.hpp"
#include "shared/view/situation.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake {
namespace {

using enum Team;

TEST(Fog, HidesAShipBeyondSightOrBehindLand) {
  Scenario sea(draw_waters({{mid_sea + Vec2{-100, 100}, mid_sea + Vec2{100, 130}}}));
  sea.place(blue, "destroyer", mid_sea);
  const Ship& near = sea.place(red, "patrol", mid_sea + Vec2{450, 0});
  const Ship& far = sea.place(red, "patrol", mid_sea - Vec2{470, 0});
  const Ship& behind = sea.place(red, "patrol", mid_sea + Vec2{0, 200});
  sea.run(1);
  EXPECT_TRUE(sea.sees(blue, near));
  EXPECT_EQ(sea.view(blue)[far.id()], Contact{far.id()});
  EXPECT_EQ(sea.view(blue)[behind.id()], Contact{behind.id()});
}

TEST(Fog, DescribesAShotOnlyFromWhereItEntersSight) {
  Scenario sea;
  const Ship& lookout = sea.place(blue, "cruiser", mid_sea);
  const Ship& hidden = sea.place(red, "cruiser", mid_sea + Vec2{600, 0}, west);
  sea.fire(hidden, WeaponKind::gun, mid_sea + Vec2{250, 0});
  ASSERT_TRUE(sea.run_until(3, [&] { return sea.shots_seen(blue, WeaponKind::gun) > 0; }));
  const Shot& shot = sea.view(blue).shots.at(0);
  EXPECT_NEAR(distance(shot.motion.position, lookout.position()), lookout.design->sight_m, 8);
  EXPECT_EQ(shot.shooter, std::nullopt);
  EXPECT_EQ(sea.view(red).shots.at(0).shooter, hidden.id());
}

TEST(Fog, ShowsTheTorpedoOfADivedSubmarineButNotWhoFiredIt) {
  Scenario sea;
  const Ship& submarine = sea.place(red, "submarine", mid_sea);
  sea.use(submarine, WeaponKind::dive);
  const Ship& cruiser = sea.place(blue, "cruiser", mid_sea + Vec2{250, 0});
  sea.run(1);
  sea.fire(submarine, WeaponKind::torpedo, cruiser.position());
  ASSERT_TRUE(sea.run_until(3, [&] { return sea.shots_seen(blue, WeaponKind::torpedo) > 0; }));
  EXPECT_EQ(sea.view(blue).shots.at(0).shooter, std::nullopt);
}

TEST(Fog, KeepsBackWhereAnUnseenBaseIsAiming) {
  Scenario sea;
  const Ship& base = sea.world[base_of(red)];
  sea.place(blue, "submarine", base.position() - Vec2{470, 0});
  ASSERT_TRUE(sea.run_until(2, [&] { return base.contact.aim.has_value(); }));
  EXPECT_FALSE(sea.view(blue)[base.id()].aim);
}

TEST(Fog, KeepsBackAHiddenShipThatABeamIsBurning) {
  Scenario sea;
  sea.place(blue, "destroyer", mid_sea);
  const Ship& cruiser = sea.place(red, "cruiser", mid_sea + Vec2{430, 0});
  Ship& raider = sea.world[neutral_ship(raiders, 0)];
  launch(sea.world, raider, mid_sea + Vec2{570, 0});
  sea.run(1);
  sea.fire(cruiser, WeaponKind::beam, raider.position());
  ASSERT_TRUE(sea.run_until(2, [&] { return cruiser.contact.beam_target.has_value(); }));
  ASSERT_TRUE(sea.sees(blue, cruiser));
  EXPECT_FALSE(sea.view(blue)[cruiser.id()].beam_target);
}

TEST(Fog, LetsNoNoticeTellOfWhatItHides) {
  Scenario sea(draw_waters(), stock_rules(), 2);
  const Ship& hunter = sea.place(blue, "cruiser", mid_sea);
  Ship& raider = sea.world[neutral_ship(raiders, 0)];
  launch(sea.world, raider, mid_sea + Vec2{200, 0});
  const auto hearers = [](const Notice& notice) {
    return std::array{is_for(notice, SeatId{0}), is_for(notice, SeatId{1}), is_for(notice, SeatId{2})};
  };
  constexpr std::array only_blue{true, false, true};

  harm(sea.world, raider, {hunter.id(), {}, raider.contact.hull}, mid_sea);
  EXPECT_EQ(hearers(sea.world.notices.back()), only_blue);
  EXPECT_EQ(sea.world.scores[0].sunk, 0) << "the score is public";
  EXPECT_EQ(hearers(Report{News::warped, blue, {}, hunter.id()}), only_blue);
  EXPECT_EQ(hearers(Recap{hunter.id()}), (std::array{true, false, false}));
}

TEST(Inspector, NoticesEachKindOfFault) {
  const auto findings = [](const std::function<void(Scenario&, Ship&, View&)>& spoil) {
    Scenario sea(draw_waters({{mid_sea, mid_sea + Vec2{100, 100}}}));
    Ship& ship = sea.place(red, "cruiser", mid_sea - Vec2{300, 0});
    sea.order(ship, {.verb = Verb::move, .point = mid_sea - Vec2{900, 0}});
    sea.step();
    View view = sea.view(blue);
    spoil(sea, ship, view);
    sea.inspector.inspect(sea.world);
    sea.inspector.inspect(sea.world, blue, view);
    return sea.inspector.violations + sea.inspector.stuck;
  };
  EXPECT_EQ(findings([](Scenario&, Ship&, View&) {}), 0);
  EXPECT_EQ(
      findings([](Scenario&, Ship& ship, View&) { ship.contact.motion.position = mid_sea + Vec2{-20, 50}; }),
      1);
  EXPECT_EQ(findings([](Scenario&, Ship& ship, View&) { ship.contact.hull = std::nanf(""); }), 1);
  EXPECT_EQ(findings([](Scenario&, Ship& ship, View& view) { view.ships[index(ship.id())] = ship.contact; }),
            1);
  EXPECT_EQ(findings([](Scenario&, Ship& ship, View& view) { view.ships[index(ship.id())].hull = 5; }), 1);
  EXPECT_EQ(findings([](Scenario& sea, Ship&, View&) { sea.world.tick += stuck_ticks + 1; }), 1);
}

TEST(Inspector, AllowsForASonarThatReachesBeyondSight) {
  Scenario sea(draw_waters(), rules_with("sight_m = 460", "sight_m = 100"));
  sea.place(blue, "destroyer", mid_sea);
  const Ship& submarine = sea.place(red, "submarine", mid_sea + Vec2{0, 200});
  sea.use(submarine, WeaponKind::dive);
  ASSERT_TRUE(sea.run_until(2, [&] { return sea.sees(blue, submarine); }));
  ASSERT_TRUE(sea.run_until(60, [&] { return !submarine.contact.dived; }));
  sea.step();
  EXPECT_FALSE(sea.sees(blue, submarine));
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
void stir(Scenario& sea, std::span<Ship* const> hidden, Random& random) {
  Ship& ship = *hidden[random.below(hidden.size())];
  const auto battery = static_cast<std::uint8_t>(random.below(4));
  const Vec2 near = ship.position() + Vec2{random.between(-90, 90), random.between(-90, 90)};
  sea.order(ship, {.verb = random.chance(0.7F) ? Verb::fire : Verb::use, .point = near, .battery = battery});
  if (random.chance(0.03F))
    sea.order(ship, {.verb = Verb::move, .point = {random.between(3300, 3900), random.between(200, 900)}});
  if (random.chance(0.03F)) ship.contact.hull = random.between(1, ship.design->hull);
}

Record play(const std::shared_ptr<const Waters>& waters, std::uint64_t seed, std::uint64_t hidden_seed) {
  Scenario sea(waters, stock_rules(), 3, seed);
  Random shown(seed);
  Random secret(hidden_seed, 1);
  const auto any_class = [](Random& random) { return sailable_ids(*stock_rules())[random.below(4)]; };
  // Hidden ships have ids on both sides of those that are seen.
  std::vector<Ship*> hidden;
  for (int number = 0; number < 9; ++number) {
    const float across_m = 100 * static_cast<float>(number);
    if (number < 6) sea.place(blue, any_class(shown), Vec2{800, 2500 + across_m}).status.holding_fire = false;
    if (number % 2 == 1) {
      sea.place(red, any_class(shown), Vec2{1100, 2400 + across_m}, west).status.holding_fire = false;
    } else {
      hidden.push_back(&sea.place(red, any_class(secret), Vec2{secret.between(3300, 3900), 150 + across_m}));
    }
  }

  Record record;
  const Briefing briefing{"", stock_rules(), {waters, &waters->sea()}, 3, SeatId{0}};
  Bot bot(briefing, std::make_shared<const Doctrine>(load_doctrine(*stock_rules())), Level::hard, seed);
  Tracks tracks(briefing);
  FleetTable fleet(*stock_rules(), 3);
  for (Tick tick = 1; tick <= ticks(40); ++tick) {
    stir(sea, hidden, secret);
    sea.step();
    tracks.record(sea.view(blue));
    Broadcast broadcast(tracks, tick);
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
      fleet.record(slot, sea.world[ship_of(SeatId{0}, slot)].status, tick);
    for (const Tick baseline : {tick - 1, std::max(no_baseline, tick - 9), no_baseline}) {
      for (const std::string& part : broadcast.parts(baseline)) record.bytes.push_back(part);
      std::vector<std::uint64_t> cells;
      std::size_t room_bytes = 1000;
      fleet.table.write(0, baseline, tick, room_bytes, cells);
      record.bytes.emplace_back(reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof cells[0]);
    }
    for (const Order& order : bot.think(sea.view(blue), fleet_of(sea.world, SeatId{0}))) {
      sea.orders.push_back({SeatId{0}, record.orders.emplace_back(order)});
    }
    record.shots_seen += static_cast<int>(sea.shots_seen(blue, WeaponKind::gun));
    record.hidden_shots += static_cast<int>(std::ranges::count_if(
        sea.world.projectiles, [](const Projectile& flying) { return flying.origin.x > 3000; }));
  }
  return record;
}

TEST(Fog, ChangingWhatIsHiddenChangesNoByteOfASnapshotAndNoOrderOfABot) {
  const auto waters = draw_waters({{{900, 2650}, {980, 2720}}});
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Record first = play(waters, seed, 100 + seed);
    const Record second = play(waters, seed, 200 + seed);
    ASSERT_GT(first.shots_seen, 100);
    ASSERT_GT(first.hidden_shots, 100);
    ASSERT_NE(first.hidden_shots, second.hidden_shots);
    EXPECT_TRUE(first.bytes == second.bytes) << "seed " << seed;
    EXPECT_TRUE(first.orders == second.orders) << "seed " << seed;
  }
}

}  // namespace
}  // namespace ironwake
