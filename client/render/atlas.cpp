#include "client/render/atlas.hpp"

#include "shared/sea/noise.hpp"

namespace ironwake::render {
namespace {

constexpr int slot_texels = 128;
constexpr int columns = 16;
constexpr int rows = 5;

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
      const float spikes = std::abs(direction(Angle{bearing(at).steps * 3}).x);
      return ramp(0.42F + 0.55F * square(square(spikes)), 0.12F, out);
    }
    case Picture::flame: return ramp(0.9F, 0.45F, out + 0.3F * noise(at * 2.6F, 3));
    case Picture::streak: {
      const float width = 0.85F * std::sqrt(saturate((at.x + 1) / 1.6F)) * ramp(1, 0.6F, at.x);
      return ramp(width + 0.01F, width * 0.3F, std::abs(at.y)) * ramp(-1, 0.3F, at.x);
    }
    case Picture::ring: {
      const float ragged = out + 0.02F * noise(at * 7, 4);
      return ramp(0.94F, 0.89F, ragged) * square(ramp(0.6F, 0.9F, ragged)) +
             0.35F * ramp(0.07F, 0, std::abs(ragged - 0.58F));
    }
    case Picture::foam:
      return ramp(0, 0.3F, 0.85F - out - 0.9F * out * std::abs(fractal_noise(at * 4, 5, 2)));
    case Picture::bubble:
      return ramp(0.96F, 0.92F, out) * (0.1F + 0.9F * square(square(square(out / 0.94F))));
    default: return 0;
  }
}

/// A lump of smoke, fire or spray, as it is seen: its centre and radius run from 0 to 1 across the picture.
struct Ball {
  glm::vec3 centre{0};  ///< z is towards the eye.
  float radius = 0;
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

/// Paints balls from the back to the front, lit from the upper left and roughened by `grain`.
Canvas render_balls(std::vector<Ball> balls, const Grid<float>& grain, float softness) {
  constexpr glm::vec3 to_light{-0.5F, 0.68F, 0.54F};
  Canvas canvas(slot_texels, slot_texels, glm::vec4(0));
  std::ranges::sort(balls, {}, [](const Ball& ball) { return ball.centre.z; });
  for (const Ball& ball : balls) {
    if (ball.radius <= 0 || ball.opacity <= 0) continue;
    const auto texel_at = [](float share) {
      return std::clamp(static_cast<int>(share * slot_texels), 0, slot_texels - 1);
    };
    for (int y = texel_at(ball.centre.y - ball.radius); y <= texel_at(ball.centre.y + ball.radius); ++y) {
      for (int x = texel_at(ball.centre.x - ball.radius); x <= texel_at(ball.centre.x + ball.radius); ++x) {
        const Vec2 out =
            (centre_of({x, y}, 1.0F / slot_texels) - Vec2{ball.centre.x, ball.centre.y}) / ball.radius;
        const float bulge = 1 - dot(out, out);
        const float rough = grain[{x, y}];
        const float cover = ball.opacity * saturate((bulge - rough * (0.3F + 1.2F * ball.decay)) / softness);
        if (cover <= 0) continue;
        const float light = saturate(0.5F + 0.6F * glm::dot(glm::vec3(out.x, out.y, bulge), to_light));
        glm::vec3 colour = ball.colour * glm::mix(glm::vec3(0.62F, 0.67F, 0.76F), glm::vec3(1), light);
        const float heat = ball.heat * (0.55F + 0.6F * bulge) - 0.25F * rough;
        if (heat > 0.05F) colour = glm::mix(colour, fire_colour(heat), saturate(heat * 5 - 0.25F));
        canvas[{x, y}] = glm::mix(canvas[{x, y}], glm::vec4(colour, 1), cover);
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
  std::vector<Ball> balls(44);
  const float burst = 1 - square(square(square(1 - age)));
  for (Ball& ball : balls) {
    const float lift = random.fraction();
    const float reach = std::sqrt(random.fraction());
    const Vec2 out =
        around(random.fraction()) * (reach * (0.2F + 0.08F * std::sin(lift * 4)) * (burst + 0.15F * age));
    const float cooling = random.between(1.3F, 2.5F) + 0.7F * reach;
    ball = {.centre = seen_from_above(Animation::fireball,
                                      in_world(out, lift * (0.3F * burst + 0.38F * age) + 0.06F * age)),
            .radius = random.between(0.06F, 0.115F) * (0.3F + 0.7F * burst + 0.2F * age),
            .colour = glm::mix(rgb(0x3a3436), rgb(0x7d7672), saturate(age * 1.2F - 0.3F + 0.3F * lift)),
            .heat = 1.3F - cooling * age,
            .opacity = ramp(1, 0.62F, age + 0.15F * (1 - lift)),
            .decay = ramp(0.45F, 1, age)};
  }
  return balls;
}

/// A column of water that is thrown up out of a skirt of spray, and falls back.
std::vector<Ball> plume(float age) {
  Random random(9);
  std::vector<Ball> balls(90);
  for (Ball& ball : balls) {
    const float thrust = random.fraction();
    const float flight = age / (0.5F + 0.5F * thrust);
    const float height = 1.08F * thrust * thrust * std::sin(pi * std::pow(saturate(flight), 0.6F));
    const float reach =
        random.between(0.25F, 1) * mix(0.24F, 0.07F, std::sqrt(thrust)) * (0.25F + std::sqrt(age));
    ball = {.centre = seen_from_above(Animation::plume, in_world(around(random.fraction()) * reach, height)),
            .radius = random.between(0.7F, 1.1F) * mix(0.075F, 0.036F, thrust) * (0.6F + std::sqrt(age)),
            .colour = glm::mix(rgb(0xd2f3ff), rgb(0xffffff), saturate(2 * thrust)) * 1.12F,
            .opacity = ramp(1.05F, 0.45F, flight),
            .decay = ramp(0.2F, 1, flight)};
  }
  return balls;
}

std::vector<Ball> puff(std::size_t shape) {
  Random random(11, shape);
  std::vector<Ball> balls(11);
  for (Ball& ball : balls) {
    const float reach = random.between(0.1F, 0.26F);
    const Vec2 at = Vec2{0.5F, 0.5F} + around(random.fraction()) * reach;
    ball = {.centre = {at.x, at.y, -reach}, .radius = 0.49F - reach - random.between(0, 0.05F)};
  }
  return balls;
}

}  // namespace

Slot slot(Animation animation, std::size_t frame) {
  return static_cast<Slot>(columns + index(animation) * animation_frames +
                           std::min(frame, animation_frames - 1));
}

glm::vec4 bounds(Slot slot) {
  const glm::vec2 corner(static_cast<int>(slot) % columns, static_cast<int>(slot) / columns);
  return glm::vec4(corner, corner + 1.0F) / glm::vec4(columns, rows, columns, rows);
}

Image paint_atlas() {
  Image atlas(columns * slot_texels, rows * slot_texels, Bytes{0});
  Grid<float> grain(slot_texels, slot_texels);
  grain.each_cell([&](Cell texel) {
    grain[texel] = saturate(0.5F + 0.6F * fractal_noise(from_centre(texel) * 6, 1, 3));
  });

  for (std::size_t shape = 0; shape < puff_shapes; ++shape) {
    copy_to(atlas, slot(Picture::puff, shape), render_balls(puff(shape), grain, 0.85F));
  }
  Canvas canvas(slot_texels, slot_texels);
  for (std::size_t at = index(Picture::glow); at <= index(Picture::bubble); ++at) {
    const auto picture = static_cast<Picture>(at);
    canvas.each_cell([&](Cell texel) { canvas[texel] = glm::vec4(opacity(picture, from_centre(texel))); });
    copy_to(atlas, slot(picture), canvas);
  }
  for (std::size_t frame = 0; frame < animation_frames; ++frame) {
    const float age = (static_cast<float>(frame) + 0.5F) / animation_frames;
    copy_to(atlas, slot(Animation::fireball, frame), render_balls(fireball(age), grain, 0.3F));
    copy_to(atlas, slot(Animation::plume, frame), render_balls(plume(age), grain, 0.45F));
  }
  return atlas;
}

}  // namespace ironwake::render
