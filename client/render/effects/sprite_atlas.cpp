#include "client/render/effects/sprite_atlas.hpp"

#include "shared/map/noise.hpp"

namespace ironwake::client::render {
namespace {

constexpr int slot_texels = 128;
constexpr int columns = 16;
constexpr int rows = 5;

/// Each smaller copy of the slots stands to the right of the last.
constexpr int copies = 4;
constexpr int left_of(int copy) { return 2 * (columns * slot_texels - (columns * slot_texels >> copy)); }

/// With rows a round number of bytes long, a column of texels would crowd one set of the processor's cache.
constexpr int atlas_width = left_of(copies) + 16;
constexpr int atlas_height = rows * slot_texels;

using Canvas = Grid<glm::vec4>;

/// A texel's centre, from -1 to 1 across a slot.
Vec2 from_centre(Cell texel) { return centre_of(texel, 2.0F / slot_texels) - Vec2{1, 1}; }

void copy_to(Image& atlas, Slot slot, const Canvas& canvas) {
  const Cell corner{static_cast<int>(slot) % columns * slot_texels,
                    static_cast<int>(slot) / columns * slot_texels};
  canvas.each_cell([&](Cell texel) {
    // Every picture fades out before its edge, so that no square shows and no neighbour bleeds in.
    const Vec2 at = from_centre(texel);
    const float inside = saturate((0.98F - std::max(std::abs(at.x), std::abs(at.y))) * 20);
    atlas[{corner.x + texel.x, corner.y + texel.y}] = to_bytes(canvas[texel] * inside);
  });
}

/// The opacity of a white picture at a point of it.
float opacity(Picture picture, Vec2 at) {
  const float out = length(at);
  switch (picture) {
    case Picture::glow: return square(ramp(1, 0, out));
    case Picture::dot: return ramp(0.9F, 0.55F, out);
    case Picture::flash: {
      const float spikes = saturate(0.4F + 0.9F * noise(unit(at) * 3.1F, 8));
      return ramp(0.36F + 0.6F * spikes * spikes, 0.1F, out);
    }
    case Picture::streak: {
      const float width = 0.85F * std::sqrt(saturate((at.x + 1) / 1.6F)) * ramp(1, 0.6F, at.x);
      return ramp(width + 0.01F, width * 0.3F, std::abs(at.y)) * ramp(-1, 0.3F, at.x);
    }
    case Picture::ring: {
      const float ragged = out + 0.02F * noise(at * 7, 4);
      return ramp(0.95F, 0.91F, ragged) * square(ramp(0.72F, 0.92F, ragged)) +
             0.45F * ramp(0.05F, 0, std::abs(ragged - 0.62F));
    }
    case Picture::foam:
      return ramp(0, 0.25F, 0.7F * ramp(1, 0.2F, out) - std::abs(fractal_noise(at * 3.4F, 5, 2))) *
             ramp(1, 0.7F, out);
    case Picture::bubble:
      return ramp(0.96F, 0.92F, out) * (0.1F + 0.9F * square(square(square(out / 0.94F))));
    case Picture::halo:
      return std::max(ramp(0.045F, 0.01F, std::abs(out - 0.88F)),
                      0.4F * ramp(0.97F, 0.88F, out) * square(ramp(0.6F, 0.9F, out)));
    case Picture::vortex: {
      const float arms =
          0.5F + 0.5F * std::sin(5 * bearing(at).radians() + 13 * out + 1.2F * noise(at * 4, 6));
      return saturate(square(arms) * ramp(0.98F, 0.5F, out) + square(ramp(0.6F, 0, out)));
    }
    case Picture::star:
      return saturate(ramp(0.014F, 0, std::abs(at.x * at.y)) * ramp(1, 0.1F, out) +
                      square(ramp(0.42F, 0, out)));
    default: return 0;
  }
}

/// A lump of smoke, fire or spray, as it is seen: its centre and radius run from 0 to 1 across the picture.
struct Ball {
  glm::vec3 centre{0};  ///< z is towards the eye.
  float radius = 0;
  float stretch = 1;  ///< Its height over its width.
  glm::vec3 colour{1};
  float heat = 0;
  float opacity = 1;
  float decay = 0;  ///< How far it has come apart.
};

glm::vec3 fire_colour(float heat) {
  const glm::vec3 ember = glm::mix(rgb(0xb3260e), rgb(0xff7a14), saturate(heat * 3 - 0.6F));
  return glm::mix(glm::mix(ember, rgb(0xffd23e), saturate(heat * 3.4F - 1.7F)), rgb(0xfffbe0),
                  saturate(heat * 3 - 2.4F));
}

glm::vec4 colour_of(Picture picture, Vec2 at) {
  if (picture != Picture::flame) return glm::vec4(opacity(picture, at));
  const float taper = 0.72F * ramp(1.25F, -0.6F, at.y) + 0.02F;
  const float heat = 1 - length({(at.x + 0.22F * (at.y + 1) * noise(at * 2.2F, 3)) / taper,
                                 (at.y + 0.3F) / (at.y > -0.3F ? 1.3F : 0.65F)});
  return glm::vec4(fire_colour(0.3F + 0.8F * heat), 1) * ramp(0, 0.3F, heat);
}

/// Noise that roughens balls, at each texel: a push east and north, and a mottling from 0 to 1.
using Grain = Grid<glm::vec3>;

/// Paints balls from the back to the front, lit from the upper left. The grain slides up them by `rise`
/// texels.
Canvas render_balls(std::vector<Ball> balls, const Grain& grain, int rise, float softness) {
  constexpr glm::vec3 to_light{-0.5F, 0.68F, 0.54F};
  constexpr float most_push = 0.022F;
  Canvas canvas(slot_texels, slot_texels, glm::vec4(0));
  std::ranges::sort(balls, {}, [](const Ball& ball) { return ball.centre.z; });
  for (const Ball& ball : balls) {
    if (ball.radius <= 0 || ball.opacity <= 0) continue;
    const auto texel_at = [](float share) {
      return std::clamp(static_cast<int>(share * slot_texels), 0, slot_texels - 1);
    };
    const float reach = ball.radius + most_push / 2;
    const float height = reach * ball.stretch;
    for (int y = texel_at(ball.centre.y - height); y <= texel_at(ball.centre.y + height); ++y) {
      for (int x = texel_at(ball.centre.x - reach); x <= texel_at(ball.centre.x + reach); ++x) {
        const glm::vec3 rough = grain[{x, y + slot_texels / 2 - rise}];
        const Vec2 at = centre_of({x, y}, 1.0F / slot_texels) + Vec2{rough.x, rough.y} * most_push;
        const Vec2 out = Vec2{at.x - ball.centre.x, (at.y - ball.centre.y) / ball.stretch} / ball.radius;
        const float bulge = 1 - dot(out, out);
        const float cover =
            ball.opacity * saturate((bulge - rough.z * (0.15F + 1.1F * ball.decay)) / softness);
        if (cover <= 0) continue;
        const float light = saturate(0.45F + 0.7F * glm::dot(glm::vec3(out.x, out.y, bulge), to_light));
        glm::vec3 colour = ball.colour * glm::mix(glm::vec3(0.58F, 0.63F, 0.73F), glm::vec3(1), light);
        // The last of a fire glows in the creases of its smoke.
        const float heat =
            ball.heat + 0.2F * bulge * ball.heat + 0.3F * (0.55F - light) + 0.42F * (0.5F - rough.z);
        if (ball.heat > 0)
          colour = glm::mix(colour, fire_colour(heat), saturate(heat * 5 - 0.9F) * saturate(8 * ball.heat));
        canvas[{x, y}] = glm::mix(canvas[{x, y}], glm::vec4(glm::min(colour, 1.0F), 1), cover);
      }
    }
  }
  return canvas;
}

/// Where the game's camera would see a point of an animation, whose base is the origin.
glm::vec3 seen_from_above(Animation animation, const glm::vec3& at) {
  const Vec2 pitch = direction(Angle::from_radians(animation_pitch_rad));
  return {pivot(animation) + glm::vec2(at.x, at.y * pitch.x - at.z * pitch.y),
          at.y * pitch.y + at.z * pitch.x};
}

/// A burst of fire that rolls upwards, cools from the outside in, and drifts apart as smoke.
std::vector<Ball> fireball(float age) {
  Random random(7);
  std::vector<Ball> balls(70);
  const float burst = 1 - square(square(square(1 - age)));
  for (Ball& ball : balls) {
    const float lift = random.fraction();
    const float reach = std::sqrt(random.fraction());
    // It widens at the foot and the head, and draws in between them as it climbs.
    const float girth = 0.25F - 0.17F * std::sqrt(age) * ramp(0.4F, 0, std::abs(lift - 0.33F));
    const Vec2 out = around(random.fraction()) * (reach * girth * (burst + 0.15F * age));
    const glm::vec3 centre = seen_from_above(
        Animation::fireball, in_world(out, lift * (0.3F * burst + 0.36F * age) + 0.04F * age));
    const float from_heart = distance({centre.x, centre.y}, {0.5F, 0.4F + 0.2F * age});
    ball = {.centre = centre,
            .radius = random.between(0.055F, 0.125F) * (1.15F - 0.35F * reach) *
                      (0.35F + 0.65F * burst + 0.2F * age),
            .colour = glm::mix(rgb(0x4a4244), rgb(0x8d8784), saturate(age * 1.2F - 0.45F + 0.3F * lift)),
            .heat = 1.42F - random.between(1.35F, 1.75F) * age - 2.7F * from_heart,
            .opacity = ramp(1.05F, 0.62F, age + 0.2F * (1 - lift)),
            .decay = ramp(0.5F, 1.05F, age)};
  }
  return balls;
}

/// A column of water that is thrown up out of a skirt of spray, and falls back.
std::vector<Ball> plume(float age) {
  Random random(9);
  std::vector<Ball> balls(190);
  for (Ball& ball : balls) {
    const float thrust = random.fraction();
    const float flight = age / (0.5F + 0.5F * thrust);
    const float arc = pi * std::pow(saturate(flight), 0.6F);
    const float splay = random.fraction();
    const float height = 1.05F * thrust * std::sqrt(thrust) * (1 - 0.6F * splay * splay) * std::sin(arc);
    const float reach = splay * (0.09F + 0.26F * std::sqrt(age)) * mix(0.9F, 0.65F, thrust);
    ball = {.centre = seen_from_above(Animation::plume, in_world(around(random.fraction()) * reach, height)),
            .radius = random.between(0.5F, 1.1F) * mix(0.058F, 0.024F, std::max(thrust, splay)) *
                      (0.7F + 0.7F * std::sqrt(age)),
            .stretch = 1 + 3.4F * thrust * (0.3F + 0.7F * std::abs(std::cos(arc))),
            .colour = glm::mix(rgb(0xa6e6f0), rgb(0xf2fff8), saturate(3 * height + 0.3F)) * 1.16F,
            .opacity = 0.9F * ramp(1.05F, 0.45F, flight),
            .decay = 0.8F * ramp(0.2F, 1, flight)};
  }
  return balls;
}

std::vector<Ball> puff(std::size_t shape) {
  Random random(11, shape);
  constexpr int lobes = 7;
  std::vector<Ball> balls{{.centre = {0.5F, 0.5F, -1}, .radius = 0.36F}};
  for (int lobe = 0; lobe < lobes; ++lobe) {
    const float reach = lobe < 2 ? 0.12F : random.between(0.22F, 0.3F);
    const Vec2 at =
        Vec2{0.5F, 0.5F} + around(0.4F * static_cast<float>(lobe) + random.between(0, 0.1F)) * reach;
    balls.push_back({.centre = {at.x, at.y, -reach}, .radius = std::min(0.26F, 0.49F - reach)});
  }
  return balls;
}

Image paint_slots() {
  Image atlas(columns * slot_texels, rows * slot_texels, Bytes{0});
  Grain grain(slot_texels, 3 * slot_texels / 2);
  grain.each_cell([&](Cell texel) {
    const Vec2 at = from_centre(texel) * 5.5F;
    grain[texel] = {fractal_noise(at, 1, 2), fractal_noise(at, 3, 2),
                    saturate(0.5F + 0.6F * fractal_noise(at, 5, 3))};
  });

  for (std::size_t shape = 0; shape < puff_shapes; ++shape) {
    copy_to(atlas, slot(Picture::puff, shape), render_balls(puff(shape), grain, 0, 0.42F));
  }
  Canvas canvas(slot_texels, slot_texels);
  for (std::size_t at = index(Picture::glow); at <= index(Picture::star); ++at) {
    const auto picture = static_cast<Picture>(at);
    canvas.each_cell([&](Cell texel) { canvas[texel] = colour_of(picture, from_centre(texel)); });
    copy_to(atlas, slot(picture), canvas);
  }
  for (std::size_t frame = 0; frame < animation_frames; ++frame) {
    const float age = (static_cast<float>(frame) + 0.5F) / animation_frames;
    copy_to(atlas, slot(Animation::fireball, frame),
            render_balls(fireball(age), grain, static_cast<int>(frame), 0.4F));
    copy_to(atlas, slot(Animation::plume, frame), render_balls(plume(age), grain, 0, 0.5F));
  }
  return atlas;
}

}  // namespace

Slot slot(Animation animation, std::size_t frame) {
  return static_cast<Slot>(columns + index(animation) * animation_frames +
                           std::min(frame, animation_frames - 1));
}

glm::vec4 bounds(Slot slot, float size_px) {
  constexpr float most_texels_per_px = 1.6F;
  int copy = 0;
  while (copy + 1 < copies && static_cast<float>(slot_texels >> copy) > most_texels_per_px * size_px) ++copy;
  const int texels = slot_texels >> copy;
  const glm::vec2 corner(left_of(copy) + static_cast<int>(slot) % columns * texels,
                         static_cast<int>(slot) / columns * texels);
  return glm::vec4(corner + 0.5F, corner + (static_cast<float>(texels) - 0.5F)) /
         glm::vec4(atlas_width, atlas_height, atlas_width, atlas_height);
}

Image paint_atlas() {
  Image slots = paint_slots();
  Image atlas(atlas_width, atlas_height, Bytes{0});
  for (int copy = 0; copy < copies; ++copy, slots = halved(slots)) {
    slots.each_cell([&](Cell texel) { atlas[{left_of(copy) + texel.x, texel.y}] = slots[texel]; });
  }
  return atlas;
}

}  // namespace ironwake::client::render
