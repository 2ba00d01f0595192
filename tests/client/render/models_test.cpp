// The parts of the renderer that need no OpenGL.
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "client/render/effects/sprites.hpp"
#include "client/render/models/model_file.hpp"
#include "client/render/models/ship_poses.hpp"
#include "client/render/world/fog_texture.hpp"
#include "client/render/world/terrain.hpp"
#include "tests/client/render/render_fixture.hpp"

namespace ironwake::client::render {
namespace {

using testing::HasSubstr;

TEST(Billboard, KeepsItsBaseFixedAndFacesTheCameraAsItTurns) {
  RenderFixture fixture;
  const glm::vec3 base = in_world(open_sea + Vec2{40, -25});
  for (const Animation animation : {Animation::fireball, Animation::plume}) {
    for (int degrees = 0; degrees < 360; degrees += 30) {
      fixture.look_at(open_sea, 400, Angle::from_degrees(static_cast<float>(degrees)));
      const Lens lens = fixture.frame().lens;
      const Corners corners = billboard(lens, animation, base, 60);
      const glm::vec3 across = corners[1] - corners[0];
      const glm::vec3 up = corners[3] - corners[0];
      EXPECT_LT(glm::distance(corners[0] + across * pivot(animation).x + up * pivot(animation).y, base),
                0.01F);
      EXPECT_NEAR(glm::dot(glm::normalize(glm::cross(across, up)), lens.ahead), -1, 1e-4);
    }
  }
}

TEST(Models, HaveTheSizeOfTheirClassAndATurretAtEachGunMount) {
  RenderFixture fixture;
  for (const float stretch : {1.0F, 1.3F}) {
    for (ShipClass& ship : fixture.rules->classes) ship.length_m *= stretch;
    const Models models = build_models(*fixture.rules, {});
    for (std::size_t id = 0; id < models.ships.size(); ++id) {
      const ShipClass& ship = fixture.rules->classes[id];
      const ShipModel& model = models.ships[id];
      EXPECT_NEAR(model.high.x - model.low.x, ship.length_m, 0.06 * ship.length_m) << ship.id;
      std::size_t mounts = 0;
      for (const Battery& battery : ship.batteries) {
        if ((*fixture.rules)[battery.weapon].kind == weapon_kind("gun")) mounts += battery.mounts.size();
      }
      EXPECT_EQ(model.turrets.size(), mounts) << ship.id;
      for (const Turret& turret : model.turrets) {
        EXPECT_EQ(turret.pivot.x, ship.batteries[turret.battery].mounts[turret.mount].at_m);
        EXPECT_GT(turret.pivot.y, 2);
      }
    }
  }
}

TEST(ShipPoses, TrainsATurretToStarboardAndRecoilsItWhenItFires) {
  RenderFixture fixture;
  const Models models = build_models(*fixture.rules, {});
  SceneShip& ship = fixture.launch("patrol", Team::blue, open_sea);
  ship.train_rad[0][0] = pi / 2;
  fixture.scene.effects = {
      {.weapon = (*fixture.rules)[ship.ship_class].batteries[0].weapon, .ship = ship.id}};
  ShipPoses poses;
  poses.update(fixture.frame(), models);
  const Vessel& fired = poses.vessels()[0];
  EXPECT_NEAR(fired.turret_to_world(fired.model.turrets[0])[0].z, 1, 0.01);
  EXPECT_EQ(fired.recoil[0], 1);

  fixture.scene.effects.clear();
  poses.update(fixture.frame(1), models);
  EXPECT_EQ(poses.vessels()[0].recoil[0], 0);
}

TEST(ShipPoses, PutsDivedAndSunkShipsUnderWater) {
  RenderFixture fixture;
  const Models models = build_models(*fixture.rules, {});
  fixture.launch("submarine", Team::blue, open_sea).depth = 1;
  fixture.launch("cruiser", Team::red, open_sea).sinking = 1;
  ShipPoses poses;
  poses.update(fixture.frame(), models);
  for (const Vessel& vessel : poses.vessels()) {
    EXPECT_LT(vessel.place({0, 0.7F * vessel.model.high.y, 0}).y, 0) << vessel.kind.id;
  }
}

TEST(ShipPoses, WarpsAShipOutAheadAndBackInFromAstern) {
  RenderFixture fixture;
  const Models models = build_models(*fixture.rules, {});
  SceneShip& ship = fixture.launch("destroyer", Team::blue, open_sea);
  ShipPoses poses;
  const auto posed = [&](float warp) {
    ship.warp = warp;
    poses.update(fixture.frame(), models);
    return poses.vessels();
  };
  EXPECT_GT(posed(0.6F)[0].centre().x, open_sea.x + 20);
  EXPECT_TRUE(posed(1).empty());
  EXPECT_LT(posed(0.6F)[0].centre().x, open_sea.x - 20);
  ship.arriving = true;
  EXPECT_TRUE(posed(0).empty());
}

TEST(Town, StandsOnLandClearOfTreesWithItsJettyInTheWater) {
  const RenderFixture fixture;
  const Terrain terrain(*fixture.map);
  const Town& town = terrain.towns()[0];
  EXPECT_GE(town.houses.size(), 8);
  EXPECT_GT(terrain.shore_m(town.landing + town.seaward * jetty_m), jetty_m / 2);
  for (const Building& building : town.buildings()) {
    const Vec2 at = on_chart(building.foot);
    EXPECT_LT(terrain.shore_m(at), -building.radius_m);
    for (const Plant& plant : terrain.plants())
      EXPECT_GT(distance(at, on_chart(plant.foot)), building.radius_m + plant.radius_m);
  }
}

TEST(SightMap, ShowsTheShadowThatAnIslandCasts) {
  RenderFixture fixture;
  fixture.scene.fogged = true;
  fixture.scene.lookouts = {{island_centre - Vec2{200, 0}, 500}};
  SightMap sight(*fixture.map);
  sight.update(fixture.frame());
  EXPECT_EQ(sight.alike_within(island_centre + Vec2{-200, 300}, 8), 255);
  EXPECT_EQ(sight.alike_within(island_centre + Vec2{220, 0}, 8), 0);
  EXPECT_EQ(sight.alike_within(island_centre + Vec2{300, 400}, 8), 0);
}

class ModelFile : public testing::Test {
 protected:
  ModelFile() {
    std::filesystem::create_directories(folder_ / "models");
    spdlog::set_default_logger(
        std::make_shared<spdlog::logger>("test", std::make_shared<spdlog::sinks::ostream_sink_st>(log_)));
  }
  ~ModelFile() override {
    spdlog::set_default_logger(usual_logger_);
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  void write(const std::string& name, std::string_view text) const {
    std::ofstream(folder_ / "models" / name) << text;
  }

  ShipModel cruiser_with(const std::string& model) {
    log_.str("");
    const ClassId id = find_class(*fixture_.rules, "cruiser").value();
    fixture_.rules->classes[index(id)].model = model;
    return build_models(*fixture_.rules, folder_ / "models")[id];
  }

  static constexpr std::string_view wedge =
      "v -1 0 0\nv 1 0 0\nv 0 0 9\nv 0 1 0\nf 1 2 3\nf 2 4 3\nf 1 3 4\nf 1 4 2\n";

  RenderFixture fixture_;
  std::filesystem::path folder_ = testing::TempDir() + "ironwake-models-" + std::to_string(getpid());
  std::shared_ptr<spdlog::logger> usual_logger_ = spdlog::default_logger();
  std::ostringstream log_;
};

TEST_F(ModelFile, IsTurnedAlongTheKeelStretchedAndArmed) {
  write("wedge.obj", wedge);
  const ShipModel model = cruiser_with("wedge.obj");
  const ShipClass& cruiser = (*fixture_.rules)[find_class(*fixture_.rules, "cruiser").value()];
  EXPECT_EQ(log_.str(), "");
  EXPECT_NEAR(model.high.x - model.low.x, cruiser.length_m, 0.1);
  EXPECT_FALSE(model.turrets.empty());
  EXPECT_LT(model.body.count, cruiser_with("destroyer").body.count);
}

TEST_F(ModelFile, ThatCannotBeUsedGivesADestroyerAndOneWarning) {
  write("broken.glb", "not a model at all");
  write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  write("../outside.obj", wedge);
  const std::size_t destroyer = cruiser_with("destroyer").body.count;
  for (const std::string name : {"missing.obj", "broken.glb", "flat.obj", "../outside.obj", "frigate"}) {
    EXPECT_EQ(cruiser_with(name).body.count, destroyer) << name;
    EXPECT_THAT(log_.str(), HasSubstr(name));
    EXPECT_EQ(std::ranges::count(log_.str(), '\n'), 1) << log_.str();
  }
}

TEST_F(ModelFile, MayHaveItsEndingInCapitals) {
  write("WEDGE.OBJ", wedge);
  cruiser_with("WEDGE.OBJ");
  EXPECT_EQ(log_.str(), "");
}

TEST_F(ModelFile, OfTooManyTrianglesIsRefused) {
  std::string faces;
  for (int face = 0; face < 50'000; ++face) faces += "f 1 2 3\n";
  write("dense.obj", std::string(wedge) + faces);
  cruiser_with("dense.obj");
  EXPECT_THAT(log_.str(), HasSubstr("more than 50000 triangles"));
}

TEST_F(ModelFile, TakesTheTeamsColourOnAMaterialNamedTeam) {
  const auto faces_in_team_colour = [&](const std::string& material) {
    write("paints.mtl", "newmtl " + material + "\nKd 1 1 1\n");
    write("painted.obj",
          "mtllib paints.mtl\nusemtl " + material + "\n" + std::string(wedge) + "v 0 9 0\nf 4 5 3\n");
    const Shape shape =
        read_shape(folder_ / "models", {.model = "painted.obj", .length_m = 90, .beam_m = 18, .height_m = 15})
            .value();
    return std::ranges::count_if(shape.body.vertices,
                                 [](const MeshVertex& vertex) { return vertex.colour.a > 0; }) /
           3;
  };
  EXPECT_EQ(faces_in_team_colour("team"), 5);
  EXPECT_EQ(faces_in_team_colour("steel"), 4) << "then only the lowest third does";
}

TEST(ShipPoses, HeelsAShipOutOfItsTurn) {
  RenderFixture fixture;
  const Models models = build_models(*fixture.rules, {});
  fixture.launch("destroyer", Team::blue, open_sea).motion = {open_sea, {}, 20, radians(25)};
  ShipPoses poses;
  poses.update(fixture.frame(1), models);
  EXPECT_LT(poses.vessels()[0].place({0, 10, 0}).z, open_sea.y - 0.8F);
}

TEST(ShipPoses, FlashesAShipThatIsHitUnlessThePlayerWantsLessFlashing) {
  RenderFixture fixture;
  const Models models = build_models(*fixture.rules, {});
  const SceneShip& ship = fixture.launch("destroyer", Team::blue, open_sea);
  fixture.scene.effects = {{EffectKind::hit_ship, in_world(open_sea), {}, {}, ship.id}};
  for (const bool less_flashing : {false, true}) {
    fixture.options.less_flashing = less_flashing;
    ShipPoses poses;
    poses.update(fixture.frame(), models);
    EXPECT_EQ(poses.vessels()[0].finish.flash == 0, less_flashing);
  }
}

}  // namespace
}  // namespace ironwake::client::render
