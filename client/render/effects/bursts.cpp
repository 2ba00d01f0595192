#include "client/render/effects/bursts.hpp"

namespace ironwake::client::render {
namespace {

/// A sprite's pixels are made as large as keeps it to this many across, and large enough to see in flight.
constexpr int widest_sprite = 90;
constexpr int least_texel_px = 2;
constexpr std::size_t most_shards = 16000;

constexpr float drag_per_s = 1.9F;
constexpr float shard_gravity_mps2 = 14;

}  // namespace

ShipSprite take_sprite(const Frame& frame, Ships& ships, const Vessel& vessel) {
  const Lens& lens = frame.lens;
  glm::vec2 low_px(lens.size_px);
  glm::vec2 high_px(0);
  for (unsigned corner = 0; corner < 8; ++corner) {
    const glm::vec2 at_px =
        glm::clamp(lens.to_px(vessel.box_corner(corner, 0)), glm::vec2(0), glm::vec2(lens.size_px));
    low_px = glm::min(low_px, at_px);
    high_px = glm::max(high_px, at_px);
  }
  const glm::ivec2 corner_px(low_px);
  const glm::ivec2 span_px = glm::ivec2(high_px) - corner_px;
  const int texel_px = std::max(least_texel_px, 1 + std::max(span_px.x, span_px.y) / widest_sprite);
  const Target target(span_px / texel_px + 1, true);

  // Blows the sprite's part of the picture up to fill the target.
  const glm::vec2 covered_px(target.size_px() * texel_px);
  const glm::vec2 zoom = glm::vec2(lens.size_px) / covered_px;
  glm::mat4 crop(1);
  crop[0].x = zoom.x;
  crop[1].y = zoom.y;
  crop[3] = glm::vec4(zoom - 1.0F - 2.0F * glm::vec2(corner_px) / covered_px, 0, 1);

  Vessel unburnt = vessel;
  unburnt.finish.scorch = unburnt.finish.flash = 0;
  target.bind();
  clear_target();
  ships.draw_alone(frame, unburnt, crop * lens.to_clip);
  return {target.read(), corner_px, texel_px, vessel.centre()};
}

void Bursts::add(const Lens& lens, const ShipSprite& sprite, Random& random) {
  const float depth_m = lens.depth_m(sprite.centre);
  const float size_m = static_cast<float>(sprite.texel_px) * lens.pixel_m(sprite.centre);
  sprite.image.each_cell([&](Cell texel) {
    if (sprite.image[texel].a == 0 || shards_.size() >= most_shards) return;
    const glm::vec2 at_px = glm::vec2(sprite.corner_px) +
                            (glm::vec2(texel.x, texel.y) + 0.5F) * static_cast<float>(sprite.texel_px);
    const glm::vec3 position = lens.eye + lens.ray(at_px) * depth_m;
    const glm::vec3 out = position - sprite.centre;
    // The whole picture swells, and a push of their own sends even the middle pixels off.
    const float speed_per_s =
        random.between(0.6F, 2.2F) + random.between(20, 110) / std::max(size_m, glm::length(out));
    const float life_s = random.between(0.9F, 2.3F);
    shards_.push_back(
        {position, out * speed_per_s, glm::vec4(sprite.image[texel]) / 255.0F, size_m, life_s, life_s});
  });
}

void Bursts::advance(float elapsed_s) {
  for (Shard& shard : shards_) {
    shard.position += shard.velocity * elapsed_s;
    shard.velocity *= 1 - saturate(drag_per_s * elapsed_s);
    shard.velocity.y -= shard_gravity_mps2 * elapsed_s;
    shard.left_s -= elapsed_s;
  }
  std::erase_if(shards_, [](const Shard& shard) { return shard.left_s <= 0; });
}

void Bursts::draw() {
  vertices_.clear();
  for (const Shard& shard : shards_) {
    vertices_.push_back(
        {{shard.position, shard.size_m}, to_bytes(shard.colour * (shard.left_s / shard.life_s))});
  }
  begin(Pass::overlay);
  glEnable(GL_PROGRAM_POINT_SIZE);
  program_.use();
  geometry_.stream(GL_POINTS, vertices_);
}

}  // namespace ironwake::client::render
