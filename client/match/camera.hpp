// The camera over the sea, and the lens that maps between the sea and the screen.
#pragma once

#include <glm/vec2.hpp>

#include "client/match/scene.hpp"

namespace ironwake::client {

/// A place on the screen in the interface's units, which are pixels divided by its scale.
using Point = glm::vec2;

/// Glides towards where it is sent. It looks down more steeply the farther off it is.
class Camera {
 public:
  static constexpr float nearest_m = 150;
  static constexpr float usual_m = 780;
  static constexpr float farthest_m = 2500;
  static constexpr Angle north = Angle{} - quarter_turn;

  Camera(Vec2 map_size_m, Vec2 focus);

  void look_at(Vec2 focus);

  /// Like look_at(), without the glide.
  void cut_to(Vec2 focus);

  /// Moves by a distance to the right (x) and towards the bottom (y) of the screen.
  void pan(Vec2 across_screen_m);

  /// Multiplies the distance, keeping `anchor` near its place on the screen.
  void zoom(float factor, Vec2 anchor);

  void set_distance(float distance_m);
  void turn(float radians) { goal_.facing += Angle::from_radians(radians); }
  void face(Angle facing) { goal_.facing = facing; }

  /// Adds to a tremor that dies away; 1 is the most.
  void shake(float strength);

  void advance(float elapsed_s);

  /// Ends the glide at once.
  void settle() { pose_ = goal_; }

  [[nodiscard]] Vec2 focus() const { return pose_.focus; }
  [[nodiscard]] float distance_m() const { return pose_.distance_m; }

  /// A direction on the screen, with y downwards, as a direction on the sea.
  [[nodiscard]] Vec2 to_sea(Vec2 across_screen) const;

  [[nodiscard]] Viewpoint viewpoint(float aspect) const;

 private:
  struct Pose {
    Vec2 focus;
    Angle facing = north;
    float distance_m = usual_m;
  };

  Vec2 map_size_m_;
  Pose pose_;
  Pose goal_;
  float tremor_ = 0;
  float tremor_s_ = 0;
};

class Lens {
 public:
  Lens() = default;
  Lens(const Viewpoint& viewpoint, Point screen);

  [[nodiscard]] Point screen() const { return screen_; }

  /// Where a place appears. One behind the camera gives a point far off the screen, on the side where it
  /// lies.
  [[nodiscard]] Point project(glm::vec3 place) const;
  [[nodiscard]] Point project(Vec2 at) const { return project(in_world(at)); }

  /// The point of the water under a point of the screen.
  [[nodiscard]] Vec2 water_at(Point point) const;

  [[nodiscard]] bool shows(Point point) const {
    return point.x >= 0 && point.y >= 0 && point.x <= screen_.x && point.y <= screen_.y;
  }

 private:
  glm::mat4 to_clip_{1};
  glm::mat4 from_clip_{1};
  glm::vec3 eye_{0, 1, 0};
  Point screen_{1, 1};
};

/// The share of a gap that closes in `elapsed_s`, when it falls by a factor of e every `settle_s`.
inline float easing(float elapsed_s, float settle_s) { return 1 - std::exp(-elapsed_s / settle_s); }

}  // namespace ironwake::client
