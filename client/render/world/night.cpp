#include "client/render/world/night.hpp"

#include "shared/core/random.hpp"
#include "shared/map/noise.hpp"

namespace ironwake::client::render {
namespace {

constexpr int galaxy_texels = 384;
constexpr std::size_t star_count = 3000;

/// In the stars' boxes a second.
constexpr double drift_per_s = 0.0022;
constexpr double cruise_per_s = 0.004;
constexpr double warp_per_s = 0.85;

/// Stars are sized for a picture of this height, and never drawn finer than a pixel.
constexpr float design_px = 540;

/// A band of glowing gas with lanes of dust, from -1 to 1 each way. Alpha is the cloud that walls the tunnel.
glm::vec4 galaxy_at(Vec2 at) {
  const float billow = fractal_noise(at * 2.6F, 1, 5);
  const float across = at.y - 0.42F * at.x + 0.13F * billow;
  const float band = std::exp(-square(across / 0.26F));
  const float wisps = saturate(0.55F + 0.75F * fractal_noise(at * 5 + Vec2{billow, -billow} * 0.7F, 11, 5));
  const float dust = ramp(0.1F, 0, std::abs(across + 0.16F * (wisps - 0.5F))) * ramp(-0.5F, 0.4F, billow);
  const float core = std::exp(-square(across / 0.15F) - square((at.x - 0.3F) / 0.5F));
  glm::vec3 colour = glm::mix(rgb(0x0a1634), rgb(0x040614), ramp(-0.8F, 0.7F, at.y));
  colour += glm::mix(rgb(0x14608c), rgb(0x70308c), ramp(-0.6F, 0.5F, at.x + 0.6F * billow)) *
            (band * (0.2F + 0.7F * wisps * wisps) + 0.13F * wisps * ramp(-0.2F, 0.7F, billow));
  colour += rgb(0xffc9a0) * (0.42F * core * wisps);
  return {colour * (1 - 0.62F * dust), wisps};
}

Image paint_galaxy() {
  Image image(galaxy_texels, galaxy_texels);
  image.each_cell([&](Cell texel) {
    image[texel] = to_bytes(galaxy_at(centre_of(texel, 2.0F / galaxy_texels) - Vec2{1, 1}));
  });
  return image;
}

float wrapped(double value) { return static_cast<float>(value - std::floor(value)); }

}  // namespace

Night::Night() : galaxy_(paint_galaxy(), Sampling::clamped), stars_(star_count) {
  constexpr std::array colours{rgb(0xffffff), rgb(0xcfe2ff), rgb(0x9cc4ff),
                               rgb(0xcfe2ff), rgb(0xffe7bd), rgb(0xffc2a8)};
  Random random(3);
  for (Star& star : stars_) {
    star = {{random.fraction(), random.fraction(), random.fraction()},
            colours[random.below(colours.size())],
            std::pow(random.fraction(), 5.0F)};
  }
}

/// Places run from -1 to 1 up the picture.
void Night::add_streak(glm::vec2 tail, glm::vec2 head, float radius, const glm::vec3& colour) {
  const float span = glm::distance(tail, head);
  const glm::vec2 ahead = span > 1e-6F ? (head - tail) / span : glm::vec2(1, 0);
  const float radii = span / radius;
  for (const glm::vec2 corner : {glm::vec2(-radii - 1, -1), {1, -1}, {1, 1}, {-radii - 1, 1}}) {
    const glm::vec2 at = head + (ahead * corner.x + glm::vec2(-ahead.y, ahead.x) * corner.y) * radius;
    vertices_.push_back({{at.x / aspect_, at.y}, {corner, radii}, to_bytes({colour, 0})});
  }
}

void Night::add_star(const Frame& frame, const Star& star) {
  const float stretch = frame.scene.sky.stretch;
  // The more stars stream past, the longer each is, so the faint ones go.
  const float kept = ramp(0, 0.02F, star.magnitude + 0.02F - 0.05F * stretch);
  const float depth = wrapped(star.place.z - travel_);
  const glm::vec2 across{aspect_ * (2 * wrapped(star.place.x - drift_per_s * frame.scene.time_s) - 1),
                         2 * star.place.y - 1};
  const glm::vec2 head = across / std::max(depth, 0.03F);
  const glm::vec2 tail = across / (std::max(depth, 0.03F) + 0.3F * square(stretch));
  if (kept <= 0 || std::abs(tail.x) > aspect_ + 0.05F || std::abs(tail.y) > 1.05F) return;
  const float twinkle = 0.8F + 0.4F * pulse(frame, 0.25F + 0.5F * star.place.y);
  const float strength = kept * ramp(1, 0.88F, depth) * ramp(0, 0.05F, depth) *
                         (mix(0.3F + 0.35F * (1 - depth), 0.55F, stretch) + star.magnitude) *
                         mix(twinkle, 1, stretch);
  const glm::vec3 colour =
      glm::mix(star.colour, glm::mix(rgb(0x7fdcff), rgb(0xc9a6ff), star.place.x) + 0.3F * star.magnitude,
               0.8F * stretch) *
      strength;
  const float pixel = 2 / std::min(design_px, static_cast<float>(frame.lens.size_px.y));
  add_streak(tail, head, (1.4F + 1.5F * star.magnitude) * pixel, colour);
  const float spikes = ramp(0.85F, 1, star.magnitude) * ramp(0.3F, 0, stretch);
  if (spikes <= 0) return;
  for (const glm::vec2 way : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}})
    add_streak(head + way * (11 * pixel * spikes * twinkle), head, 1.2F * pixel, colour * (0.45F * spikes));
  add_streak(head, head, 9 * pixel, colour * (0.14F * spikes));
}

void Night::add_meteor(const Frame& frame) {
  constexpr double interval_s = 7;
  constexpr float life_share = 0.13F;
  const float age = wrapped(frame.scene.time_s / interval_s) / life_share;
  if (age >= 1) return;
  Random random(static_cast<std::uint64_t>(std::abs(frame.scene.time_s) / interval_s));
  const glm::vec2 start{random.between(-0.6F, 1) * aspect_, random.between(0.2F, 0.95F)};
  const glm::vec2 path{-0.9F, random.between(-0.6F, -0.25F)};
  add_streak(start + path * (age * age * 0.8F), start + path * age, 4 / design_px,
             rgb(0xdff1ff) * (std::sin(pi * age) * (1 - frame.scene.sky.stretch)));
}

void Night::fill(const Program& program, const glm::vec4& settings) {
  program.use();
  program.set("settings", settings);
  screen_.stream_quads(std::array<glm::vec2, 4>{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}});
}

void Night::draw(const Frame& frame, const Target& sea) {
  constexpr double wander_s = 240;
  const Sky& sky = frame.scene.sky;
  travel_ += frame.elapsed_s * (cruise_per_s + warp_per_s * square(sky.stretch));
  aspect_ = static_cast<float>(sea.size_px().x) / static_cast<float>(sea.size_px().y);
  if (picture_.size_px() != sea.size_px()) picture_ = Target(sea.size_px(), false);
  picture_.bind();
  begin(Pass::backdrop);
  galaxy_.bind(Unit::picture);
  fill(sky.stretch > 0 ? tunnel_program_ : galaxy_program_,
       {aspect_, wrapped(frame.scene.time_s / wander_s), sky.stretch, wrapped(travel_ / 4)});

  vertices_.clear();
  for (const Star& star : stars_) add_star(frame, star);
  add_meteor(frame);
  begin(Pass::overlay);
  star_program_.use();
  streaks_.stream_quads(vertices_);

  if (!sea_shows(sky)) return;
  sea.colour().bind(Unit::picture);
  fill(sea_program_, {std::min(1.0F, sky.sea_scale), saturate(1 - sky.cover), 0, 0});
}

}  // namespace ironwake::client::render
