#include "client/render/effects/sprites.hpp"

namespace ironwake::client::render {
namespace {

constexpr float thinnest_px = 1.3F;
constexpr float link_forward_m = 8;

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
  order_.clear();
}

Sprites::Quad Sprites::quad(const Corners& corners, const glm::vec4& source, const glm::vec4& colour) {
  const Bytes bytes = to_bytes(colour);
  return {{{corners[0], {source.x, source.y}, bytes},
           {corners[1], {source.z, source.y}, bytes},
           {corners[2], {source.z, source.w}, bytes},
           {corners[3], {source.x, source.w}, bytes}}};
}

glm::vec4 Sprites::source(Slot slot, const glm::vec3& at, float size_m) const {
  return bounds(slot, size_m / lens_->pixel_m(at));
}

// Sliding a sprite towards the eye leaves it the same in the picture, but clear of the hull that it is on.
// Those with the same anchor and the same slide are drawn in the order that they were added.
void Sprites::add_airborne(Corners corners, const glm::vec4& source, const glm::vec4& colour,
                           const glm::vec3& anchor, float forward_m) {
  const glm::vec3 centre = (corners[0] + corners[2]) / 2.0F;
  if (!lens_->sees(centre, glm::distance(centre, corners[0]))) return;
  const float depth_m = lens_->depth_m(anchor);
  const float share = std::min(0.4F, forward_m / std::max(1.0F, depth_m));
  for (glm::vec3& corner : corners) corner = glm::mix(corner, lens_->eye, share);
  order_.emplace_back(forward_m - depth_m, airborne_.size());
  airborne_.push_back(quad(corners, source, colour));
}

void Sprites::lay(Slot slot, Vec2 centre, float radius_m, float turn, const glm::vec4& colour) {
  if (!lens_->sees(in_world(centre), radius_m)) return;
  const Vec2 out = around(turn) * radius_m;
  const Quad added = quad(rectangle(in_world(centre), in_world(out), in_world(starboard(out))),
                          source(slot, in_world(centre), 1.6F * radius_m), colour);
  laid_.insert(laid_.end(), added.begin(), added.end());
}

void Sprites::face(Slot slot, const glm::vec3& centre, float radius_m, float turn, const glm::vec4& colour) {
  const Vec2 out = around(turn) * radius_m;
  add_airborne(
      rectangle(centre, lens_->right * out.x + lens_->up * out.y, lens_->up * out.x - lens_->right * out.y),
      source(slot, centre, 2 * radius_m), colour, centre, radius_m);
}

void Sprites::stand(Animation animation, float age, const glm::vec3& base, float size_m,
                    const glm::vec4& colour) {
  add_airborne(billboard(*lens_, animation, base, size_m),
               source(slot(animation, static_cast<std::size_t>(age * animation_frames)), base, size_m),
               colour, base, 0.3F * size_m);
}

Corners Sprites::ribbon(const glm::vec3& from, const glm::vec3& to, float radius_m) const {
  const glm::vec3 along = (to - from) / 2.0F;
  const Vec2 across = starboard(unit({glm::dot(along, lens_->right), glm::dot(along, lens_->up)})) *
                      std::max(radius_m, thinnest_px * lens_->pixel_m(to));
  return rectangle(from + along, along, lens_->right * across.x + lens_->up * across.y);
}

void Sprites::stretch(Slot slot, const glm::vec3& tail, const glm::vec3& head, float radius_m,
                      const glm::vec4& colour) {
  add_airborne(ribbon(tail, head, radius_m), source(slot, head, 2 * radius_m), colour, head, 0);
}

void Sprites::hoop(Slot slot, const glm::vec3& centre, const glm::vec3& axis, float radius_m,
                   const glm::vec4& colour) {
  constexpr float least_width = 0.38F;
  const glm::vec3 way = glm::normalize(axis + lens_->right * 1e-3F);
  const Vec2 along = unit({glm::dot(way, lens_->right), glm::dot(way, lens_->up)}) * radius_m;
  const float width = std::max(least_width, std::abs(glm::dot(way, lens_->ahead)));
  add_airborne(rectangle(centre, (lens_->right * along.x + lens_->up * along.y) * width,
                         lens_->up * along.x - lens_->right * along.y),
               source(slot, centre, 2 * radius_m), colour, centre, radius_m);
}

void Sprites::flare(const glm::vec3& from, const glm::vec3& to, float radius_m, const glm::vec4& colour) {
  const glm::vec3 beyond = (to - from) * 0.6F;
  add_airborne(ribbon(from - beyond, to + beyond, radius_m), source(slot(Picture::glow), to, 2 * radius_m),
               colour, (from + to) / 2.0F, link_forward_m);
}

void Sprites::link(const glm::vec3& from, const glm::vec3& to, float radius_m, const glm::vec4& colour) {
  glm::vec4 middle = source(slot(Picture::glow), to, 2 * radius_m);
  middle.x = middle.z = (middle.x + middle.z) / 2;
  add_airborne(ribbon(from, to, radius_m), middle, colour, (from + to) / 2.0F, link_forward_m);
}

void Sprites::draw_laid() {
  begin(Pass::overlay);
  atlas_.bind(Unit::atlas);
  program_.use();
  geometry_.stream_quads(laid_);
}

void Sprites::draw_airborne() {
  std::ranges::sort(order_);
  sorted_.clear();
  for (const auto& [nearness, at] : order_)
    sorted_.insert(sorted_.end(), airborne_[at].begin(), airborne_[at].end());
  begin(Pass::airborne);
  atlas_.bind(Unit::atlas);
  program_.use();
  geometry_.stream_quads(sorted_);
}

}  // namespace ironwake::client::render
