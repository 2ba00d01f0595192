// The camera, picking, and what the stage makes of snapshots.
#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "client/audio/soundtrack.hpp"
#include "client/scene/dangers.hpp"
#include "client/scene/picking.hpp"
#include "tests/client/exercise.hpp"

namespace ironwake {
namespace {

constexpr Vec2 sea_m{4096, 4096};
constexpr Vec2 middle = Exercise::middle;

Lens lens_of(Camera camera) {
  camera.settle();
  return {camera.viewpoint(test_screen.x / test_screen.y), test_screen};
}

TEST(Camera, StartsWithNorthUpAndItsFocusInTheMiddle) {
  const Lens lens = lens_of(Camera(sea_m, middle));
  EXPECT_LT(glm::distance(lens.project(middle), test_screen / 2.0F), 0.5F);
  EXPECT_LT(lens.project(middle + Vec2{0, -50}).y, test_screen.y / 2);
  EXPECT_GT(lens.project(middle + Vec2{50, 0}).x, test_screen.x / 2);
}

TEST(Camera, FindsTheWaterUnderEveryCornerAtAnyZoomAndTurn) {
  Camera camera(sea_m, middle);
  for (const float distance_m : {1.0F, 700.0F, 1e6F}) {
    camera.set_distance(distance_m);
    camera.turn(2);
    const Lens lens = lens_of(camera);
    for (const Point point : {Point(0), test_screen, Point(0, 720), Point(1280, 0), Point(300, 500)}) {
      EXPECT_LT(glm::distance(lens.project(lens.water_at(point)), point), 1) << distance_m;
    }
  }
}

TEST(Camera, PansAlongTheScreenAfterTurning) {
  Camera camera(sea_m, middle);
  camera.turn(1);
  camera.settle();
  camera.pan({100, 0});
  const Point old_focus = lens_of(camera).project(middle);
  EXPECT_LT(old_focus.x, test_screen.x / 2 - 50);
  EXPECT_NEAR(old_focus.y, test_screen.y / 2, 1);
}

TEST(Camera, ZoomsTowardsTheCursor) {
  Camera camera(sea_m, middle);
  const Point cursor{1000, 300};
  const Vec2 place = lens_of(camera).water_at(cursor);
  camera.zoom(0.7F, place);
  EXPECT_LT(glm::distance(lens_of(camera).project(place), cursor), 10);
}

TEST(Camera, StaysOverTheSea) {
  Camera camera(sea_m, middle);
  camera.pan({-1e6F, 1e6F});
  camera.settle();
  EXPECT_EQ(camera.focus(), (Vec2{0, sea_m.y}));
}

TEST(Picking, TakesAShipByItsBowButNotFromOpenWater) {
  Exercise test;
  const auto picked = [&](Vec2 place) {
    return ship_at(test.bridge.lens().project(place), test.battle.scene.ships, test.battle.rules(),
                   test.bridge.lens());
  };
  EXPECT_EQ(picked(test.own(2).position() + Vec2{42, 0}), test.own(2).id);
  EXPECT_EQ(picked(test.own(2).position() + Vec2{0, 50}), std::nullopt);
}

TEST(Stage, HidesTheJumpOfACorrection) {
  Exercise test;
  test.own(1).motion.position.x += 0.5F;
  float last_m = middle.x;
  for (int tick = 0; tick < 40; ++tick) {
    test.play();
    const float shown_m = test.battle.shown(test.own(1).id)->motion.position.x;
    EXPECT_LT(shown_m - last_m, 0.15F);
    last_m = shown_m;
  }
  EXPECT_NEAR(last_m, middle.x + 0.5F, 0.01F);
}

TEST(Stage, ShowsAShotFiredAndEndedOnceEach) {
  Exercise test;
  test.snapshot.view.shots = {{Fate::live, 1, test.weapon("gun"), Team::blue, test.own(1).id, {middle}}};
  std::vector<Effect> effects = test.play(10);
  ASSERT_EQ(effects.size(), 1);
  EXPECT_EQ(effects[0].kind, EffectKind::fired);
  EXPECT_EQ(test.battle.scene.shots.size(), 1);

  test.snapshot.view.shots[0].fate = Fate::hit_ship;
  test.snapshot.view.shots[0].motion.position = test.ship(Exercise::enemy).position();
  effects = test.play(10);
  ASSERT_EQ(effects.size(), 1);
  EXPECT_EQ(effects[0].kind, EffectKind::hit_ship);
  EXPECT_EQ(effects[0].ship, Exercise::enemy);
  EXPECT_TRUE(test.battle.scene.shots.empty());
}

TEST(Stage, TellsANewShotFromTheLastUnderTheSameId) {
  Exercise test;
  test.snapshot.view.shots = {{Fate::live, 1, test.weapon("gun")}};
  test.play(5);
  const std::uint32_t first = test.battle.scene.shots.at(0).key;
  test.snapshot.view.shots[0].serial = 2;
  test.play(5);
  EXPECT_NE(test.battle.scene.shots.at(0).key, first);
}

TEST(Stage, LeavesAFadingMarkForALostContactButNotForAWreck) {
  Exercise test;
  const Contact seen = test.ship(Exercise::enemy);
  test.ship(Exercise::enemy) = {Exercise::enemy};
  test.play(5);
  ASSERT_EQ(test.battle.stage.lost_contacts().size(), 1);
  EXPECT_EQ(test.battle.stage.lost_contacts()[0].last_seen, seen);
  test.play(ticks(Stage::lost_mark_s));
  EXPECT_TRUE(test.battle.stage.lost_contacts().empty());

  test.ship(Exercise::enemy) = seen;
  test.play(5);
  test.ship(Exercise::enemy).presence = Presence::sinking;
  EXPECT_EQ(test.play(5).at(0).kind, EffectKind::destroyed);
  test.ship(Exercise::enemy) = {Exercise::enemy};
  test.play(5);
  EXPECT_TRUE(test.battle.stage.lost_contacts().empty());
}

TEST(Stage, StandsStillWhilePaused) {
  Exercise test;
  const double before_s = test.battle.scene.time_s;
  test.battle.roster.paused = true;
  test.battle.advance(test.now + std::chrono::seconds(5));
  EXPECT_EQ(test.battle.scene.time_s, before_s);
}

TEST(TorpedoWarning, SoundsForOneComingButNotForOneLeaving) {
  Exercise test;
  test.snapshot.view.shots = {{.fate = Fate::live,
                               .weapon = test.weapon("light_torpedo"),
                               .team = Team::red,
                               .motion = {middle + Vec2{-150, 0}, Angle{}, 50},
                               .ends = ticks(20)}};
  test.play();
  EXPECT_EQ(incoming_torpedoes(test.battle).size(), 1);
  EXPECT_EQ(std::ranges::count(Soundtrack().listen(test.battle), Cue::torpedo_alarm, &Note::cue), 1);
  test.snapshot.view.shots[0].motion.heading = half_turn;
  test.play();
  EXPECT_TRUE(incoming_torpedoes(test.battle).empty());
}

TEST(TorpedoWarning, IsSilentForAFriends) {
  Exercise test;
  test.snapshot.view.shots = {{.fate = Fate::live,
                               .weapon = test.weapon("light_torpedo"),
                               .team = Team::blue,
                               .motion = {middle + Vec2{-150, 0}, Angle{}, 50},
                               .ends = ticks(20)}};
  test.play();
  EXPECT_TRUE(incoming_torpedoes(test.battle).empty());
}

TEST(Picking, PassesOverWrecksAndBoxesOnlyTheSeatsOwnShips) {
  Exercise test;
  test.own(0).presence = Presence::sinking;
  test.play(5);
  const Lens& lens = test.bridge.lens();
  const std::vector<SceneShip>& ships = test.battle.scene.ships;
  ASSERT_TRUE(lens.shows(lens.project(test.ship(Exercise::enemy).position())));
  EXPECT_EQ(ship_at(lens.project(test.own(0).position()), ships, test.battle.rules(), lens), std::nullopt);
  EXPECT_EQ(ships_in_box(Point(0), test_screen, Exercise::seat, ships, lens), Slots{0b110});
}

TEST(Stage, ShowsAShipLeapIntoWarpAndLeavesNoMarkForItOrForAFriend) {
  Exercise test;
  test.ship(Exercise::enemy).spooling = true;
  test.play(test.battle.rules().warp.spool_ticks);
  test.ship(Exercise::enemy) = {Exercise::enemy};
  test.own(0) = {test.own(0).id};
  test.play(6);
  ASSERT_NE(test.battle.shown(Exercise::enemy), nullptr);
  EXPECT_GT(test.battle.shown(Exercise::enemy)->warp, 0);
  EXPECT_TRUE(test.battle.stage.lost_contacts().empty());
  test.play(ticks(1));
  EXPECT_EQ(std::ranges::count(test.battle.scene.ships, Exercise::enemy, &SceneShip::id), 0);
}

TEST(Stage, PutsAShipThatHasBeenMovedFarInItsPlaceAtOnce) {
  Exercise test;
  test.own(1).motion.position.x += 500;
  for (int tick = 0; tick < 5; ++tick) {
    test.play();
    const Vec2 shown = test.battle.shown(test.own(1).id)->motion.position;
    EXPECT_TRUE(shown == middle || within(shown, test.own(1).position(), 0.1F));
  }
}

TEST(Stage, ShowsAShipThatReturnsStraightFromItsWreckAfloat) {
  Exercise test;
  test.own(1).presence = Presence::sinking;
  test.play(ticks(1));
  test.own(1).presence = Presence::afloat;
  test.play(5);
  EXPECT_NE(test.battle.shown(test.own(1).id), nullptr);
}

TEST(Stage, TakesAShipUnderGradually) {
  Exercise test;
  test.own(1).dived = true;
  test.play(ticks(1));
  EXPECT_NEAR(test.battle.shown(test.own(1).id)->depth, 0.5, 0.2);
  test.play(ticks(1));
  EXPECT_EQ(test.battle.shown(test.own(1).id)->depth, 1);
}

TEST(Stage, LiftsTheFogRoundTheTeamsOwnSettlementsOnly) {
  for (const Team owner : teams) {
    Exercise test;
    test.snapshot.view.sites[0].owner = owner;
    test.play(5);
    EXPECT_EQ(std::ranges::count(test.battle.scene.lookouts, Exercise::town, &Lookout::position),
              owner == Team::blue ? 1 : 0);
  }
}

TEST(Stage, ShowsNoFlashForAShotThatComesIntoSightFarFromItsShipAndTellsHowItEnds) {
  for (const auto& [fate, kind] : {std::pair(Fate::splashed, EffectKind::splashed),
                                   {Fate::hit_land, EffectKind::hit_land},
                                   {Fate::shot_down, EffectKind::shot_down}}) {
    Exercise test;
    test.snapshot.view.shots = {
        {Fate::live, 1, test.weapon("missile"), Team::blue, test.own(1).id, {middle + Vec2{300, 0}}}};
    EXPECT_TRUE(test.play(5).empty());
    test.snapshot.view.shots[0].fate = fate;
    EXPECT_EQ(test.play(5).at(0).kind, kind);
  }
}

TEST(Battle, NewsOfASinkingClearsTheLostContactsMarkAndThenFades) {
  Exercise test;
  test.ship(Exercise::enemy) = {Exercise::enemy};
  test.play(5);
  test.battle.receive(Sinking{Exercise::enemy});
  EXPECT_TRUE(test.battle.stage.lost_contacts().empty());
  test.play(ticks(Battle::news_s - 1));
  EXPECT_EQ(test.battle.sinkings.size(), 1);
  test.play(ticks(2));
  EXPECT_TRUE(test.battle.sinkings.empty());
}

TEST(Battle, RaisesTheAlarmForAHitOnThePlayersBaseAlone) {
  for (const Team hit : teams) {
    Exercise test;
    test.ship(base_of(hit)).hull -= 10;
    test.play();
    EXPECT_EQ(base_under_fire(test.battle), hit == Team::blue);
    EXPECT_EQ(test.battle.inbox.bulletins().at(0).topic == Topic::base, hit == Team::blue);
    test.play(ticks(6));
    EXPECT_FALSE(base_under_fire(test.battle));
  }
}

TEST(Battle, EndsOnTheLosersBaseGoingDown) {
  Exercise test;
  test.battle.outcome = {Team::blue, Ending::base, test.snapshot.view.tick};
  EXPECT_EQ(test.battle.finale(), test.battle.sea().base(Team::red));
  test.play(sinking_ticks + 1);
  EXPECT_EQ(test.battle.finale(), std::nullopt);
}

TEST(Director, MovesOnToWhereTheFightingIs) {
  constexpr Vec2 far_off{3000, 3000};
  Scene scene;
  scene.ships = {{ship_of(SeatId{0}, 0), {}, {middle}},
                 {ship_of(SeatId{0}, 1), {}, {far_off}},
                 {Exercise::enemy, {}, {middle}}};
  Camera camera(sea_m, {});
  Director director;
  director.direct(scene, false, 1, camera);
  for (const std::size_t slot : {1U, 2U}) scene.ships.push_back({ship_of(SeatId{1}, slot), {}, {far_off}});
  director.direct(scene, false, 5, camera);
  EXPECT_EQ(camera.focus(), middle);
  director.direct(scene, false, 10, camera);
  EXPECT_EQ(camera.focus(), far_off);
}

TEST(Conversation, LeavesOutALineThatIsAlreadyWaiting) {
  Conversation talk;
  for (int times = 0; times < 2; ++times) talk.hear({{{.text = "Too far to scan."}}});
  EXPECT_FALSE(talk.has_more());
}

TEST(Conversation, GivesALineAsLongInAnyAlphabet) {
  const auto read_in_a_second = [](const char* text) {
    Conversation talk;
    talk.hear({{{.text = text}}});
    talk.advance(1, true);
    return talk.share_read();
  };
  EXPECT_EQ(read_in_a_second("Привет"), read_in_a_second("Ahoy!!"));
  EXPECT_GT(read_in_a_second("Ahoy!!"), read_in_a_second("Ahoy there!!"));
}

TEST(Bulletins, TellOfThePlayersOwnMishapsAndNotATeamMates) {
  Exercise test;
  const auto told = [&](ShipId ship) {
    test.battle.receive(Report{.news = News::mishap_delay, .ship = ship, .seconds = 8});
    return test.battle.inbox.bulletins().at(0).detail == "Delayed by 8 s";
  };
  EXPECT_FALSE(told(ship_of(SeatId{2}, 0)));
  EXPECT_TRUE(told(test.own(0).id));
}

TEST(Bulletins, AreKeptToSixByDroppingTheOldestThatIsNotUrgent) {
  Exercise test;
  test.battle.receive(Report{News::distress});
  test.battle.receive(Report{News::won});
  test.battle.receive(Report{.news = News::landed, .ship = test.own(0).id});
  for (const std::size_t slot : slots_in(whole_fleet))
    test.battle.receive(Report{.news = News::mishap_astray, .ship = test.own(slot).id});
  const std::vector<Bulletin>& bulletins = test.battle.inbox.bulletins();
  EXPECT_EQ(bulletins.size(), PlayerInbox::capacity);
  EXPECT_EQ(bulletins.front().topic, Topic::distress);
  EXPECT_EQ(std::ranges::count(bulletins, Topic::contact, &Bulletin::topic), 0);
}

TEST(Bulletins, ADistressCallFromTheEnemysHalfIsNotUrgent) {
  const Exercise test;
  Briefing as_red = *test.battle.briefing;
  as_red.seat = SeatId{1};
  Battle battle(std::make_shared<const Briefing>(as_red));
  battle.receive(test.snapshot, test.now);
  battle.receive(Report{News::distress});
  EXPECT_EQ(battle.inbox.bulletins().at(0).topic, Topic::distress);
  EXPECT_EQ(battle.inbox.calls(), 0);
}

TEST(Bulletins, AnEnemyThatJoinsAGroupInSightIsNoNews) {
  for (const float off_m : {100.0F, 700.0F}) {
    Exercise test;
    test.play(ticks(30));
    const ShipId newcomer = ship_of(SeatId{1}, 1);
    test.ship(newcomer) = test.ship(Exercise::enemy);
    test.ship(newcomer).id = newcomer;
    test.ship(newcomer).motion.position.y += off_m;
    test.play();
    EXPECT_EQ(test.battle.inbox.bulletins().empty(), off_m == 100);
  }
}

TEST(Bulletins, APlayerWhoJoinsLateHearsOfASettlementAlreadyInDistress) {
  Exercise test;
  test.snapshot.view.sites[0].in_distress = true;
  Battle joined(test.battle.briefing);
  joined.receive(test.snapshot, test.now);
  EXPECT_EQ(joined.inbox.bulletins().at(0).topic, Topic::distress);
}

}  // namespace
}  // namespace ironwake
