// Each layer of the world keeps its own rate while the camera is still.
#include <gmock/gmock.h>

#include "tests/client/render/render_fixture.hpp"

namespace ironwake::client::render {
namespace {

using testing::ElementsAre;

constexpr int world_hz = 60;

/// A burning cruiser off the island's town, at playing zoom.
class Layers : public testing::Test, protected RenderFixture {
 protected:
  Layers() {
    open_display();
    look_at(town_site, 300);
    launch("cruiser", Team::blue, town_site + Vec2{80, 30}).health = 0.2F;
    renderer_.emplace().set_match(rules, map);
    for (int frame = 0; frame < 10; ++frame) draw(0.1);
  }
  void TearDown() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

  std::optional<LayerSet> draw(double step_s) {
    scene.time_s += step_s;
    return renderer_->draw(scene, picture_px);
  }

  /// How often each layer is drawn in a second, while the camera pans at that speed.
  PerLayer<int> rates(float pan_mps = 0) {
    PerLayer<int> counts{};
    for (int frame = 0; frame < world_hz; ++frame) {
      look_at(scene.viewpoint.focus + Vec2{pan_mps / world_hz, 0}, 300);
      const LayerSet drawn = draw(1.0 / world_hz).value();
      for (std::size_t layer = 0; layer < layer_count; ++layer) counts[layer] += drawn[layer] ? 1 : 0;
    }
    return counts;
  }

  void dive() { launch("submarine", Team::red, town_site + Vec2{90, -30}).depth = 1; }

  Image shown() {
    renderer_->present(picture_px);
    return read_window();
  }

  std::optional<Renderer> renderer_;
};

auto about(int rate) { return testing::AllOf(testing::Ge(rate - 1), testing::Le(rate + 1)); }

TEST_F(Layers, AreDrawnOnlyAsOftenAsTheyNeedUntilTheCameraMoves) {
  EXPECT_THAT(rates(), ElementsAre(about(12), 0, 0, world_hz, world_hz));
  dive();
  EXPECT_THAT(rates(20), testing::Each(world_hz));
}

TEST_F(Layers, TheIslandsFollowTheFog) {
  scene.fogged = true;
  EXPECT_GT(rates()[index(WorldLayer::islands)], 2);
  EXPECT_EQ(rates()[index(WorldLayer::islands)], 0);
  scene.lookouts.push_back({open_sea, 60});
  EXPECT_EQ(rates()[index(WorldLayer::islands)], 0) << "it sees only water";
}

TEST_F(Layers, KeepTheRatesThatAreSet) {
  dive();
  renderer_->set_options({.layer_hz = {30, 5, 0, 15, 20}});
  draw(0.1);
  EXPECT_THAT(rates(), ElementsAre(about(30), about(5), 1, about(15), about(20)));
}

TEST_F(Layers, KeptFromEarlierFramesMakeThePictureThatDrawingAfreshDoes) {
  constexpr double instant_s = 1e-6;
  dive();
  // Half of it lies behind the island's hills.
  launch("destroyer", Team::red, island_centre - Vec2{-20, island_radius_m - 15});
  renderer_->set_options({.layer_hz = {1, 1, 1, 1, 1}});
  draw(instant_s);
  const Image afresh = shown();
  draw(instant_s);
  EXPECT_EQ(draw(instant_s), LayerSet{});
  const Image kept = shown();
  int unlike = 0;
  kept.each_cell([&](Cell pixel) {
    const glm::ivec3 gap = glm::abs(glm::ivec3(kept[pixel]) - glm::ivec3(afresh[pixel]));
    unlike += std::max({gap.r, gap.g, gap.b}) > 6 ? 1 : 0;
  });
  EXPECT_LT(unlike, 10);
}

TEST_F(Layers, InAPauseNothingIsDrawnUntilSomethingChanges) {
  draw(0);
  const Image paused = shown();
  EXPECT_EQ(draw(0), std::nullopt);
  EXPECT_TRUE(shown() == paused);
  scene.lines.push_back({{town_site, town_site + Vec2{200, 0}}});
  EXPECT_NE(draw(0), std::nullopt);
  EXPECT_FALSE(shown() == paused);
}

}  // namespace
}  // namespace ironwake::client::render
