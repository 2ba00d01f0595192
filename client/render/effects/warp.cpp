#include "client/render/effects/warp.hpp"

namespace ironwake::client::render {
namespace {

constexpr glm::vec3 abyss = rgb(0x0a0838);

/// The furthest that anything here reaches from its ship.
constexpr float reach_m = 240;

/// The patch of sea that a ship's drive stirs.
struct Well {
  Vec2 centre;
  float radius_m = 0;
  glm::vec3 colour;  ///< Its team's.
  glm::vec3 hot;
};

Well well_of(const Frame& frame, const SceneShip& ship) {
  const glm::vec3 colour = frame.scene.team_colours[index(ship.owner.team)];
  return {ship.motion.position, 0.62F * frame.rules[ship.ship_class].length_m + 16, colour,
          glm::mix(colour, white, 0.6F)};
}

/// A dark whirlpool with bright arms, in a ring, and sparks that rise from it.
void show_well(const Emitter& emit, Sprites& sprites, const Well& well, float strength) {
  const float turn = 0.45F * emit.frame.time_s;
  sprites.lay(slot(Picture::dot), well.centre, 1.15F * well.radius_m, 0, tint(abyss, 0.6F * strength));
  sprites.lay(slot(Picture::vortex), well.centre, well.radius_m, turn,
              glm::vec4(well.colour, 0.6F) * (0.85F * strength));
  sprites.lay(slot(Picture::halo), well.centre, well.radius_m, 0, tint(well.hot, strength));
  for (int mote = emit.count(34 * strength); mote > 0; --mote) {
    const Vec2 out = around(emit.random.fraction()) * (emit.random.between(0.5F, 0.9F) * well.radius_m);
    emit.particles.add({.stance = Stance::streaking,
                        .picture = slot(Picture::streak),
                        .position = in_world(well.centre + out, 2),
                        .velocity = in_world(starboard(out) * 0.4F - out * 0.5F, 20),
                        .rise_mps2 = 150,
                        .life_s = 0.7F,
                        .radius_m = 0.9F,
                        .last_radius_m = 0.6F,
                        .colour = tint(white, 1),
                        .last_colour = tint(well.colour, 0.8F)});
  }
}

/// Lamps light one by one round the well, and hoops run along the hull, faster as the drive fills.
void show_spool(const Frame& frame, Sprites& sprites, const Well& well, const Vessel& vessel,
                float strength) {
  constexpr int lamps = 24;
  constexpr int hoops = 3;
  const float spool = vessel.ship.warp > 0 ? 1 : vessel.ship.spool;
  for (int lamp = 0; lamp < lamps; ++lamp) {
    const float share = static_cast<float>(lamp) / lamps;
    const float lit = saturate((spool - share) * lamps);
    sprites.lay(slot(Picture::dot), well.centre + around(share - 0.25F) * (1.05F * well.radius_m),
                mix(1.6F, 2.8F, lit), 0,
                tint(glm::mix(well.colour, white, lit), mix(0.5F, 1, lit) * strength));
  }
  const glm::vec3 ahead = in_world(direction(vessel.ship.motion.heading));
  for (int hoop = 0; hoop < hoops; ++hoop) {
    const float along =
        glm::fract(spool * (1 + 2 * spool) + vessel.ship.warp + static_cast<float>(hoop) / hoops);
    const float swell = std::sin(pi * along);
    sprites.hoop(slot(Picture::halo),
                 in_world(well.centre, 6) + ahead * ((along - 0.5F) * 1.2F * vessel.kind.length_m), ahead,
                 (0.6F * vessel.kind.beam_m + 10) * (0.6F + 0.4F * swell),
                 tint(well.hot, saturate(2 * swell) * strength));
  }
  sprites.face(slot(Picture::glow), vessel.centre(), well.radius_m, 0,
               light(well.hot, (0.3F + 0.15F * pulse(frame, 5)) * square(spool) * strength));
}

/// It depends on the ship's warp alone, so an arrival is a departure played backwards.
void show_leap(const Frame& frame, Sprites& sprites, const Well& well, const Vessel& vessel) {
  const float warp = vessel.ship.warp;
  const float glare = frame.options.less_flashing ? 0.4F : 1;
  const glm::vec3 way = vessel.gate - in_world(well.centre);
  const float open = ramp(0, 0.25F, warp) * ramp(1, 0.82F, warp);
  const float gate_m = (14 + 0.3F * well.radius_m) * open;
  sprites.hoop(slot(Picture::dot), vessel.gate, way, gate_m, tint(abyss, 1));
  sprites.hoop(slot(Picture::vortex), vessel.gate, way, gate_m, light(well.colour, 1));
  sprites.hoop(slot(Picture::halo), vessel.gate, way, gate_m, tint(well.hot, 1));

  const float streak = ramp(0.2F, 0.55F, warp) * ramp(1, 0.9F, warp);
  const glm::vec3 stern = vessel.place({0.6F * vessel.low.x, 4, 0});
  const glm::vec3 bow = vessel.place({0.6F * vessel.high.x, 4, 0});
  sprites.hoop(slot(Picture::glow), vessel.gate, way, gate_m, light(well.hot, streak));
  sprites.flare(stern, bow, vessel.kind.beam_m + 8, glm::vec4(well.colour, 0.5F) * streak);
  sprites.flare(stern, bow, 4, tint(white, streak));

  const float flash = ramp(0.65F, 0.88F, warp) * ramp(1, 0.88F, warp);
  sprites.face(slot(Picture::glow), vessel.gate, 55 * flash, 0, light(well.hot, 0.8F * glare));
  sprites.face(slot(Picture::star), vessel.gate, 70 * flash * glare, 0.1F * warp, tint(white, 1));
  const float shock = saturate((warp - 0.35F) / 0.65F);
  sprites.lay(slot(Picture::ring), well.centre, well.radius_m * (0.6F + 1.5F * shock), 0,
              tint(white, ramp(0, 0.1F, shock) * (1 - shock)));
}

/// A pillar of light, and rings that close in on the place.
void show_warning(const Frame& frame, Sprites& sprites, const Well& well) {
  constexpr float pillar_m = 110;
  for (const float lead : {0.0F, 0.5F}) {
    const float phase = glm::fract(0.9F * frame.time_s + lead);
    sprites.lay(slot(Picture::halo), well.centre, well.radius_m * mix(1.9F, 1, phase), 0,
                tint(well.colour, ramp(0, 0.6F, phase)));
  }
  const glm::vec3 foot = in_world(well.centre, 1);
  const float throb = 0.8F + 0.4F * pulse(frame, 1.8F);
  sprites.stretch(slot(Picture::streak), foot + skyward * pillar_m, foot, 9 * throb,
                  glm::vec4(well.colour, 0.6F) * 0.7F);
  sprites.stretch(slot(Picture::streak), foot + skyward * pillar_m, foot, 2.5F * throb, tint(white, 0.9F));
  sprites.face(slot(Picture::star), foot + skyward * 4.0F, 22 * throb, 0, tint(white, 1));
}

}  // namespace

void show_warps(const Emitter& emit, Sprites& sprites, const ShipPoses& poses) {
  const Frame& frame = emit.frame;
  for (const SceneShip& ship : frame.scene.ships) {
    if (!ship.arriving && ship.spool <= 0 && ship.warp <= 0) continue;
    if (!frame.lens.sees(in_world(ship.motion.position), reach_m)) continue;
    const Well well = well_of(frame, ship);
    if (ship.arriving) {
      show_well(emit, sprites, well, 1);
      show_warning(frame, sprites, well);
    }
    const Vessel* vessel = poses.find(ship.id);
    if (vessel == nullptr) continue;
    // A ship that leaves takes over its well from the spool, and one that arrives from the warning.
    const float leaping = vessel->inbound ? ramp(0, 0.7F, ship.warp) : ramp(0.9F, 0.4F, ship.warp);
    const float strength = ship.warp > 0 ? leaping : ramp(0, 0.3F, ship.spool);
    show_well(emit, sprites, well, strength);
    if (ship.warp <= 0 || !vessel->inbound)
      show_spool(frame, sprites, well, *vessel, strength * ramp(0.4F, 0, ship.warp));
    if (ship.warp > 0) show_leap(frame, sprites, well, *vessel);
  }
}

}  // namespace ironwake::client::render
