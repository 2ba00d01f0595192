#include "client/render/models/ships.hpp"

namespace ironwake::client::render {
namespace {

constexpr float ordnance_radius_m = 8;
constexpr float torpedo_depth_m = 1.6F;

/// How much care ships get.
struct Care {
  float detail_px = 0;  ///< A ship shows its details when it is this long on the screen.
  float smoothed_share =
      0;  ///< Of the picture: ships that fit in it are drawn at twice the size and scaled down.
  std::ptrdiff_t crowd = 0;  ///< With more ships than this in the picture, they get the least care.
};

constexpr std::array<Care, 3> care_by_quality{{{110, 0, 0}, {44, 0.3F, 40}, {0, 100, 1000}}};

const Care& care_for(const Frame& frame, bool crowded) {
  return care_by_quality[index(crowded ? Quality::low : frame.options.quality)];
}

/// Pictures higher than this have pixels too small to be worth smoothing.
constexpr int highest_smoothed_px = 1440;

/// The inner faces of a box, as arguments to Figure::box_corner().
constexpr std::array<unsigned, 24> box_faces{0, 2, 6, 4, 1, 5, 7, 3, 0, 4, 5, 1,
                                             2, 3, 7, 6, 0, 1, 3, 2, 4, 6, 7, 5};

std::optional<Piece> ordnance_piece(const Frame& frame, const Models& models, const SceneShot& shot) {
  const Vec2 at = on_chart(shot.position);
  const float phase = frame.time_s * 1.7F + static_cast<float>(shot.key % 64);
  const glm::mat4 bobbing = pointing(in_world(at, 0.35F * std::sin(phase)),
                                     {1, 0.14F * std::cos(phase), 0.3F * std::sin(phase / 3)});
  switch (style_of(frame.rules[shot.weapon]).model) {
    case ShotModel::torpedo:
      return Piece{models.torpedo, pointing(in_world(at, -torpedo_depth_m), shot.velocity)};
    case ShotModel::missile: return Piece{models.missile, pointing(shot.position, shot.velocity)};
    case ShotModel::drum: return Piece{models.depth_charge, pointing(shot.position, shot.velocity)};
    case ShotModel::mine: return Piece{models.mine, bobbing};
    case ShotModel::buoy: return Piece{models.decoy, bobbing};
    default: return std::nullopt;
  }
}

}  // namespace

void Ships::build(const Models& models) { geometry_.set(models.mesh.vertices, models.mesh.indices); }

Prop Ships::prop(const Frame& frame, const Vessel& vessel) const {
  const float length_px = vessel.kind.length_m / frame.lens.pixel_m(vessel.centre());
  return vessel.prop(frame, length_px >= care_for(frame, crowded_).detail_px);
}

void Ships::start(const glm::mat4& to_clip) {
  begin(Pass::veneer);
  program_.use();
  program_.set("camera", to_clip);
}

void Ships::draw_pieces(std::span<const Piece> pieces, const Finish& finish) {
  program_.set("team_colour", glm::vec4(finish.team_colour, 1));
  program_.set("view", glm::vec4(finish.seen, finish.distant, 0, 0));
  for (const Piece& piece : pieces) {
    program_.set("to_world", piece.to_world);
    program_.set("state", glm::vec4(finish.scorch, finish.flash, piece.recoil_m, finish.dived));
    geometry_.draw(piece.triangles);
  }
}

void Ships::draw_alone(const Frame& frame, const Vessel& vessel, const glm::mat4& to_clip) {
  start(to_clip);
  draw_pieces(prop(frame, vessel).pieces, vessel.finish);
}

void Ships::gather_ordnance(const Frame& frame, const Models& models) {
  for (const SceneShot& shot : frame.scene.shots) {
    const std::optional<Piece> piece = ordnance_piece(frame, models, shot);
    if (!piece || !frame.lens.sees(shot.position, ordnance_radius_m)) continue;
    const Finish finish{.team_colour = frame.scene.team_colours[index(shot.team)], .dived = 1};
    Batch& batch = style_of(frame.rules[shot.weapon]).model == ShotModel::torpedo ? submerged_ : surfaced_;
    batch.plain.push_back({{.finish = finish}, {*piece}});
  }
}

void Ships::draw_boxes(const Frame& frame, std::span<const Prop> solids, float margin_px) {
  box_corners_.clear();
  for (const Prop& solid : solids) {
    const float room_m = margin_px * frame.lens.pixel_m(solid.centre());
    for (const unsigned corner : box_faces) box_corners_.push_back(solid.box_corner(corner, room_m));
  }
  box_geometry_.stream_quads(box_corners_);
}

// Multisampling the whole picture would cost a software rasteriser more than all the rest of the frame.
void Ships::draw_smooth(const Frame& frame, std::span<const Prop> solids, const Target& picture) {
  if (fine_.size_px() != 2 * picture.size_px()) fine_ = Target(2 * picture.size_px(), true);
  fine_.bind();
  begin(Pass::wipe);
  wipe_program_.use();
  draw_boxes(frame, solids, 2.5F);
  start(frame.lens.to_clip);
  for (const Prop& solid : solids) draw_pieces(solid.pieces, solid.finish);

  picture.bind();
  begin(Pass::veneer);
  fine_.colour().bind(Unit::picture);
  fine_.depth().bind(Unit::depths);
  resolve_program_.use();
  draw_boxes(frame, solids, 1);
}

void Ships::draw(const Frame& frame, const Batch& batch, const Target& picture) {
  start(frame.lens.to_clip);
  for (const Prop& solid : batch.plain) draw_pieces(solid.pieces, solid.finish);
  if (!batch.smoothed.empty()) draw_smooth(frame, batch.smoothed, picture);
}

void Ships::gather(const Frame& frame, const Models& models, std::span<const Vessel> vessels,
                   std::span<const Prop> scenery) {
  const Lens& lens = frame.lens;
  const auto in_picture = [&](const Figure& figure) { return lens.sees(figure.centre(), figure.radius_m()); };
  crowded_ = std::ranges::count_if(vessels, in_picture) > care_for(frame, false).crowd;
  float spare_px =
      lens.size_px.y > highest_smoothed_px ? 0 : care_for(frame, crowded_).smoothed_share * lens.area_px();
  const auto add = [&](Batch& batch, Prop solid) {
    const float area_px = 1.5F * square(solid.radius_m() / lens.pixel_m(solid.centre()));
    if (area_px < spare_px) {
      spare_px -= area_px;
      batch.smoothed.push_back(std::move(solid));
    } else {
      batch.plain.push_back(std::move(solid));
    }
  };
  submerged_ = surfaced_ = {};
  gather_ordnance(frame, models);
  for (const Vessel& vessel : vessels) {
    if (in_picture(vessel)) add(vessel.ship.depth < 1 ? surfaced_ : submerged_, prop(frame, vessel));
  }
  for (const Prop& solid : scenery) {
    if (in_picture(solid)) add(surfaced_, solid);
  }
}

}  // namespace ironwake::client::render
