#include "client/render/effects/blasts.hpp"

namespace ironwake::client::render {
namespace {

constexpr glm::vec3 flame_orange = rgb(0xffa53a);
constexpr glm::vec3 spark = rgb(0xffd977);
constexpr glm::vec3 gun_smoke = rgb(0xe6e0d6);
constexpr glm::vec3 black_smoke = rgb(0x38353a);
constexpr glm::vec3 dust = rgb(0xb59a6e);

/// Effects further than this from the picture are over before the camera could get there.
constexpr float notice_m = 300;

/// How big a weapon's blast is drawn.
float blast_m(const Weapon& weapon) { return 4 + 4.2F * std::sqrt(weapon.damage); }

/// The muzzle of the turret that is nearest to where a shell appeared.
glm::vec3 muzzle_of(const Vessel* shooter, const Effect& effect) {
  if (shooter == nullptr) return effect.position;
  const Turret* nearest = nullptr;
  const auto off_m = [&](const Turret& turret) {
    return distance(on_chart(shooter->place(turret.pivot)), on_chart(effect.position));
  };
  for (const Turret& turret : shooter->model.turrets) {
    if (shooter->kind.batteries[turret.battery].weapon != effect.weapon) continue;
    if (nearest == nullptr || off_m(turret) < off_m(*nearest)) nearest = &turret;
  }
  return nearest == nullptr ? effect.position
                            : glm::vec3(shooter->turret_to_world(*nearest) * glm::vec4(nearest->muzzle, 1));
}

void show_gunfire(const Emitter& emit, const Weapon& gun, const glm::vec3& muzzle, const glm::vec3& way) {
  constexpr float concussive_damage = 50;
  const float size_m = 0.2F * blast_m(gun);
  emit.flash(muzzle + way * (0.5F * size_m), size_m, flame_orange);
  emit.particles.add({.stance = Stance::streaking,
                      .picture = slot(Picture::streak),
                      .position = muzzle + way * (2.2F * size_m),
                      .velocity = way * (2.4F * size_m / streak_s),
                      .drag_per_s = 12,
                      .life_s = 0.12F,
                      .radius_m = 0.6F * size_m,
                      .last_radius_m = 0.4F * size_m,
                      .colour = tint(rgb(0xffe58a), 1),
                      .last_colour = tint(rgb(0xff7a1a), 0.9F)});
  for (const float reach : {0.3F, 1.0F, 1.7F}) {
    if (!emit.random.chance(gun.damage / 30 * emit.particles.room())) continue;
    emit.smoke(muzzle + way * (reach * size_m), way * (11 * reach), 0.95F * size_m, 1.5F,
               tint(gun_smoke, 0.55F));
  }
  if (gun.damage >= concussive_damage)
    emit.ripple(on_chart(muzzle + way * size_m), 2.4F * size_m, 0.7F, tint(white, 0.4F));
}

void show_fired(const Emitter& emit, const Vessel* shooter, const Effect& effect) {
  const Weapon& weapon = emit.frame.rules[effect.weapon];
  const glm::vec3 way = in_world(direction(effect.heading), 0.1F);
  switch (style_of(weapon).launch) {
    case LaunchStyle::gunfire: show_gunfire(emit, weapon, muzzle_of(shooter, effect), way); break;
    case LaunchStyle::rocket:
      emit.flash(effect.position, 8, flame_orange);
      for (int puff = 0; puff < 5; ++puff)
        emit.smoke(effect.position, emit.jitter(14), 8, 2, tint(white, 0.75F));
      break;
    case LaunchStyle::puff: emit.smoke(effect.position, way * 8.0F, 5, 1, tint(gun_smoke, 0.6F)); break;
    case LaunchStyle::splash: emit.splash(on_chart(effect.position), 11); break;
    case LaunchStyle::none: break;
  }
}

void show_splashed(const Emitter& emit, const Effect& effect) {
  const Weapon& weapon = emit.frame.rules[effect.weapon];
  const Vec2 at = on_chart(effect.position);
  const BurstStyle burst = style_of(weapon).burst;
  if (burst != BurstStyle::underwater && burst != BurstStyle::deep_plume) {
    emit.splash(at, (burst == BurstStyle::shell ? 1 : 0.4F) * blast_m(weapon));
    return;
  }
  // A blast under water lights it from below, and its ripple shows how far it reaches.
  emit.particles.add({.stance = Stance::laid,
                      .picture = slot(Picture::glow),
                      .position = effect.position,
                      .life_s = 0.7F,
                      .radius_m = weapon.radius_m,
                      .last_radius_m = 1.7F * weapon.radius_m,
                      .colour = light(rgb(0x9ffff0), 0.8F)});
  emit.foam(at, 0.9F * weapon.radius_m, 3.5F);
  emit.splash(at, blast_m(weapon));
}

void show_hit(const Emitter& emit, const Effect& effect) {
  const Weapon& weapon = emit.frame.rules[effect.weapon];
  const BurstStyle burst = style_of(weapon).burst;
  if (burst == BurstStyle::underwater) {
    show_splashed(emit, effect);
    return;
  }
  const float size_m = blast_m(weapon);
  if (burst == BurstStyle::plume || burst == BurstStyle::deep_plume)
    emit.splash(on_chart(effect.position), 1.25F * size_m);
  emit.explosion(effect.position, size_m);
  emit.sparks(effect.position + skyward, static_cast<int>(size_m / 4), 22 + size_m / 2, spark);
}

void show_hit_land(const Emitter& emit, const Effect& effect) {
  const float size_m = 0.7F * blast_m(emit.frame.rules[effect.weapon]);
  emit.particles.add({.stance = Stance::standing,
                      .animation = Animation::plume,
                      .position = effect.position,
                      .life_s = 1.1F,
                      .radius_m = size_m / 2,
                      .last_radius_m = size_m / 2,
                      .colour = tint(dust, 1)});
  emit.flash(effect.position, size_m / 4, flame_orange);
  emit.smoke(effect.position, skyward * 5.0F, size_m / 2.5F, 2.2F, tint(dust, 0.6F));
}

void show_shot_down(const Emitter& emit, const Vessel* defender, const Effect& effect) {
  constexpr int rounds = 7;
  constexpr float flight_s = 0.16F;
  emit.flash(effect.position, 11, flame_orange);
  emit.sparks(effect.position, 12, 35, spark);
  for (int puff = 0; puff < 3; ++puff)
    emit.smoke(effect.position, emit.jitter(12), 8, 1.8F, tint(black_smoke, 0.8F));
  if (defender == nullptr) return;
  const glm::vec3 gun = defender->place(defender->model.emitter);
  emit.flash(gun, 4, spark);
  for (int round = 0; round < rounds; ++round) {
    const glm::vec3 velocity = (effect.position + emit.jitter(7) - gun) / flight_s;
    emit.particles.add({.stance = Stance::streaking,
                        .picture = slot(Picture::streak),
                        .position = gun + velocity * streak_s,
                        .velocity = velocity,
                        .life_s = flight_s * 0.8F,
                        .radius_m = 0.6F,
                        .last_radius_m = 0.6F,
                        .colour = tint(spark, 1),
                        .last_colour = tint(flame_orange, 1),
                        .age_s = -0.045F * static_cast<float>(round)});
  }
}

void show_destroyed(const Emitter& emit, const Vessel* wreck, const Effect& effect) {
  const float length_m = wreck == nullptr ? 50 : wreck->kind.length_m;
  const bool base = wreck != nullptr && wreck->ship.fixed;
  const Vec2 at = on_chart(effect.position);
  const float size_m = 48 + 0.85F * length_m;
  if (wreck != nullptr && wreck->ship.depth > 0.5F) {
    emit.splash(at, size_m);
    emit.foam(at, length_m, 6);
    return;
  }
  // The fire waits a moment, so that the ship is seen to fly apart first.
  emit.explosion(in_world(at), size_m, 0.1F);
  emit.ripple(at, size_m, 0.8F, tint(white, 0.8F));
  emit.sparks(in_world(at, 6), 26, 40 + length_m / 3, spark);
  emit.particles.add({.stance = Stance::laid,
                      .picture = slot(Picture::puff),
                      .position = effect.position,
                      .life_s = 13,
                      .radius_m = 0.2F * length_m,
                      .last_radius_m = 0.75F * length_m,
                      .colour = tint(rgb(0x061426), 0.55F)});
  if (wreck == nullptr) return;
  for (int blast = 1; blast <= (base ? 12 : 3); ++blast) {
    const glm::vec3 aboard = emit.jitter(0.5F) * glm::vec3(length_m, 0, wreck->kind.beam_m);
    emit.explosion(wreck->place(aboard), size_m * emit.random.between(0.35F, 0.6F),
                   0.27F * static_cast<float>(blast));
  }
}

}  // namespace

void show_effect(const Emitter& emit, const ShipPoses& poses, const Effect& effect) {
  if (!emit.frame.lens.sees(effect.position, notice_m)) return;
  const Vessel* vessel = poses.find(effect.ship);
  switch (effect.kind) {
    case EffectKind::fired: show_fired(emit, vessel, effect); break;
    case EffectKind::splashed: show_splashed(emit, effect); break;
    case EffectKind::hit_ship: show_hit(emit, effect); break;
    case EffectKind::hit_land: show_hit_land(emit, effect); break;
    case EffectKind::shot_down: show_shot_down(emit, vessel, effect); break;
    case EffectKind::destroyed: show_destroyed(emit, vessel, effect); break;
  }
}

}  // namespace ironwake::client::render
