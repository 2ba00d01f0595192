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

}  // namespace
}  // namespace ironwake
