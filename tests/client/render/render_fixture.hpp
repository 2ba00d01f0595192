// What the renderer's tests share: a sea with one island and its town, a camera, and a window of their own.
#pragma once

#include "client/render/frame.hpp"

namespace ironwake::client::render {

inline constexpr glm::ivec2 picture_px{320, 180};
inline constexpr Vec2 island_centre{512, 512};
inline constexpr float island_radius_m = 90;
inline constexpr Vec2 town_site{580, 512};
inline constexpr Vec2 open_sea{512, 830};

struct RenderFixture {
  /// Looks north at the open sea, with no ships on it.
  RenderFixture();

  void look_at(Vec2 focus, float distance_m, Angle facing = Angle::from_degrees(-90));

  /// Adds a ship of a stock class, heading east.
  SceneShip& launch(std::string_view ship_class, Team team, Vec2 at);

  [[nodiscard]] Frame frame(float elapsed_s = 0) const;

  std::shared_ptr<Rules> rules;
  std::shared_ptr<const Map> map;
  Scene scene;
  RenderOptions options;
};

/// Makes an OpenGL context current, with an offscreen window of picture_px.
void open_display();

/// What the window holds.
Image read_window();

}  // namespace ironwake::client::render
