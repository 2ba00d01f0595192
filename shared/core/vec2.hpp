// Points and directions on the sea, in metres: x runs east and y south, as on the chart.
#pragma once

#include <algorithm>
#include <cmath>

namespace ironwake {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
  friend constexpr Vec2 operator/(Vec2 a, float scale) { return {a.x / scale, a.y / scale}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

constexpr float square(float value) { return value * value; }
constexpr float mix(float a, float b, float share) { return a + (b - a) * share; }
constexpr Vec2 mix(Vec2 a, Vec2 b, float share) { return a + (b - a) * share; }

/// `value` moved towards `goal` by at most `step`.
constexpr float approach(float value, float goal, float step) {
  return std::clamp(goal, value - step, value + step);
}

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

/// Positive when `b` points to starboard of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// A quarter turn clockwise on the chart.
constexpr Vec2 starboard(Vec2 ahead) { return {-ahead.y, ahead.x}; }

constexpr float distance_squared(Vec2 a, Vec2 b) { return dot(a - b, a - b); }
constexpr bool within(Vec2 a, Vec2 b, float range) { return distance_squared(a, b) <= square(range); }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }
inline bool is_finite(Vec2 a) { return std::isfinite(a.x) && std::isfinite(a.y); }

/// The unit vector along `a`, or zero when `a` has no direction.
inline Vec2 unit(Vec2 a) {
  const float size = length(a);
  return size > 1e-6F ? a / size : Vec2{};
}

struct Segment {
  Vec2 from;
  Vec2 to;
};

constexpr Vec2 nearest_point(Segment segment, Vec2 point) {
  const Vec2 along = segment.to - segment.from;
  const float size = dot(along, along);
  if (size <= 0) return segment.from;
  return segment.from + along * std::clamp(dot(point - segment.from, along) / size, 0.0F, 1.0F);
}

/// The shortest segment from a point of `a` to a point of `b`. It has no length where they cross.
constexpr Segment shortest_link(Segment a, Segment b) {
  const Vec2 along_a = a.to - a.from;
  const Vec2 along_b = b.to - b.from;
  if (const float turn = cross(along_a, along_b); turn != 0) {
    const float on_a = cross(b.from - a.from, along_b) / turn;
    const float on_b = cross(b.from - a.from, along_a) / turn;
    const Vec2 crossing = a.from + along_a * on_a;
    if (on_a >= 0 && on_a <= 1 && on_b >= 0 && on_b <= 1) return {crossing, crossing};
  }
  return std::min(
      {Segment{a.from, nearest_point(b, a.from)}, Segment{a.to, nearest_point(b, a.to)},
       Segment{nearest_point(a, b.from), b.from}, Segment{nearest_point(a, b.to), b.to}},
      [](Segment x, Segment y) { return distance_squared(x.from, x.to) < distance_squared(y.from, y.to); });
}

}  // namespace ironwake
