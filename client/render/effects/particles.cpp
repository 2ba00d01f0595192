#include "client/render/effects/particles.hpp"

namespace ironwake::client::render {
namespace {

constexpr std::size_t most_particles = 6000;

/// What particles may cost a frame before smoke thins, by quality, in whole pictures filled.
constexpr std::array fill_budget{0.3F, 0.7F, 4.0F};

/// Setting a sprite up costs about as much as filling this many pixels.
constexpr float set_up_px = 90;

}  // namespace

void Particles::add(const Particle& particle) {
  if (particles_.size() < most_particles) particles_.push_back(particle);
}

void Particles::advance(float elapsed_s) {
  for (Particle& particle : particles_) {
    particle.age_s += elapsed_s;
    if (particle.age_s <= 0) continue;
    particle.velocity += (wind_mps - particle.velocity) * saturate(particle.drag_per_s * elapsed_s);
    particle.velocity.y += particle.rise_mps2 * elapsed_s;
    particle.position += particle.velocity * elapsed_s;
  }
  std::erase_if(particles_, [](const Particle& particle) {
    return particle.age_s >= particle.life_s || (particle.rise_mps2 < 0 && particle.position.y < 0);
  });
}

void Particles::draw(const Frame& frame, Sprites& sprites) {
  const Lens& lens = frame.lens;
  float filled_px = 0;
  for (const Particle& particle : particles_) {
    const float age = particle.age_s / particle.life_s;
    const float radius_m = mix(particle.last_radius_m, particle.radius_m, square(1 - age));
    if (age < 0 || !lens.sees(particle.position, 2 * radius_m)) continue;
    filled_px += set_up_px + square(2 * radius_m / lens.pixel_m(particle.position));
    const glm::vec4 colour = glm::mix(particle.colour, particle.last_colour, age) * saturate(4 * (1 - age));
    switch (particle.stance) {
      case Stance::facing:
        sprites.face(particle.picture, particle.position, radius_m, particle.turn, colour);
        break;
      case Stance::laid:
        sprites.lay(particle.picture, on_chart(particle.position), radius_m, particle.turn, colour);
        break;
      case Stance::streaking:
        sprites.stretch(particle.picture, particle.position - particle.velocity * streak_s, particle.position,
                        radius_m, colour);
        break;
      case Stance::standing:
        sprites.stand(particle.animation, age, particle.position, 2 * radius_m, particle.colour);
        break;
    }
  }
  const float budget_px = fill_budget[index(frame.options.quality)] * lens.area_px();
  room_ = 1 / std::max(1.0F, square(filled_px / budget_px));
}

}  // namespace ironwake::client::render
