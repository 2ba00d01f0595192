#include "tests/client/render/render_fixture.hpp"

#include <csignal>

#include <SFML/Window/Window.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <sys/prctl.h>
#include <unistd.h>

#include "shared/rules/data_folder.hpp"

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

/// Xvfb picks a free display and names it down a pipe when it is ready. It ends with this process.
std::string start_xvfb() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe for Xvfb");
  const std::string descriptor = std::to_string(ends[1]);
  if (fork() == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    execlp("Xvfb", "Xvfb", "-displayfd", descriptor.c_str(), "-screen", "0", "640x480x24", "-nolisten", "tcp",
           "-noreset", nullptr);
    _exit(1);
  }
  close(ends[1]);
  std::string display = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
  close(ends[0]);
  if (display == ":") throw std::runtime_error("Xvfb did not start; install the package xvfb");
  return display;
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

void open_display() {
  static const bool started = setenv("DISPLAY", start_xvfb().c_str(), 1) == 0;
  static sf::Window window(sf::VideoMode(picture_px.x, picture_px.y), "", sf::Style::None,
                           sf::ContextSettings(0, 0, 0, 3, 3, sf::ContextSettings::Core));
  if (!started || !window.setActive()) throw std::runtime_error("cannot open an OpenGL window");
}

Image read_window() {
  Image image(picture_px.x, picture_px.y);
  glReadPixels(0, 0, picture_px.x, picture_px.y, GL_RGBA, GL_UNSIGNED_BYTE, image.cells().data());
  return image;
}

}  // namespace ironwake::client::render
