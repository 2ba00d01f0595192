#include "tests/client/render/render_fixture.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "shared/rules/data_folder.hpp"
#include "tests/client/platform/test_platform.hpp"

namespace ironwake::client::render {
namespace {

std::shared_ptr<const Map> one_island() {
  Coast coast(min_map_cells, min_map_cells);
  coast.each_cell([&](Cell cell) {
    if (within(centre_of(cell), island_centre, island_radius_m)) coast[cell] = Ground::land;
  });
  return std::make_shared<const Map>(coast, PerTeam<Vec2>{{{100, 100}, {924, 100}}}, 1,
                                     std::vector{town_site});
}

}  // namespace

RenderFixture::RenderFixture() : rules(std::make_shared<Rules>(load_rules())), map(one_island()) {
  scene.team_colours = {glm::vec3(0, 1, 0), glm::vec3(1, 0, 0), glm::vec3(1, 1, 0), glm::vec3(1, 0, 1)};
  look_at(open_sea, 250);
}

void RenderFixture::look_at(Vec2 focus, float distance_m, Angle facing) {
  const Vec2 pitch = direction(Angle::from_degrees(50)) * distance_m;
  const glm::vec3 eye = in_world(focus - direction(facing) * pitch.x, pitch.y);
  const float aspect = static_cast<float>(picture_px.x) / static_cast<float>(picture_px.y);
  scene.viewpoint = {glm::lookAt(eye, in_world(focus), skyward),
                     glm::perspective(radians(40), aspect, distance_m / 10, distance_m * 6), eye, focus};
}

SceneShip& RenderFixture::launch(std::string_view ship_class, Team team, Vec2 at) {
  const std::size_t number = scene.ships.size();
  const Owner owner = is_neutral(team) ? Owner{team} : owner_at(static_cast<SeatId>(team));
  const auto kind = std::ranges::find(rules->classes, ship_class, &ShipClass::id) - rules->classes.begin();
  return scene.ships.emplace_back(SceneShip{.id = static_cast<UnitId>(number),
                                            .ship_class = static_cast<ClassId>(kind),
                                            .motion = {at},
                                            .owner = owner});
}

Frame RenderFixture::frame(float elapsed_s) const {
  return {scene, *rules, options, Lens(scene.viewpoint, picture_px), 0, elapsed_s};
}

void open_display() { draw_offscreen(picture_px); }

Image read_window() {
  Image image(picture_px.x, picture_px.y);
  glReadPixels(0, 0, picture_px.x, picture_px.y, GL_RGBA, GL_UNSIGNED_BYTE, image.cells().data());
  return image;
}

}  // namespace ironwake::client::render
