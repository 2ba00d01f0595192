#include "client/match/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace ironwake::client {
namespace {

constexpr float field_of_view_rad = radians(40);
constexpr float nearest_pitch_rad = radians(35);
constexpr float farthest_pitch_rad = radians(60);
constexpr float glide_s = 0.09F;
constexpr float tremor_fade_s = 0.2F;

/// How far the strongest tremor moves the camera, as a share of its distance.
constexpr float tremor_reach = 0.008F;
constexpr Vec2 tremor_rps{47, 61};

float pitch_rad(float distance_m) {
  const float share =
      std::log(distance_m / Camera::nearest_m) / std::log(Camera::farthest_m / Camera::nearest_m);
  return mix(nearest_pitch_rad, farthest_pitch_rad, share);
}

}  // namespace

Camera::Camera(Vec2 map_size_m, Vec2 focus) : map_size_m_(map_size_m) { cut_to(focus); }

void Camera::look_at(Vec2 focus) {
  goal_.focus = {std::clamp(focus.x, 0.0F, map_size_m_.x), std::clamp(focus.y, 0.0F, map_size_m_.y)};
}

void Camera::cut_to(Vec2 focus) {
  look_at(focus);
  pose_.focus = goal_.focus;
}

Vec2 Camera::to_sea(Vec2 across_screen) const {
  const Vec2 ahead = direction(pose_.facing);
  return starboard(ahead) * across_screen.x - ahead * across_screen.y;
}

void Camera::pan(Vec2 across_screen_m) { look_at(goal_.focus + to_sea(across_screen_m)); }

void Camera::zoom(float factor, Vec2 anchor) {
  const float before_m = goal_.distance_m;
  set_distance(before_m * factor);
  look_at(mix(anchor, goal_.focus, goal_.distance_m / before_m));
}

void Camera::set_distance(float distance_m) {
  goal_.distance_m = std::clamp(distance_m, nearest_m, farthest_m);
}

void Camera::shake(float strength) { tremor_ = std::min(1.0F, tremor_ + strength); }

void Camera::advance(float elapsed_s) {
  const float share = easing(elapsed_s, glide_s);
  pose_.focus = mix(pose_.focus, goal_.focus, share);
  pose_.facing = mix(pose_.facing, goal_.facing, share);
  pose_.distance_m = mix(pose_.distance_m, goal_.distance_m, share);
  tremor_ *= 1 - easing(elapsed_s, tremor_fade_s);
  tremor_s_ = std::fmod(tremor_s_ + elapsed_s, 2 * pi);
}

Viewpoint Camera::viewpoint(float aspect) const {
  constexpr float near_share = 0.1F;
  constexpr float far_share = 6;
  const float range_m = pose_.distance_m;
  const float pitch = pitch_rad(range_m);
  const Vec2 wobble{std::sin(tremor_s_ * tremor_rps.x), std::sin(tremor_s_ * tremor_rps.y)};
  const Vec2 focus = pose_.focus + wobble * (tremor_ * tremor_reach * range_m);
  const glm::vec3 eye =
      in_world(focus - direction(pose_.facing) * (range_m * std::cos(pitch)), range_m * std::sin(pitch));
  return {glm::lookAt(eye, in_world(focus), {0, 1, 0}),
          glm::perspective(field_of_view_rad, aspect, range_m * near_share, range_m * far_share), eye, focus};
}

Lens::Lens(const Viewpoint& viewpoint, Point screen)
    : to_clip_(viewpoint.projection * viewpoint.view),
      from_clip_(glm::inverse(to_clip_)),
      eye_(viewpoint.eye),
      screen_(screen) {}

Point Lens::project(glm::vec3 place) const {
  const glm::vec4 clip = to_clip_ * glm::vec4(place, 1);
  return (Point(clip.x, -clip.y) / std::max(clip.w, 1.0F) + 1.0F) * screen_ / 2.0F;
}

Vec2 Lens::water_at(Point point) const {
  const Point clip = glm::clamp(point / screen_, 0.0F, 1.0F) * 2.0F - 1.0F;
  const glm::vec4 beyond = from_clip_ * glm::vec4(clip.x, -clip.y, 1, 1);
  const glm::vec3 ray = glm::vec3(beyond) / beyond.w - eye_;
  // The horizon is never on the screen, so every ray falls.
  const glm::vec3 water = eye_ - ray * (eye_.y / ray.y);
  return {water.x, water.z};
}

}  // namespace ironwake::client
