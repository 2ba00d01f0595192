// Headings and bearings, with trigonometry that gives the same bits on every machine.
#pragma once

#include <cstdint>
#include <numbers>

#include "shared/core/vec2.hpp"

namespace ironwake {

inline constexpr float pi = std::numbers::pi_v<float>;
constexpr float radians(float degrees) { return degrees * (pi / 180); }

/// A fraction of a turn that wraps by itself. Zero is east, and it grows clockwise on the chart.
struct Angle {
  std::uint32_t steps = 0;  ///< 2^32 to the turn.

  static constexpr float steps_per_radian = 2147483648.0F / pi;

  static constexpr Angle from_radians(float value) {
    return {static_cast<std::uint32_t>(static_cast<std::int64_t>(value * steps_per_radian))};
  }
  static constexpr Angle from_degrees(float value) { return from_radians(ironwake::radians(value)); }

  /// In [-pi, pi], so a difference of two angles is the short way round.
  [[nodiscard]] constexpr float radians() const {
    return static_cast<float>(static_cast<std::int32_t>(steps)) / steps_per_radian;
  }

  friend constexpr bool operator==(Angle, Angle) = default;
  friend constexpr Angle operator+(Angle a, Angle b) { return {a.steps + b.steps}; }
  friend constexpr Angle operator-(Angle a, Angle b) { return {a.steps - b.steps}; }
  constexpr Angle& operator+=(Angle other) { return *this = *this + other; }
};

inline constexpr Angle quarter_turn{1U << 30U};
inline constexpr Angle half_turn{1U << 31U};

/// The size of the smaller gap between two angles, in radians.
inline float separation(Angle a, Angle b) { return std::abs((a - b).radians()); }

constexpr Angle mix(Angle a, Angle b, float share) {
  return a + Angle::from_radians((b - a).radians() * share);
}

/// `from` turned the short way towards `to` by at most `step_rad`.
constexpr Angle approach(Angle from, Angle to, float step_rad) {
  return from + Angle::from_radians(std::clamp((to - from).radians(), -step_rad, step_rad));
}

/// The unit vector along `angle`, to within 1e-5.
constexpr Vec2 direction(Angle angle) {
  // Fold into the half turn around east, where short Taylor series are enough.
  const bool westward = ((angle + quarter_turn).steps & half_turn.steps) != 0;
  const float x = (westward ? angle + half_turn : angle).radians();
  const float s = x * x;
  const float sine = x * (1 + s * (-1.0F / 6 + s * (1.0F / 120 + s * (-1.0F / 5040 + s * (1.0F / 362880)))));
  const float cosine =
      1 + s * (-0.5F + s * (1.0F / 24 + s * (-1.0F / 720 + s * (1.0F / 40320 - s * (1.0F / 3628800)))));
  return westward ? Vec2{-cosine, -sine} : Vec2{cosine, sine};
}

/// The angle of `vector`, to within 0.001 degrees. A zero vector bears east.
inline Angle bearing(Vec2 vector) {
  const float east = std::abs(vector.x);
  const float south = std::abs(vector.y);
  if (east + south <= 0) return {};
  // Measured from the diagonal, the tangent stays in [-1, 1] for the whole quadrant.
  const float t = (south - east) / (south + east);
  const float s = t * t;
  const float arctangent =
      t * (0.9998660F + s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208351F))));
  const float in_quadrant = pi / 4 + arctangent;
  const float in_half = vector.x < 0 ? pi - in_quadrant : in_quadrant;
  return Angle::from_radians(vector.y < 0 ? -in_half : in_half);
}

}  // namespace ironwake
