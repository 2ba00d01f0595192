// The camera, picking, and what the stage makes of snapshots.
#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "client/audio/soundtrack.hpp"
#include "client/match/dangers.hpp"
#include "client/match/picking.hpp"
#include "tests/client/client_fixture.hpp"

namespace ironwake::client {
namespace {

constexpr Vec2 sea_m{4096, 4096};
constexpr Vec2 scene_middle = ClientFixture::middle;

Lens lens_of(Camera camera) {
  camera.settle();
  return {camera.viewpoint(test_screen.x / test_screen.y), test_screen};
}

TEST(Camera, StartsWithNorthUpAndItsFocusInTheMiddle) {
  const Lens lens = lens_of(Camera(sea_m, scene_middle));
  EXPECT_LT(glm::distance(lens.project(scene_middle), test_screen / 2.0F), 0.5F);
  EXPECT_LT(lens.project(scene_middle + Vec2{0, -50}).y, test_screen.y / 2);
  EXPECT_GT(lens.project(scene_middle + Vec2{50, 0}).x, test_screen.x / 2);
}

TEST(Camera, FindsTheWaterUnderEveryCornerAtAnyZoomAndTurn) {
  Camera camera(sea_m, scene_middle);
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
  Camera camera(sea_m, scene_middle);
  camera.turn(1);
  camera.settle();
  camera.pan({100, 0});
  const Point old_focus = lens_of(camera).project(scene_middle);
  EXPECT_LT(old_focus.x, test_screen.x / 2 - 50);
  EXPECT_NEAR(old_focus.y, test_screen.y / 2, 1);
}

TEST(Camera, ZoomsTowardsTheCursor) {
  Camera camera(sea_m, scene_middle);
  const Point cursor{1000, 300};
  const Vec2 place = lens_of(camera).water_at(cursor);
  camera.zoom(0.7F, place);
  EXPECT_LT(glm::distance(lens_of(camera).project(place), cursor), 10);
}

TEST(Camera, StaysOverTheSea) {
  Camera camera(sea_m, scene_middle);
  camera.pan({-1e6F, 1e6F});
  camera.settle();
  EXPECT_EQ(camera.focus(), (Vec2{0, sea_m.y}));
}

TEST(Picking, TakesAShipByItsBowButNotFromOpenWater) {
  ClientFixture test;
  const auto picked = [&](Vec2 place) {
    return ship_at(test.battle_input.lens().project(place), test.match.scene.ships, test.match.rules(),
                   test.battle_input.lens());
  };
  EXPECT_EQ(picked(test.own(2).position() + Vec2{42, 0}), test.own(2).id);
  EXPECT_EQ(picked(test.own(2).position() + Vec2{0, 50}), std::nullopt);
}

TEST(SceneBuilder, HidesTheJumpOfACorrection) {
  ClientFixture test;
  test.own(1).motion.position.x += 0.5F;
  float last_m = scene_middle.x;
  for (int tick = 0; tick < 40; ++tick) {
    test.play();
    const float shown_m = test.match.shown(test.own(1).id)->motion.position.x;
    EXPECT_LT(shown_m - last_m, 0.15F);
    last_m = shown_m;
  }
  EXPECT_NEAR(last_m, scene_middle.x + 0.5F, 0.01F);
}

TEST(SceneBuilder, ShowsAShotFiredAndEndedOnceEach) {
  ClientFixture test;
  test.snapshot.view.shots = {
      {Fate::live, 1, test.weapon("gun"), Team::blue, test.own(1).id, {scene_middle}}};
  std::vector<Effect> effects = test.play(10);
  ASSERT_EQ(effects.size(), 1);
  EXPECT_EQ(effects[0].kind, EffectKind::fired);
  EXPECT_EQ(test.match.scene.shots.size(), 1);

  test.snapshot.view.shots[0].fate = Fate::hit_ship;
  test.snapshot.view.shots[0].motion.position = test.ship(ClientFixture::enemy).position();
  effects = test.play(10);
  ASSERT_EQ(effects.size(), 1);
  EXPECT_EQ(effects[0].kind, EffectKind::hit_ship);
  EXPECT_EQ(effects[0].ship, ClientFixture::enemy);
  EXPECT_TRUE(test.match.scene.shots.empty());
}

TEST(SceneBuilder, TellsANewShotFromTheLastUnderTheSameId) {
  ClientFixture test;
  test.snapshot.view.shots = {{Fate::live, 1, test.weapon("gun")}};
  test.play(5);
  const std::uint32_t first = test.match.scene.shots.at(0).key;
  test.snapshot.view.shots[0].serial = 2;
  test.play(5);
  EXPECT_NE(test.match.scene.shots.at(0).key, first);
}

TEST(SceneBuilder, LeavesAFadingMarkForALostContactButNotForAWreck) {
  ClientFixture test;
  const Contact seen = test.ship(ClientFixture::enemy);
  test.ship(ClientFixture::enemy) = {ClientFixture::enemy};
  test.play(5);
  ASSERT_EQ(test.match.scene_builder.lost_contacts().size(), 1);
  EXPECT_EQ(test.match.scene_builder.lost_contacts()[0].last_seen, seen);
  test.play(ticks(SceneBuilder::lost_mark_s));
  EXPECT_TRUE(test.match.scene_builder.lost_contacts().empty());

  test.ship(ClientFixture::enemy) = seen;
  test.play(5);
  test.ship(ClientFixture::enemy).presence = Presence::sinking;
  EXPECT_EQ(test.play(5).at(0).kind, EffectKind::destroyed);
  test.ship(ClientFixture::enemy) = {ClientFixture::enemy};
  test.play(5);
  EXPECT_TRUE(test.match.scene_builder.lost_contacts().empty());
}

TEST(SceneBuilder, StandsStillWhilePaused) {
  ClientFixture test;
  const double before_s = test.match.scene.time_s;
  test.match.roster.paused = true;
  test.match.advance(test.now + std::chrono::seconds(5));
  EXPECT_EQ(test.match.scene.time_s, before_s);
}

TEST(TorpedoWarning, SoundsForOneComingButNotForOneLeaving) {
  ClientFixture test;
  test.snapshot.view.shots = {{.fate = Fate::live,
                               .weapon = test.weapon("light_torpedo"),
                               .team = Team::red,
                               .motion = {scene_middle + Vec2{-150, 0}, Angle{}, 50},
                               .ends = ticks(20)}};
  test.play();
  EXPECT_EQ(incoming_torpedoes(test.match).size(), 1);
  EXPECT_EQ(std::ranges::count(Soundtrack().listen(test.match), Cue::torpedo_alarm, &Note::cue), 1);
  test.snapshot.view.shots[0].motion.heading = half_turn;
  test.play();
  EXPECT_TRUE(incoming_torpedoes(test.match).empty());
}

TEST(TorpedoWarning, IsSilentForAFriends) {
  ClientFixture test;
  test.snapshot.view.shots = {{.fate = Fate::live,
                               .weapon = test.weapon("light_torpedo"),
                               .team = Team::blue,
                               .motion = {scene_middle + Vec2{-150, 0}, Angle{}, 50},
                               .ends = ticks(20)}};
  test.play();
  EXPECT_TRUE(incoming_torpedoes(test.match).empty());
}

TEST(Picking, PassesOverWrecksAndBoxesOnlyTheSeatsOwnShips) {
  ClientFixture test;
  test.own(0).presence = Presence::sinking;
  test.play(5);
  const Lens& lens = test.battle_input.lens();
  const std::vector<SceneShip>& ships = test.match.scene.ships;
  ASSERT_TRUE(lens.shows(lens.project(test.ship(ClientFixture::enemy).position())));
  EXPECT_EQ(ship_at(lens.project(test.own(0).position()), ships, test.match.rules(), lens), std::nullopt);
  EXPECT_EQ(ships_in_box(Point(0), test_screen, ClientFixture::seat, ships, lens), Slots{0b110});
}

TEST(SceneBuilder, ShowsAShipLeapIntoWarpAndLeavesNoMarkForItOrForAFriend) {
  ClientFixture test;
  test.ship(ClientFixture::enemy).spooling = true;
  test.play(test.match.rules().warp.spool_ticks);
  test.ship(ClientFixture::enemy) = {ClientFixture::enemy};
  test.own(0) = {test.own(0).id};
  test.play(6);
  ASSERT_NE(test.match.shown(ClientFixture::enemy), nullptr);
  EXPECT_GT(test.match.shown(ClientFixture::enemy)->warp, 0);
  EXPECT_TRUE(test.match.scene_builder.lost_contacts().empty());
  test.play(ticks(1));
  EXPECT_EQ(std::ranges::count(test.match.scene.ships, ClientFixture::enemy, &SceneShip::id), 0);
}

TEST(SceneBuilder, PutsAShipThatHasBeenMovedFarInItsPlaceAtOnce) {
  ClientFixture test;
  test.own(1).motion.position.x += 500;
  for (int tick = 0; tick < 5; ++tick) {
    test.play();
    const Vec2 shown = test.match.shown(test.own(1).id)->motion.position;
    EXPECT_TRUE(shown == scene_middle || within(shown, test.own(1).position(), 0.1F));
  }
}

TEST(SceneBuilder, ShowsAShipThatReturnsStraightFromItsWreckAfloat) {
  ClientFixture test;
  test.own(1).presence = Presence::sinking;
  test.play(ticks(1));
  test.own(1).presence = Presence::afloat;
  test.play(5);
  EXPECT_NE(test.match.shown(test.own(1).id), nullptr);
}

TEST(SceneBuilder, TakesAShipUnderGradually) {
  ClientFixture test;
  test.own(1).layer = Layer::submerged;
  test.play(ticks(1));
  EXPECT_NEAR(test.match.shown(test.own(1).id)->depth, 0.5, 0.2);
  test.play(ticks(1));
  EXPECT_EQ(test.match.shown(test.own(1).id)->depth, 1);
}

TEST(SceneBuilder, LiftsTheFogRoundTheTeamsOwnSettlementsOnly) {
  for (const Team owner : teams) {
    ClientFixture test;
    test.snapshot.view.sites[0].owner = owner;
    test.play(5);
    EXPECT_EQ(std::ranges::count(test.match.scene.lookouts, ClientFixture::town, &Lookout::position),
              owner == Team::blue ? 1 : 0);
  }
}

TEST(SceneBuilder, ShowsNoFlashForAShotThatComesIntoSightFarFromItsShipAndTellsHowItEnds) {
  for (const auto& [fate, kind] : {std::pair(Fate::splashed, EffectKind::splashed),
                                   {Fate::hit_land, EffectKind::hit_land},
                                   {Fate::shot_down, EffectKind::shot_down}}) {
    ClientFixture test;
    test.snapshot.view.shots = {
        {Fate::live, 1, test.weapon("missile"), Team::blue, test.own(1).id, {scene_middle + Vec2{300, 0}}}};
    EXPECT_TRUE(test.play(5).empty());
    test.snapshot.view.shots[0].fate = fate;
    EXPECT_EQ(test.play(5).at(0).kind, kind);
  }
}

TEST(ClientMatch, NewsOfASinkingClearsTheLostContactsMarkAndThenFades) {
  ClientFixture test;
  test.ship(ClientFixture::enemy) = {ClientFixture::enemy};
  test.play(5);
  test.match.receive(Sinking{ClientFixture::enemy});
  EXPECT_TRUE(test.match.scene_builder.lost_contacts().empty());
  test.play(ticks(ClientMatch::news_s - 1));
  EXPECT_EQ(test.match.sinkings.size(), 1);
  test.play(ticks(2));
  EXPECT_TRUE(test.match.sinkings.empty());
}

TEST(ClientMatch, RaisesTheAlarmForAHitOnThePlayersBaseAlone) {
  for (const Team hit : teams) {
    ClientFixture test;
    test.ship(base_of(hit)).hull -= 10;
    test.play();
    EXPECT_EQ(base_under_fire(test.match), hit == Team::blue);
    EXPECT_EQ(test.match.inbox.bulletins().at(0).topic == Topic::base, hit == Team::blue);
    test.play(ticks(6));
    EXPECT_FALSE(base_under_fire(test.match));
  }
}

TEST(ClientMatch, EndsOnTheLosersBaseGoingDown) {
  ClientFixture test;
  test.match.outcome = {Team::blue, Ending::base, test.snapshot.view.tick};
  EXPECT_EQ(test.match.finale(), test.match.map().base(Team::red));
  test.play(sinking_ticks + 1);
  EXPECT_EQ(test.match.finale(), std::nullopt);
}

TEST(Director, MovesOnToWhereTheFightingIs) {
  constexpr Vec2 far_off{3000, 3000};
  Scene scene;
  const auto add = [&](SeatId seat, std::size_t slot, Vec2 at) {
    scene.ships.push_back({.id = ship_of(seat, slot), .motion = {at}, .owner = owner_at(seat)});
  };
  add(SeatId{0}, 0, scene_middle);
  add(SeatId{0}, 1, far_off);
  add(SeatId{1}, 0, scene_middle);
  Camera camera(sea_m, {});
  Director director;
  director.direct(scene, false, 1, camera);
  for (const std::size_t slot : {1U, 2U}) add(SeatId{1}, slot, far_off);
  director.direct(scene, false, 5, camera);
  EXPECT_EQ(camera.focus(), scene_middle);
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
  ClientFixture test;
  const auto told = [&](UnitId ship) {
    test.match.receive(Report{.news = News::mishap_delay, .ship = ship, .seconds = 8});
    return test.match.inbox.bulletins().at(0).detail == "Delayed by 8 s";
  };
  EXPECT_FALSE(told(ship_of(SeatId{2}, 0)));
  EXPECT_TRUE(told(test.own(0).id));
}

TEST(Bulletins, AreKeptToSixByDroppingTheOldestThatIsNotUrgent) {
  ClientFixture test;
  test.match.receive(Report{News::distress});
  test.match.receive(Report{News::won});
  test.match.receive(Report{.news = News::landed, .ship = test.own(0).id});
  for (const std::size_t slot : slots_in(whole_fleet))
    test.match.receive(Report{.news = News::mishap_astray, .ship = test.own(slot).id});
  const std::vector<Bulletin>& bulletins = test.match.inbox.bulletins();
  EXPECT_EQ(bulletins.size(), PlayerInbox::capacity);
  EXPECT_EQ(bulletins.front().topic, Topic::distress);
  EXPECT_EQ(std::ranges::count(bulletins, Topic::contact, &Bulletin::topic), 0);
}

TEST(Bulletins, ADistressCallFromTheEnemysHalfIsNotUrgent) {
  const ClientFixture test;
  MatchInfo as_red = *test.match.match_info;
  as_red.seat = SeatId{1};
  ClientMatch match(std::make_shared<const MatchInfo>(as_red));
  match.receive(test.snapshot, test.now);
  match.receive(Report{News::distress});
  EXPECT_EQ(match.inbox.bulletins().at(0).topic, Topic::distress);
  EXPECT_EQ(match.inbox.calls(), 0);
}

TEST(Bulletins, AnEnemyThatJoinsAGroupInSightIsNoNews) {
  for (const float off_m : {100.0F, 700.0F}) {
    ClientFixture test;
    test.play(ticks(30));
    const UnitId newcomer = ship_of(SeatId{1}, 1);
    test.ship(newcomer) = test.ship(ClientFixture::enemy);
    test.ship(newcomer).id = newcomer;
    test.ship(newcomer).motion.position.y += off_m;
    test.play();
    EXPECT_EQ(test.match.inbox.bulletins().empty(), off_m == 100);
  }
}

TEST(Bulletins, APlayerWhoJoinsLateHearsOfASettlementAlreadyInDistress) {
  ClientFixture test;
  test.snapshot.view.sites[0].in_distress = true;
  ClientMatch joined(test.match.match_info);
  joined.receive(test.snapshot, test.now);
  EXPECT_EQ(joined.inbox.bulletins().at(0).topic, Topic::distress);
}

}  // namespace
}  // namespace ironwake::client
