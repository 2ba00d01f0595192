// The particles that every effect is made of: smoke, flames, flashes, sparks, ripples, splashes and
// explosions.
#pragma once

#include "client/render/effects/particles.hpp"
#include "shared/core/random.hpp"

namespace ironwake::client::render {

inline constexpr glm::vec3 white{1};

/// Smoke is made this far outside the picture too, since it drifts in.
inline constexpr float drift_m = 120;

/// Makes the particles of one frame.
struct Emitter {
  const Frame& frame;
  Particles& particles;
  Random& random;

  /// A random vector no longer than `reach`.
  [[nodiscard]] glm::vec3 jitter(float reach) const;

  /// How many times something that happens `per_s` times a second happens in this frame.
  [[nodiscard]] int count(float per_s) const;

  /// Likewise, but evenly spaced, so that a column of smoke has no gaps while there is room for it.
  [[nodiscard]] int puffs(float per_s) const;

  void smoke(const glm::vec3& at, const glm::vec3& velocity, float radius_m, float life_s,
             const glm::vec4& colour) const;
  void flame(const glm::vec3& at, const glm::vec3& velocity, float radius_m) const;
  void flash(const glm::vec3& at, float radius_m, const glm::vec3& colour) const;
  void sparks(const glm::vec3& at, int number, float speed_mps, const glm::vec3& colour) const;
  void ripple(Vec2 at, float radius_m, float life_s, const glm::vec4& colour) const;
  void foam(Vec2 at, float radius_m, float life_s) const;

  /// These two have two parts each: an animation that stands on the water, and a ripple that lies on it.
  void splash(Vec2 at, float height_m) const;
  void explosion(const glm::vec3& at, float size_m, float delay_s = 0) const;
};

}  // namespace ironwake::client::render
