// Smooth seeded noise, the same on every machine, for coasts and hills.
#pragma once

#include "shared/core/random.hpp"
#include "shared/core/vec2.hpp"

namespace ironwake {

/// Gradient noise with features about one unit across, roughly in [-1, 1].
inline float noise(Vec2 at, std::uint64_t seed) {
  const Vec2 corner{std::floor(at.x), std::floor(at.y)};
  const Vec2 part = at - corner;
  const auto x = static_cast<std::uint64_t>(static_cast<std::int64_t>(corner.x));
  const auto y = static_cast<std::uint64_t>(static_cast<std::int64_t>(corner.y));
  const auto slope = [&](unsigned east, unsigned south) {
    const std::uint64_t bits = scramble(seed * 0x9e3779b97f4a7c15U + ((x + east) << 32U) + y + south);
    const Vec2 gradient{static_cast<float>(static_cast<std::int16_t>(bits)),
                        static_cast<float>(static_cast<std::int16_t>(bits >> 16U))};
    return dot(gradient, part - Vec2{static_cast<float>(east), static_cast<float>(south)}) / 20000;
  };
  const auto ease = [](float t) { return t * t * (3 - 2 * t); };
  return mix(mix(slope(0, 0), slope(1, 0), ease(part.x)), mix(slope(0, 1), slope(1, 1), ease(part.x)),
             ease(part.y));
}

/// Octaves of noise, each twice as fine and half as strong as the last.
inline float fractal_noise(Vec2 at, std::uint64_t seed, int octaves) {
  float sum = 0;
  float strength = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += strength * noise(at, seed++);
    at = Vec2{at.x * 1.6F - at.y * 1.2F, at.x * 1.2F + at.y * 1.6F};  // Turned, so that no lattice shows.
    strength /= 2;
  }
  return sum;
}

}  // namespace ironwake
