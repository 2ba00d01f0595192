// The parts of the renderer that need no OpenGL.
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "client/render/flotilla.hpp"
#include "client/render/fog.hpp"
#include "client/render/model_file.hpp"
#include "client/render/relief.hpp"
#include "client/render/sprites.hpp"
#include "tests/client/render/studio.hpp"

namespace ironwake::render {
namespace {

using testing::HasSubstr;

TEST(Billboard, KeepsItsBaseFixedAndFacesTheCameraAsItTurns) {
  Studio studio;
  const glm::vec3 base = in_world(open_sea + Vec2{40, -25});
  for (const Animation animation : {Animation::fireball, Animation::plume}) {
    for (int degrees = 0; degrees < 360; degrees += 30) {
      studio.look_at(open_sea, 400, Angle::from_degrees(static_cast<float>(degrees)));
      const Lens lens = studio.frame().lens;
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
  Studio studio;
  for (const float stretch : {1.0F, 1.3F}) {
    for (ShipClass& ship : studio.rules->classes) ship.length_m *= stretch;
    const Models models = build_models(*studio.rules, {});
    for (std::size_t id = 0; id < models.ships.size(); ++id) {
      const ShipClass& ship = studio.rules->classes[id];
      const ShipModel& model = models.ships[id];
      EXPECT_NEAR(model.high.x - model.low.x, ship.length_m, 0.06 * ship.length_m) << ship.id;
      std::size_t mounts = 0;
      for (const Battery& battery : ship.batteries) {
        if ((*studio.rules)[battery.weapon].kind == WeaponKind::gun) mounts += battery.mounts.size();
      }
      EXPECT_EQ(model.turrets.size(), mounts) << ship.id;
      for (const Turret& turret : model.turrets) {
        EXPECT_EQ(turret.pivot.x, ship.batteries[turret.battery].mounts[turret.mount].at_m);
        EXPECT_GT(turret.pivot.y, 2);
      }
    }
  }
}

TEST(Flotilla, TrainsATurretToStarboardAndRecoilsItWhenItFires) {
  Studio studio;
  const Models models = build_models(*studio.rules, {});
  SceneShip& ship = studio.launch("patrol", Team::blue, open_sea);
  ship.train_rad[0][0] = pi / 2;
  studio.scene.effects = {{.weapon = (*studio.rules)[ship.ship_class].batteries[0].weapon, .ship = ship.id}};
  Flotilla flotilla;
  flotilla.update(studio.frame(), models);
  const Vessel& fired = flotilla.vessels()[0];
  EXPECT_NEAR(fired.turret_to_world(fired.model.turrets[0])[0].z, 1, 0.01);
  EXPECT_EQ(fired.recoil[0], 1);

  studio.scene.effects.clear();
  flotilla.update(studio.frame(1), models);
  EXPECT_EQ(flotilla.vessels()[0].recoil[0], 0);
}

TEST(Flotilla, PutsDivedAndSunkShipsUnderWater) {
  Studio studio;
  const Models models = build_models(*studio.rules, {});
  studio.launch("submarine", Team::blue, open_sea).depth = 1;
  studio.launch("cruiser", Team::red, open_sea).sinking = 1;
  Flotilla flotilla;
  flotilla.update(studio.frame(), models);
  for (const Vessel& vessel : flotilla.vessels()) {
    EXPECT_LT(vessel.place({0, 0.7F * vessel.model.high.y, 0}).y, 0) << vessel.kind.id;
  }
}

TEST(Flotilla, WarpsAShipOutAheadAndBackInFromAstern) {
  Studio studio;
  const Models models = build_models(*studio.rules, {});
  SceneShip& ship = studio.launch("destroyer", Team::blue, open_sea);
  Flotilla flotilla;
  const auto posed = [&](float warp) {
    ship.warp = warp;
    flotilla.update(studio.frame(), models);
    return flotilla.vessels();
  };
  EXPECT_GT(posed(0.6F)[0].centre().x, open_sea.x + 20);
  EXPECT_TRUE(posed(1).empty());
  EXPECT_LT(posed(0.6F)[0].centre().x, open_sea.x - 20);
  ship.arriving = true;
  EXPECT_TRUE(posed(0).empty());
}

TEST(Town, StandsOnLandClearOfTreesWithItsJettyInTheWater) {
  const Studio studio;
  const Relief relief(*studio.sea);
  const Town& town = relief.towns()[0];
  EXPECT_GE(town.houses.size(), 8);
  EXPECT_GT(relief.shore_m(town.landing + town.seaward * jetty_m), jetty_m / 2);
  for (const Building& building : town.buildings()) {
    const Vec2 at = on_chart(building.foot);
    EXPECT_LT(relief.shore_m(at), -building.radius_m);
    for (const Plant& plant : relief.plants())
      EXPECT_GT(distance(at, on_chart(plant.foot)), building.radius_m + plant.radius_m);
  }
}

TEST(SightMap, ShowsTheShadowThatAnIslandCasts) {
  Studio studio;
  studio.scene.fogged = true;
  studio.scene.lookouts = {{island_centre - Vec2{200, 0}, 500}};
  SightMap sight(*studio.sea);
  sight.update(studio.frame());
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
    const ClassId id = find_class(*studio_.rules, "cruiser").value();
    studio_.rules->classes[index(id)].model = model;
    return build_models(*studio_.rules, folder_ / "models")[id];
  }

  static constexpr std::string_view wedge =
      "v -1 0 0\nv 1 0 0\nv 0 0 9\nv 0 1 0\nf 1 2 3\nf 2 4 3\nf 1 3 4\nf 1 4 2\n";

  Studio studio_;
  std::filesystem::path folder_ = testing::TempDir() + "ironwake-models-" + std::to_string(getpid());
  std::shared_ptr<spdlog::logger> usual_logger_ = spdlog::default_logger();
  std::ostringstream log_;
};

TEST_F(ModelFile, IsTurnedAlongTheKeelStretchedAndArmed) {
  write("wedge.obj", wedge);
  const ShipModel model = cruiser_with("wedge.obj");
  const ShipClass& cruiser = (*studio_.rules)[find_class(*studio_.rules, "cruiser").value()];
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

TEST(Flotilla, HeelsAShipOutOfItsTurn) {
  Studio studio;
  const Models models = build_models(*studio.rules, {});
  studio.launch("destroyer", Team::blue, open_sea).motion = {open_sea, {}, 20, radians(25)};
  Flotilla flotilla;
  flotilla.update(studio.frame(1), models);
  EXPECT_LT(flotilla.vessels()[0].place({0, 10, 0}).z, open_sea.y - 0.8F);
}

TEST(Flotilla, FlashesAShipThatIsHitUnlessThePlayerWantsLessFlashing) {
  Studio studio;
  const Models models = build_models(*studio.rules, {});
  const SceneShip& ship = studio.launch("destroyer", Team::blue, open_sea);
  studio.scene.effects = {{EffectKind::hit_ship, in_world(open_sea), {}, {}, ship.id}};
  for (const bool less_flashing : {false, true}) {
    studio.options.less_flashing = less_flashing;
    Flotilla flotilla;
    flotilla.update(studio.frame(), models);
    EXPECT_EQ(flotilla.vessels()[0].finish.flash == 0, less_flashing);
  }
}

}  // namespace
}  // namespace ironwake::render
