#include "client/render/ships.hpp"

namespace ironwake::render {
namespace {

constexpr float ordnance_radius_m = 8;
constexpr float torpedo_depth_m = 1.6F;

std::optional<Piece> ordnance_piece(const Frame& frame, const Models& models, const SceneShot& shot) {
  const Vec2 at = on_chart(shot.position);
  const float phase = frame.time_s * 1.7F + static_cast<float>(shot.key % 64);
  const glm::mat4 bobbing = pointing(in_world(at, 0.35F * std::sin(phase)),
                                     {1, 0.14F * std::cos(phase), 0.3F * std::sin(phase / 3)});
  switch (frame.rules[shot.weapon].kind) {
    case WeaponKind::torpedo:
      return Piece{models.torpedo, pointing(in_world(at, -torpedo_depth_m), shot.velocity)};
    case WeaponKind::missile: return Piece{models.missile, pointing(shot.position, shot.velocity)};
    case WeaponKind::depth_charge: return Piece{models.depth_charge, pointing(shot.position, shot.velocity)};
    case WeaponKind::mine: return Piece{models.mine, bobbing};
    case WeaponKind::decoy: return Piece{models.decoy, bobbing};
    default: return std::nullopt;
  }
}

}  // namespace

void Ships::build(const Models& models) { geometry_.set(models.mesh.vertices, models.mesh.indices); }

void Ships::draw_pieces(const Finish& finish) {
  program_.set("team_colour", glm::vec4(finish.team_colour, 1));
  for (const Piece& piece : pieces_) {
    program_.set("to_world", piece.to_world);
    program_.set("state", glm::vec4(finish.scorch, finish.flash, piece.recoil_m, 0));
    geometry_.draw(piece.triangles);
  }
  pieces_.clear();
}

void Ships::draw_alone(const Frame& frame, const Vessel& vessel, const glm::mat4& to_clip) {
  begin(Pass::veneer);
  program_.use();
  program_.set("camera", to_clip);
  vessel.add_pieces(frame, pieces_);
  draw_pieces(vessel.finish);
}

void Ships::draw_ordnance(const Frame& frame, const Models& models) {
  begin(Pass::veneer);
  program_.use();
  program_.set("camera", frame.lens.to_clip);
  for (const SceneShot& shot : frame.scene.shots) {
    const std::optional<Piece> piece = ordnance_piece(frame, models, shot);
    if (!piece || !frame.lens.sees(shot.position, ordnance_radius_m)) continue;
    pieces_.push_back(*piece);
    draw_pieces({frame.scene.team_colours[index(shot.team)]});
  }
}

void Ships::draw(const Frame& frame, const Models& models, std::span<const Vessel> vessels, const Target&) {
  draw_ordnance(frame, models);
  for (const Vessel& vessel : vessels) {
    if (frame.lens.sees(vessel.centre(), vessel.radius_m())) draw_alone(frame, vessel, frame.lens.to_clip);
  }
}

}  // namespace ironwake::render
