// Sprites that live on by themselves: smoke, flames, sparks, ripples and animated explosions.
#pragma once

#include "client/render/effects/sprites.hpp"

namespace ironwake::client::render {

/// A streak is as long as the way that it goes in this time.
inline constexpr float streak_s = 0.07F;

enum class Stance : std::uint8_t {
  facing,     ///< Turned to the camera.
  laid,       ///< Flat on the water.
  streaking,  ///< Drawn out along its path.
  standing,   ///< An animation on its base.
};

struct Particle {
  Stance stance = Stance::facing;
  Slot picture{};
  Animation animation{};  ///< Instead of the picture, when standing.
  glm::vec3 position{0};
  glm::vec3 velocity{0};
  float drag_per_s = 0;  ///< How quickly it takes up the wind.
  float rise_mps2 = 0;   ///< Negative for what falls. That ends in the sea.
  float life_s = 1;
  float radius_m = 1;
  float last_radius_m = 1;  ///< It grows quickly at first.
  glm::vec4 colour{1};
  glm::vec4 last_colour{0};
  float turn = 0;
  float age_s = 0;  ///< Negative while it waits to appear.
};

class Particles {
 public:
  void add(const Particle& particle);
  void forget() { particles_.clear(); }
  void advance(float elapsed_s);
  void draw(const Frame& frame, Sprites& sprites);

  /// From 1 down, as the picture fills up with particles: the share of its smoke that a source should make.
  [[nodiscard]] float room() const { return room_; }

 private:
  std::vector<Particle> particles_;
  float room_ = 1;
};

}  // namespace ironwake::client::render
