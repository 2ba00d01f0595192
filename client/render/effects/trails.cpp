#include "client/render/effects/trails.hpp"

namespace ironwake::client::render {
namespace {

constexpr glm::vec3 shade = rgb(0x00142e);
constexpr glm::vec3 plasma = rgb(0x7fe9ff);

/// Fires break out one after another as the hull goes, each always in the same place.
void show_damage(const Emitter& emit, const Vessel& vessel) {
  constexpr std::array outbreaks{0.7F, 0.45F, 0.25F};
  constexpr float smoulder = 0.2F;  // How much more damage turns smoke to flame.
  const SceneShip& ship = vessel.ship;
  const float health = ship.sinking > 0 ? 0 : ship.health;
  const glm::vec3 way = in_world(velocity(ship.motion));
  const float size_m = 0.25F * std::sqrt(vessel.kind.length_m + 2 * vessel.kind.beam_m);
  for (std::size_t fire = 0; fire < outbreaks.size(); ++fire) {
    const float outbreak = outbreaks[fire];
    const glm::vec3 seat =
        vessel.place(vessel.model.fires[(fire + index(ship.id)) % vessel.model.fires.size()]);
    if (health > outbreak || seat.y < 0) continue;
    const float burning = ramp(outbreak - smoulder / 2, outbreak - smoulder, health);
    const glm::vec4 colour = tint(glm::mix(rgb(0xb4b2b6), rgb(0x434046), burning), 0.6F + 0.3F * burning);
    for (int puff = emit.puffs(7.5F); puff > 0; --puff) {
      emit.smoke(seat + skyward * ((1 + 2 * burning) * size_m), way * 0.7F + emit.jitter(4) + skyward * 12.0F,
                 size_m * (3 + 1.4F * burning), 2.8F, colour);
    }
    for (int tongue = emit.count(15 * burning); tongue > 0; --tongue) {
      emit.flame(seat + skyward * size_m + emit.jitter(1.2F * size_m), way,
                 size_m * emit.random.between(1.6F, 2.7F));
    }
  }
}

void show_exhaust(const Emitter& emit, const Vessel& vessel) {
  const Motion& motion = vessel.ship.motion;
  const float per_s = 3 + std::floor(0.2F * std::abs(motion.speed_mps));
  for (const glm::vec3& funnel : vessel.model.funnels) {
    if (!emit.random.chance(emit.particles.room())) continue;
    for (int puff = emit.puffs(per_s); puff > 0; --puff) {
      emit.smoke(vessel.place(funnel), in_world(velocity(motion) * 0.6F, 5), 5, 1.5F,
                 is_neutral(vessel.ship.owner.team) ? tint(rgb(0x3a3538), 0.6F) : tint(rgb(0xe9e9ee), 0.36F));
    }
  }
}

/// Water boils round a ship that is going down or diving.
void show_boil(const Emitter& emit, const Vessel& vessel) {
  const ShipClass& kind = vessel.kind;
  for (int patch = emit.count(9); patch > 0; --patch) {
    const glm::vec3 at = vessel.place(emit.jitter(0.5F) * glm::vec3(kind.length_m, 0, kind.beam_m));
    emit.foam(on_chart(at), 5 + 0.13F * kind.length_m, 2);
  }
}

void show_shield(const Frame& frame, Sprites& sprites, const Vessel& vessel) {
  const glm::vec3 colour = glm::mix(vessel.finish.team_colour, white, 0.55F);
  const float radius_m = 0.6F * vessel.kind.length_m + 3;
  const float strength = 0.6F + 0.25F * pulse(frame, 1.2F);
  sprites.face(slot(Picture::bubble), in_world(vessel.ship.motion.position, 3), radius_m, 0,
               glm::vec4(colour, 0.5F) * strength);
  sprites.lay(slot(Picture::ring), vessel.ship.motion.position, radius_m, frame.time_s / 9,
              tint(colour, 0.6F * strength));
}

/// A bright core in a halo, with two strands winding round it and motes that stream to the target.
void show_beam(const Emitter& emit, Sprites& sprites, const Vessel& shooter, const Vessel& target) {
  constexpr int links = 22;
  constexpr float mote_mps = 150;
  const Frame& frame = emit.frame;
  const glm::vec3 from = shooter.place(shooter.model.emitter);
  const Vec2 centre = target.ship.motion.position;
  const glm::vec3 to = in_world(centre + track(centre, on_chart(from)) * (0.45F * target.kind.beam_m),
                                target.model.deck_m + 1);
  const glm::vec3 halo = glm::mix(plasma, shooter.finish.team_colour, 0.6F);
  const float throb = 0.85F + 0.3F * pulse(frame, 7);
  sprites.link(from, to, 8 * throb, glm::vec4(halo, 0.55F));
  sprites.link(from, to, 2.6F * throb, tint(white, 1));
  const glm::mat4 axes = pointing(from, to - from);
  const auto strand = [&](int link, float phase) {
    const float share = static_cast<float>(link) / links;
    const Vec2 out = around(3.5F * share - 2.5F * frame.time_s + phase) *
                     (4.5F * std::sqrt(std::sin(pi * share * 0.999F)));
    return glm::vec3(axes * glm::vec4(share * glm::distance(from, to), out.x, out.y, 1));
  };
  for (int link = 0; link < links; ++link) {
    for (const float phase : {0.0F, 0.5F})
      sprites.link(strand(link, phase), strand(link + 1, phase), 1, {0.7F, 0.95F, 1, 0.5F});
  }
  for (const glm::vec3& end : {from, to}) {
    sprites.face(slot(Picture::glow), end, 14 * throb, 0, glm::vec4(halo, 0.4F));
    sprites.face(slot(Picture::flash), end, 9 * throb, frame.options.less_flashing ? 0 : frame.time_s,
                 tint(white, 1));
  }
  for (int mote = emit.count(45); mote > 0; --mote) {
    emit.particles.add({.picture = slot(Picture::dot),
                        .position = glm::mix(from, to, 0.8F * emit.random.fraction()) + emit.jitter(6),
                        .velocity = glm::vec3(axes[0]) * (mote_mps / 3) + emit.jitter(9),
                        .life_s = 0.55F,
                        .radius_m = 1.3F,
                        .last_radius_m = 0.5F,
                        .colour = tint(white, 1),
                        .last_colour = tint(halo, 0.8F)});
  }
  emit.sparks(to, emit.count(36), 34, plasma);
}

/// A tracer in its team's colour, with a white-hot head and a shadow that shows how high it is.
void show_shell(const Frame& frame, Sprites& sprites, const SceneShot& shot, const Weapon& gun) {
  const float radius_m = 0.9F + 0.24F * std::sqrt(gun.damage);
  const glm::vec3 tail = shot.velocity * std::min(shot.age_s + 0.02F, 0.06F + 0.02F * std::sqrt(gun.damage));
  const glm::vec3 colour = glm::mix(frame.scene.team_colours[index(shot.team)], white, 0.35F);
  sprites.stretch(slot(Picture::streak), shot.position - tail, shot.position, radius_m, tint(colour, 0.95F));
  sprites.stretch(slot(Picture::streak), shot.position - tail * 0.55F, shot.position, 0.75F * radius_m,
                  tint(rgb(0xffd75e), 1));
  sprites.face(slot(Picture::dot), shot.position - tail * 0.1F,
               std::max(0.62F * radius_m, frame.lens.pixel_m(shot.position)), 0, tint(rgb(0xfffbe6), 1));
  sprites.lay(slot(Picture::glow), on_chart(shot.position), 2.2F * radius_m, 0, tint(shade, 0.4F));
}

void show_missile(const Emitter& emit, Sprites& sprites, const SceneShot& shot) {
  const glm::vec3 nozzle = shot.position - shot.velocity * 0.04F;
  sprites.stretch(slot(Picture::streak), nozzle - shot.velocity * 0.13F, nozzle, 1.7F,
                  tint(rgb(0xffc247), 1));
  sprites.face(slot(Picture::glow), nozzle, 7 + 2 * pulse(emit.frame, 9), 0, {1, 0.7F, 0.3F, 0.4F});
  sprites.lay(slot(Picture::glow), on_chart(shot.position), 5, 0, tint(shade, 0.45F));
  const int puffs = emit.count(46 * std::max(0.5F, emit.particles.room()));
  for (int puff = 0; puff < puffs; ++puff) {
    const float since_s = emit.frame.elapsed_s * static_cast<float>(puff) / static_cast<float>(puffs);
    emit.smoke(nozzle - shot.velocity * (0.06F + since_s), emit.jitter(1.5F), 4.6F, 1.3F, tint(white, 0.8F));
  }
}

/// Smoke thins over any ship that the player can see all the same.
float thickness(const Scene& scene, Vec2 at, float cloud_m) {
  float least = 1;
  for (const SceneShip& ship : scene.ships) {
    least = std::min(least, mix(0.35F, 1, ramp(0.35F, 0.8F, distance(ship.motion.position, at) / cloud_m)));
  }
  return least;
}

/// The same puffs every frame, so the cloud covers just what it hides, even when it is first seen late.
void show_smoke_screen(const Frame& frame, Sprites& sprites, const SceneShot& shot, float radius_m) {
  constexpr int puffs = 15;
  constexpr float golden_turn = 0.381966F;
  const float grown = 1 - square(1 - saturate(shot.age_s / 1.4F));
  const float opacity = 0.52F * ramp(0, 0.5F, shot.age_s) * ramp(0, 2, shot.left_s);
  // A cloud that fills much of the picture does without every third puff, and then another third.
  const float height_share =
      radius_m / frame.lens.pixel_m(shot.position) / static_cast<float>(frame.lens.size_px.y);
  const float bulk = frame.options.quality == Quality::high ? 0 : height_share;
  const std::array kept{1.0F, ramp(0.3F, 0.22F, bulk), ramp(0.55F, 0.42F, bulk)};
  Random random(shot.key);
  for (int puff = 0; puff < puffs; ++puff) {
    const float out = std::sqrt((static_cast<float>(puff) + 0.3F) / puffs);
    const float turn =
        static_cast<float>(puff) * golden_turn + frame.time_s * random.between(-0.004F, 0.004F);
    const float swell =
        random.between(0.42F, 0.52F) + 0.04F * std::sin(frame.time_s * 0.9F + static_cast<float>(puff));
    const Slot picture = slot(Picture::puff, random.below(puff_shapes));
    const Vec2 at = on_chart(shot.position) + around(turn) * (0.72F * out * radius_m * grown);
    const float share = kept[static_cast<std::size_t>(puff) % kept.size()] * (1.5F - (kept[1] + kept[2]) / 4);
    if (share <= 0) continue;
    sprites.face(picture, in_world(at, mix(0.15F, 0.03F, out) * radius_m),
                 radius_m * swell * mix(0.3F, 1, grown), 0,
                 tint(glm::mix(white, rgb(0xd9e8f2), out),
                      opacity * share * thickness(frame.scene, at, radius_m) * mix(1.15F, 0.8F, out)));
  }
}

/// Rings that spread from something afloat, to draw the eye to it.
void show_pings(const Frame& frame, Sprites& sprites, const SceneShot& shot, float radius_m, float per_s) {
  const glm::vec3 colour = glm::mix(frame.scene.team_colours[index(shot.team)], white, 0.3F);
  for (const float lead : {0.0F, 0.5F}) {
    const float phase = glm::fract(shot.age_s * per_s + lead);
    sprites.lay(slot(Picture::ring), on_chart(shot.position), radius_m * mix(0.2F, 1, phase), lead,
                tint(colour, 0.9F * ramp(0, 0.15F, phase) * (1 - phase)));
  }
}

}  // namespace

void show_vessel(const Emitter& emit, Sprites& sprites, const ShipPoses& poses, const Vessel& vessel) {
  const SceneShip& ship = vessel.ship;
  if (const Vessel* target = poses.find(ship.beam_target)) show_beam(emit, sprites, vessel, *target);
  if (ship.warp > 0 || !emit.frame.lens.sees(vessel.centre(), vessel.radius_m() + drift_m)) return;
  show_damage(emit, vessel);
  if (ship.sinking > 0 || (ship.depth > 0.05F && ship.depth < 0.95F)) show_boil(emit, vessel);
  if (ship.sinking <= 0 && ship.depth <= 0) show_exhaust(emit, vessel);
  if (ship.shielded) show_shield(emit.frame, sprites, vessel);
}

void show_shot(const Emitter& emit, Sprites& sprites, const SceneShot& shot) {
  constexpr float decoy_ping_m = 42;
  const Frame& frame = emit.frame;
  const Weapon& weapon = frame.rules[shot.weapon];
  if (!frame.lens.sees(shot.position, drift_m + weapon.radius_m)) return;
  switch (style_of(weapon).trail) {
    case TrailStyle::tracer: show_shell(frame, sprites, shot, weapon); break;
    case TrailStyle::exhaust: show_missile(emit, sprites, shot); break;
    case TrailStyle::cloud: show_smoke_screen(frame, sprites, shot, weapon.radius_m); break;
    case TrailStyle::slow_pings: show_pings(frame, sprites, shot, weapon.radius_m, 0.3F); break;
    case TrailStyle::quick_pings: show_pings(frame, sprites, shot, decoy_ping_m, 0.8F); break;
    case TrailStyle::wake:
      // Its team's colour glows at its nose, and leaves its body to be seen through the water.
      sprites.lay(slot(Picture::glow), on_chart(shot.position) + unit(on_chart(shot.velocity)) * 5, 8, 0,
                  tint(frame.scene.team_colours[index(shot.team)], 0.9F));
      break;
    case TrailStyle::shadow:
      sprites.lay(slot(Picture::glow), on_chart(shot.position), 4, 0, tint(shade, 0.5F));
      break;
    case TrailStyle::none: break;
  }
}

}  // namespace ironwake::client::render
