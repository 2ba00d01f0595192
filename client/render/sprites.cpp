#include "client/render/sprites.hpp"

namespace ironwake::render {
namespace {

constexpr float slot_texels = 128;
constexpr float coarsest_level = 4;
constexpr float thinnest_px = 1.3F;

Corners rectangle(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up) {
  return {centre - right - up, centre + right - up, centre + right + up, centre - right + up};
}

}  // namespace

Corners billboard(const Lens& lens, Animation animation, const glm::vec3& base, float size_m) {
  const glm::vec2 to_centre = (0.5F - pivot(animation)) * size_m;
  return rectangle(base + lens.right * to_centre.x + lens.up * to_centre.y, lens.right * (size_m / 2),
                   lens.up * (size_m / 2));
}

void Sprites::start(const Lens& lens) {
  lens_ = &lens;
  laid_.clear();
  airborne_.clear();
  depths_.clear();
}

// The mipmap is chosen here, once for the whole sprite, which spares a software rasteriser doing it by pixel.
Sprites::Quad Sprites::quad(const Corners& corners, const glm::vec4& source, const glm::vec4& colour) const {
  const float height_px = glm::distance(corners[0], corners[3]) / lens_->pixel_m(corners[0]);
  const float level =
      std::clamp(std::floor(std::log2(slot_texels / std::max(1.0F, height_px)) + 0.3F), 0.0F, coarsest_level);
  const Bytes bytes = to_bytes(colour);
  return {{{corners[0], {source.x, source.y, level}, bytes},
           {corners[1], {source.z, source.y, level}, bytes},
           {corners[2], {source.z, source.w, level}, bytes},
           {corners[3], {source.x, source.w, level}, bytes}}};
}

// Sliding a sprite towards the eye leaves it the same in the picture, but clear of the hull that it is on.
void Sprites::add_airborne(Corners corners, const glm::vec4& source, const glm::vec4& colour,
                           float forward_m) {
  const glm::vec3 centre = (corners[0] + corners[2]) / 2.0F;
  if (!lens_->sees(centre, glm::distance(centre, corners[0]))) return;
  const float depth_m = lens_->depth_m(centre);
  const float share = std::min(0.4F, forward_m / std::max(1.0F, depth_m));
  for (glm::vec3& corner : corners) corner = glm::mix(corner, lens_->eye, share);
  depths_.emplace_back(depth_m - forward_m, airborne_.size());
  airborne_.push_back(quad(corners, source, colour));
}

void Sprites::lay(Slot slot, Vec2 centre, float radius_m, float turn, const glm::vec4& colour) {
  if (!lens_->sees(in_world(centre), radius_m)) return;
  const Vec2 out = around(turn) * radius_m;
  const Quad added =
      quad(rectangle(in_world(centre), in_world(out), in_world(starboard(out))), bounds(slot), colour);
  laid_.insert(laid_.end(), added.begin(), added.end());
}

void Sprites::face(Slot slot, const glm::vec3& centre, float radius_m, float turn, const glm::vec4& colour) {
  const Vec2 out = around(turn) * radius_m;
  add_airborne(
      rectangle(centre, lens_->right * out.x + lens_->up * out.y, lens_->up * out.x - lens_->right * out.y),
      bounds(slot), colour, radius_m);
}

void Sprites::stand(Animation animation, float age, const glm::vec3& base, float size_m,
                    const glm::vec4& colour) {
  add_airborne(billboard(*lens_, animation, base, size_m),
               bounds(slot(animation, static_cast<std::size_t>(age * animation_frames))), colour,
               0.3F * size_m);
}

Corners Sprites::ribbon(const glm::vec3& from, const glm::vec3& to, float radius_m) const {
  const glm::vec3 along = (to - from) / 2.0F;
  const Vec2 across = starboard(unit({glm::dot(along, lens_->right), glm::dot(along, lens_->up)})) *
                      std::max(radius_m, thinnest_px * lens_->pixel_m(to));
  return rectangle(from + along, along, lens_->right * across.x + lens_->up * across.y);
}

void Sprites::stretch(Slot slot, const glm::vec3& tail, const glm::vec3& head, float radius_m,
                      const glm::vec4& colour) {
  add_airborne(ribbon(tail, head, radius_m), bounds(slot), colour, radius_m);
}

void Sprites::link(const glm::vec3& from, const glm::vec3& to, float radius_m, const glm::vec4& colour) {
  glm::vec4 source = bounds(slot(Picture::glow));
  source.x = source.z = (source.x + source.z) / 2;
  add_airborne(ribbon(from, to, radius_m), source, colour, radius_m);
}

void Sprites::draw_laid() {
  begin(Pass::overlay);
  atlas_.bind(Unit::atlas);
  program_.use();
  geometry_.stream_quads(laid_);
}

void Sprites::draw_airborne() {
  std::ranges::stable_sort(depths_, std::greater{}, &std::pair<float, std::size_t>::first);
  sorted_.clear();
  for (const auto& [depth_m, at] : depths_)
    sorted_.insert(sorted_.end(), airborne_[at].begin(), airborne_[at].end());
  begin(Pass::airborne);
  atlas_.bind(Unit::atlas);
  program_.use();
  geometry_.stream_quads(sorted_);
}

}  // namespace ironwake::render
