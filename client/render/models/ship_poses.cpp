#include "client/render/models/ship_poses.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace ironwake::client::render {
namespace {

constexpr glm::vec3 along_keel{1, 0, 0};
constexpr glm::vec3 abeam{0, 0, 1};

constexpr float most_heel_rad = 0.2F;
constexpr float heel_easing_per_s = 2.5F;
constexpr float recoil_return_per_s = 1.7F;
constexpr float flash_fade_per_s = 6;
constexpr float blinding_damage = 60;
constexpr float recoil_share = 0.26F;  ///< Of a barrel's reach.
constexpr float aerial_rps = 2.1F;
constexpr float gate_beyond_m = 70;
constexpr float gate_height_m = 22;

glm::mat4 pose(const Frame& frame, const SceneShip& ship, const ShipModel& model, float heel_rad) {
  const ShipClass& kind = frame.rules[ship.ship_class];
  const float phase = 2.4F * static_cast<float>(ship.id);
  const float side = index(ship.id) % 3 == 0 ? -1.0F : 1.0F;
  const bool fixed = ship.fixed;
  // Small boats are thrown about more, and sooner.
  const float lively = fixed ? 0 : (1 - ship.depth) * std::min(1.5F, 40 / kind.length_m);
  const float beat = frame.time_s * (0.9F + 20 / kind.length_m) + phase;
  const float planing = fixed ? 0 : square(ship.motion.speed_mps / 30) * lively;
  const float going = ship.sinking * ship.sinking;
  const float wreck = fixed ? 0.2F : 1;

  const float rise_m = 0.3F * lively * std::sin(beat) - ship.depth * (model.deck_m + 0.55F * model.high.y) -
                       going * (model.high.y + 0.2F * wreck * kind.length_m);
  const float pitch_rad = 0.018F * lively * std::sin(0.83F * beat + 1) + 0.04F * planing -
                          0.5F * ship.depth * (1 - ship.depth) + 0.5F * wreck * ramp(0.1F, 1, ship.sinking);
  const float list_rad =
      (fixed ? 0 : 0.13F * ramp(0.5F, 0, ship.health)) + 0.75F * wreck * ramp(0, 0.8F, ship.sinking);
  const float roll_rad = 0.045F * lively * std::sin(0.67F * beat + 2) + heel_rad + side * list_rad;

  const glm::mat4 level =
      pointing(in_world(ship.motion.position, rise_m), in_world(direction(ship.motion.heading)));
  return glm::rotate(glm::rotate(level, pitch_rad, abeam), roll_rad, along_keel);
}

/// Draws a ship out into a needle that runs into its gate. The nearer end goes first.
glm::mat4 warped(const glm::mat4& afloat, const glm::vec3& gate, float length_m, float warp) {
  const glm::vec3 to_gate = glm::inverse(afloat) * glm::vec4(gate, 1);
  const glm::vec3 end = along_keel * std::copysign(length_m / 2, to_gate.x);
  const glm::vec3 near = glm::mix(end, to_gate, square(ramp(0.1F, 0.7F, warp)));
  const glm::vec3 far = glm::mix(-end, to_gate, 0.99F * square(ramp(0.4F, 1, warp)));
  const float girth = mix(1, 0.06F, ramp(0.25F, 0.85F, warp));
  return afloat * glm::mat4(glm::vec4((near - far) / (2 * end.x), 0), glm::vec4(skyward * girth, 0),
                            glm::vec4(abeam * girth, 0), glm::vec4((near + far) / 2.0F, 1));
}

}  // namespace

glm::mat4 turned(const glm::mat4& placed, float angle_rad) {
  return glm::rotate(placed, -angle_rad, skyward);
}

glm::mat4 pointing(const glm::vec3& position, const glm::vec3& ahead) {
  const glm::vec3 aside = glm::cross(ahead, skyward);
  const bool defined = glm::dot(aside, aside) > 1e-8F;
  const glm::vec3 x = defined ? glm::normalize(ahead) : along_keel;
  const glm::vec3 z = defined ? glm::normalize(aside) : abeam;
  return {glm::vec4(x, 0), glm::vec4(glm::cross(z, x), 0), glm::vec4(z, 0), glm::vec4(position, 1)};
}

glm::mat4 Vessel::turret_to_world(const Turret& turret) const {
  const Mount& mount = kind.batteries[turret.battery].mounts[turret.mount];
  return turned(glm::translate(to_world, turret.pivot),
                mount.facing.radians() + ship.train_rad[turret.battery][turret.mount]);
}

glm::vec3 Figure::box_corner(unsigned corner, float room_m) const {
  return place(glm::mix(low - room_m, high + room_m, glm::bvec3(corner & 1U, corner & 2U, corner & 4U)));
}

Prop Vessel::prop(const Frame& frame, bool detailed) const {
  std::vector<Piece> pieces;
  pieces.reserve(model.turrets.size() + 2);
  for (const Turret& turret : model.turrets) {
    pieces.push_back({turret.triangles, turret_to_world(turret),
                      square(recoil[turret.battery]) * recoil_share * turret.muzzle.x});
  }
  pieces.push_back({detailed ? model.detailed_body : model.body, to_world});
  if (detailed && model.radar) {
    const float swing_rad = ship.sinking > 0 ? 0 : frame.time_s * aerial_rps + static_cast<float>(ship.id);
    pieces.push_back({model.aerial, turned(glm::translate(to_world, *model.radar), swing_rad)});
  }
  return {*this, std::move(pieces)};
}

ShipPoses::Memory& ShipPoses::memory(UnitId id) {
  if (index(id) >= memories_.size()) memories_.resize(index(id) + 1);
  return memories_[index(id)];
}

void ShipPoses::note(const Frame& frame, const Effect& effect) {
  for (const SceneShip& ship : frame.scene.ships) {
    const ShipClass& kind = frame.rules[ship.ship_class];
    if (effect.kind == EffectKind::fired && effect.ship == ship.id) {
      for (std::size_t slot = 0; slot < kind.batteries.size(); ++slot) {
        if (kind.batteries[slot].weapon == effect.weapon) memory(ship.id).recoil[slot] = 1;
      }
    } else if (effect.kind == EffectKind::hit_ship && !ship.fixed) {
      const Vec2 at = on_chart(effect.position);
      if (!within(at, nearest_point(keel(ship.motion, kind), at), kind.beam_m)) continue;
      memory(ship.id).flash = saturate(frame.rules[effect.weapon].damage / blinding_damage);
    }
  }
}

void ShipPoses::update(const Frame& frame, const Models& models) {
  for (Memory& past : memories_) {
    past.flash = approach(past.flash, 0, flash_fade_per_s * frame.elapsed_s);
    for (float& recoil : past.recoil) recoil = approach(recoil, 0, recoil_return_per_s * frame.elapsed_s);
  }
  for (const Effect& effect : frame.scene.effects) note(frame, effect);

  vessels_.clear();
  for (const SceneShip& ship : frame.scene.ships) {
    Memory& past = memory(ship.id);
    const float warp = ship.arriving ? 1 : ship.warp;
    if (warp != past.warp) past.inbound = warp < past.warp;
    past.warp = warp;
    if (warp >= 1) continue;
    // A ship leans out of its turn.
    const float lean_rad =
        std::clamp(-0.016F * ship.motion.turn_rps * ship.motion.speed_mps, -most_heel_rad, most_heel_rad);
    past.heel_rad = mix(past.heel_rad, lean_rad, saturate(heel_easing_per_s * frame.elapsed_s));
    const ShipModel& model = models[ship.ship_class];
    const Finish finish{
        frame.scene.team_colours[index(ship.owner.team)],
        std::max(0.3F * ramp(0.6F, 0, ship.health), 0.85F * ramp(0, 0.04F, ship.sinking)),
        std::max(frame.options.less_flashing ? 0 : 0.35F * past.flash,
                 0.25F * square(ship.spool) + 0.75F * ramp(0, 0.5F, warp)),
        ship.depth,
        1,
        ship.fixed ? 0 : ramp(0.9F, 2.4F, frame.lens.pixel_m(in_world(ship.motion.position)))};
    const ShipClass& kind = frame.rules[ship.ship_class];
    const float leap_m = (past.inbound ? -1.0F : 1.0F) * (gate_beyond_m + kind.length_m);
    const glm::vec3 gate =
        in_world(ship.motion.position + direction(ship.motion.heading) * leap_m, gate_height_m);
    const glm::mat4 afloat = pose(frame, ship, model, past.heel_rad);
    const Figure figure{warp > 0 ? warped(afloat, gate, kind.length_m, warp) : afloat, model.low, model.high,
                        finish};
    vessels_.push_back({figure, ship, kind, model, past.recoil, gate, past.inbound});
  }
}

const Vessel* ShipPoses::find(std::optional<UnitId> id) const {
  const auto found =
      std::ranges::find_if(vessels_, [&](const Vessel& vessel) { return vessel.ship.id == id; });
  return found == vessels_.end() ? nullptr : &*found;
}

}  // namespace ironwake::client::render
