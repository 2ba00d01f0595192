// What the renderer really draws, on a display of the test's own.
#include <gtest/gtest.h>

#include "client/render/effects/bursts.hpp"
#include "tests/client/render/render_fixture.hpp"

namespace ironwake::client::render {
namespace {

class Drawn : public testing::Test, protected RenderFixture {
 protected:
  Drawn() { open_display(); }
  void TearDown() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

  Image shown(Renderer& renderer, glm::ivec2 size_px = picture_px) {
    renderer.draw(scene, size_px);
    renderer.present(picture_px);
    return read_window();
  }

  [[nodiscard]] glm::ivec3 colour_at(const Image& image, Vec2 at) const {
    const glm::ivec2 at_px(frame().lens.to_px(in_world(at)));
    return image[{at_px.x, at_px.y}];
  }
};

/// A cruiser that has just burst.
class PixelExplosion : public Drawn {
 protected:
  PixelExplosion() {
    launch("cruiser", Team::red, open_sea + Vec2{30, -10}).motion.heading = Angle::from_degrees(25);
    const Models models = build_models(*rules, {});
    ShipPoses poses;
    poses.update(frame(), models);
    Ships ships;
    ships.build(models);
    publish(block_, frame(), map->size_m());
    sprite_ = take_sprite(frame(), ships, poses.vessels()[0]);
    Random random;
    bursts_.add(frame().lens, sprite_, random);
  }

  Image shards() {
    const Target target(picture_px, false);
    target.bind();
    clear_target();
    bursts_.draw();
    return target.read();
  }

  FrameBlock block_;
  ShipSprite sprite_;
  Bursts bursts_;
};

std::ptrdiff_t covered(const Image& image, int least_alpha = 1) {
  return std::ranges::count_if(image.cells(), [&](Bytes pixel) { return pixel.a >= least_alpha; });
}

int width_covered(const Image& image) {
  int left = image.width();
  int right = 0;
  image.each_cell([&](Cell pixel) {
    if (image[pixel].a == 0) return;
    left = std::min(left, pixel.x);
    right = std::max(right, pixel.x);
  });
  return right - left;
}

TEST_F(PixelExplosion, FirstFrameEqualsItsSprite) {
  ASSERT_GT(covered(sprite_.image, 255), 200);
  Image expected(picture_px.x, picture_px.y, Bytes{0});
  expected.each_cell([&](Cell pixel) {
    const glm::ivec2 within_px = glm::ivec2(pixel.x, pixel.y) - sprite_.corner_px;
    const Cell texel{within_px.x / sprite_.texel_px, within_px.y / sprite_.texel_px};
    if (within_px.x >= 0 && within_px.y >= 0 && sprite_.image.contains(texel))
      expected[pixel] = sprite_.image[texel];
  });
  EXPECT_TRUE(shards() == expected);
}

TEST_F(PixelExplosion, FliesOutwardsAndFadesAway) {
  const int first_width_px = width_covered(shards());
  bursts_.advance(0.3F);
  EXPECT_GT(width_covered(shards()), first_width_px + 20);
  EXPECT_LT(covered(shards(), 250), covered(shards()) / 4);
  bursts_.advance(3);
  EXPECT_EQ(covered(shards()), 0);
}

TEST_F(Drawn, SeaLandFogAndTeamsAreWhereTheSceneSays) {
  Renderer renderer;
  renderer.set_match(rules, map);
  const Vec2 focus = mix(island_centre, open_sea, 0.4F);
  look_at(focus, 700);
  const Image clear = shown(renderer, picture_px * 3 / 4);
  const glm::ivec3 water = colour_at(clear, open_sea - Vec2{0, 40});
  const glm::ivec3 land = colour_at(clear, island_centre);
  EXPECT_GT(water.b, water.g);
  EXPECT_GT(land.g, land.b);

  scene.fogged = true;
  EXPECT_LT(colour_at(shown(renderer), open_sea - Vec2{0, 40}).b, water.b - 30);

  look_at(open_sea, 200);
  const auto reds = [&] {
    return std::ranges::count_if(shown(renderer).cells(),
                                 [](Bytes pixel) { return pixel.r > 150 && pixel.g < 50; });
  };
  launch("destroyer", Team::blue, open_sea - Vec2{40, 0});
  EXPECT_EQ(reds(), 0);
  launch("destroyer", Team::red, open_sea + Vec2{40, 0});
  EXPECT_GT(reds(), 100);
}

TEST_F(Drawn, ATownShowsItsOwnerItsPlightAndWhoIsAtWorkOnIt) {
  Renderer renderer;
  renderer.set_match(rules, map);
  look_at(town_site, 300);
  launch("harvester", Team::harvesters, town_site + Vec2{100, -50});
  launch("destroyer", Team::blue, town_site + Vec2{100, 40});
  Image last = shown(renderer);
  const auto changed = [&] {
    const Image before = std::exchange(last, shown(renderer));
    return !(before == last);
  };
  SceneSite& site = scene.sites.emplace_back();
  scene.ships[1].working = SiteId{};
  EXPECT_FALSE(changed());
  site.owner = Team::red;
  EXPECT_TRUE(changed());
  site.in_distress = true;
  EXPECT_TRUE(changed());
  scene.ships[1].working.reset();
  EXPECT_TRUE(changed());
  scene.ships[0].working = SiteId{};
  EXPECT_TRUE(changed());
  site.razed = true;
  EXPECT_TRUE(changed());
}

TEST_F(Drawn, AShipInWarpLeavesNoTraceUntilItsArrivalIsAnnounced) {
  Renderer renderer;
  renderer.set_match(rules, map);
  const Image empty = shown(renderer);
  SceneShip& ship = launch("cruiser", Team::red, open_sea);
  ship.warp = 1;
  EXPECT_TRUE(shown(renderer) == empty);
  ship.arriving = true;
  EXPECT_FALSE(shown(renderer) == empty);
}

TEST_F(Drawn, TheSkyHidesTheSeaWhichReturnsFromTheCentre) {
  Renderer renderer;
  renderer.set_match(rules, map);
  const Image day = shown(renderer);
  scene.sky.cover = 1;
  const Image night = shown(renderer);
  look_at(island_centre, 300);
  EXPECT_TRUE(shown(renderer) == night);

  look_at(open_sea, 250);
  scene.sky = {.sea_scale = 0.5F};
  const Image arrival = shown(renderer);
  const Cell corner{20, 20};
  EXPECT_TRUE(arrival[corner] == night[corner]);
  EXPECT_NEAR(colour_at(arrival, open_sea).b, colour_at(day, open_sea).b, 25);

  scene.sky = {.cover = 1};
  scene.time_s = 1;
  const Image later = shown(renderer);
  EXPECT_FALSE(later == night);
  scene.sky.stretch = 1;
  EXPECT_FALSE(shown(renderer) == later);
}

TEST_F(Drawn, EveryEffectShowsStandsStillInAPauseAndIsForgottenWithItsMatch) {
  Renderer renderer;
  renderer.present(picture_px);
  renderer.set_match(rules, map);
  const UnitId ship = launch("cruiser", Team::blue, open_sea).id;
  const Image calm = shown(renderer);
  for (const Quality quality : {Quality::low, Quality::high, Quality::medium}) {
    renderer.set_options({quality});
    for (std::size_t id = 0; id < rules->weapons.size(); ++id) {
      const auto weapon = static_cast<WeaponId>(id);
      scene.shots.push_back(
          {static_cast<std::uint32_t>(id), weapon, Team::red, in_world(open_sea, 9), {}, 1, 1});
      for (std::size_t kind = 0; kind < index(EffectKind::destroyed); ++kind) {
        scene.effects.push_back({static_cast<EffectKind>(kind), in_world(open_sea), {}, weapon, ship});
      }
    }
    scene.effects.push_back({EffectKind::destroyed, in_world(open_sea), {}, {}, ship});
    EXPECT_FALSE(shown(renderer) == calm);
    scene.effects.clear();
    const Image paused = shown(renderer);
    EXPECT_TRUE(shown(renderer) == paused);
    scene.shots.clear();
  }
  renderer.set_match(rules, map);
  EXPECT_TRUE(shown(renderer) == calm);
}

TEST_F(Drawn, ADestroyedShipFliesApartInItsOwnColoursUntilAReplaySeeks) {
  Renderer renderer;
  renderer.set_match(rules, map);
  const auto greens = [&] {
    return std::ranges::count_if(shown(renderer).cells(), [](Bytes pixel) {
      return pixel.g > pixel.r + 40 && pixel.g > pixel.b + 40;
    });
  };
  scene.effects = {
      {EffectKind::destroyed, in_world(open_sea), {}, {}, launch("cruiser", Team::blue, open_sea).id}};
  shown(renderer);
  scene.effects.clear();
  scene.ships.clear();
  EXPECT_GT(greens(), 50);
  scene.time_s += 5;
  EXPECT_EQ(greens(), 0);
}

}  // namespace
}  // namespace ironwake::client::render
