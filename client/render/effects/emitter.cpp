#include "client/render/effects/emitter.hpp"

namespace ironwake::client::render {
namespace {

constexpr float particle_gravity_mps2 = 38;

}  // namespace

glm::vec3 Emitter::jitter(float reach) const {
  const float rise = random.between(-1, 1);
  return in_world(around(random.fraction()) * std::sqrt(1 - rise * rise), rise) *
         (reach * std::sqrt(random.fraction()));
}

int Emitter::count(float per_s) const {
  return static_cast<int>(per_s * frame.elapsed_s + random.fraction());
}

int Emitter::puffs(float per_s) const {
  const float due = std::floor(frame.time_s * per_s) - std::floor((frame.time_s - frame.elapsed_s) * per_s);
  return random.chance(particles.room()) ? static_cast<int>(due) : 0;
}

void Emitter::smoke(const glm::vec3& at, const glm::vec3& velocity, float radius_m, float life_s,
                    const glm::vec4& colour) const {
  particles.add({.picture = slot(Picture::puff, random.below(puff_shapes)),
                 .position = at,
                 .velocity = velocity,
                 .drag_per_s = 1.6F,
                 .rise_mps2 = 1.5F * radius_m,
                 .life_s = life_s * random.between(0.8F, 1.2F),
                 .radius_m = 0.3F * radius_m,
                 .last_radius_m = radius_m * random.between(0.7F, 1.25F),
                 .colour = colour,
                 .last_colour = tint(glm::vec3(0.7F), 0.3F * colour.a),
                 .turn = random.between(-0.06F, 0.06F)});
}

void Emitter::flame(const glm::vec3& at, const glm::vec3& velocity, float radius_m) const {
  particles.add({.picture = slot(Picture::flame),
                 .position = at,
                 .velocity = velocity,
                 .drag_per_s = 1,
                 .rise_mps2 = 7 * radius_m,
                 .life_s = random.between(0.45F, 0.7F),
                 .radius_m = radius_m,
                 .last_radius_m = 0.5F * radius_m,
                 .colour = {1, 1, 1, 0.85F},
                 .last_colour = {0.95F, 0.4F, 0.2F, 0.8F},
                 .turn = random.between(-0.05F, 0.05F)});
}

void Emitter::flash(const glm::vec3& at, float radius_m, const glm::vec3& colour) const {
  const bool calm = frame.options.less_flashing;
  particles.add({.picture = slot(Picture::glow),
                 .position = at,
                 .life_s = 0.22F,
                 .radius_m = 1.8F * radius_m,
                 .last_radius_m = 2.2F * radius_m,
                 .colour = glm::vec4(colour, 0.45F) * (calm ? 0.3F : 0.9F)});
  if (calm) return;
  particles.add({.picture = slot(Picture::flash),
                 .position = at,
                 .life_s = 0.12F,
                 .radius_m = 1.4F * radius_m,
                 .last_radius_m = radius_m,
                 .colour = {1, 0.97F, 0.82F, 0.7F},
                 .turn = random.fraction()});
}

void Emitter::sparks(const glm::vec3& at, int number, float speed_mps, const glm::vec3& colour) const {
  for (int made = 0; made < number; ++made) {
    if (!random.chance(particles.room())) continue;
    particles.add({.stance = Stance::streaking,
                   .picture = slot(Picture::streak),
                   .position = at,
                   .velocity = jitter(speed_mps) + skyward * (0.6F * speed_mps),
                   .drag_per_s = 0.5F,
                   .rise_mps2 = -particle_gravity_mps2,
                   .life_s = speed_mps * random.between(0.01F, 0.025F),
                   .radius_m = 0.55F,
                   .last_radius_m = 0.3F,
                   .colour = tint(colour, 1),
                   .last_colour = tint(colour * colour * colour, 0.8F)});
  }
}

void Emitter::ripple(Vec2 at, float radius_m, float life_s, const glm::vec4& colour) const {
  particles.add({.stance = Stance::laid,
                 .picture = slot(Picture::ring),
                 .position = in_world(at),
                 .life_s = life_s,
                 .radius_m = 0.12F * radius_m,
                 .last_radius_m = radius_m,
                 .colour = colour,
                 .turn = random.fraction()});
}

void Emitter::foam(Vec2 at, float radius_m, float life_s) const {
  particles.add({.stance = Stance::laid,
                 .picture = slot(Picture::foam),
                 .position = in_world(at),
                 .life_s = life_s,
                 .radius_m = 0.4F * radius_m,
                 .last_radius_m = radius_m,
                 .colour = tint(rgb(0xe8fbff), 0.7F),
                 .turn = random.fraction()});
}

void Emitter::splash(Vec2 at, float height_m) const {
  const float life_s = 0.21F * std::sqrt(height_m) + 0.15F;
  const float radius_m = height_m * random.between(0.45F, 0.58F);
  particles.add({.stance = Stance::standing,
                 .animation = Animation::plume,
                 .position = in_world(at),
                 .life_s = life_s,
                 .radius_m = radius_m,
                 .last_radius_m = radius_m});
  ripple(at, 0.55F * height_m, 1.4F * life_s, tint(white, 0.75F));
  foam(at, 0.26F * height_m, 1.8F * life_s);
}

void Emitter::explosion(const glm::vec3& at, float size_m, float delay_s) const {
  const float life_s = 0.17F * std::sqrt(size_m);
  particles.add({.stance = Stance::standing,
                 .animation = Animation::fireball,
                 .position = at,
                 .life_s = life_s,
                 .radius_m = size_m / 2,
                 .last_radius_m = size_m / 2,
                 .age_s = -delay_s});
  ripple(on_chart(at), 0.6F * size_m, 1.6F * life_s, tint(white, 0.6F));
  particles.add({.stance = Stance::laid,
                 .picture = slot(Picture::glow),
                 .position = at,
                 .life_s = 0.6F * life_s,
                 .radius_m = 0.6F * size_m,
                 .last_radius_m = 0.8F * size_m,
                 .colour = glm::vec4(1, 0.55F, 0.15F, 0.6F) * (frame.options.less_flashing ? 0.35F : 1),
                 .age_s = -delay_s});
}

}  // namespace ironwake::client::render
