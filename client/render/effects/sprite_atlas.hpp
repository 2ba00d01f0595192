// The pictures that effects are made of, all painted into one texture at start-up. It needs no OpenGL.
#pragma once

#include "client/render/frame.hpp"

namespace ironwake::client::render {

/// Still pictures. The four puffs differ only in shape.
enum class Picture : std::uint8_t {
  puff,
  glow = 4,
  dot,
  flash,
  flame,
  streak,
  ring,
  foam,
  bubble,
  halo,
  vortex,
  star
};
inline constexpr std::size_t puff_shapes = 4;

enum class Animation : std::uint8_t { fireball, plume };
inline constexpr std::size_t animation_frames = 32;

/// The frames of animations are rendered looking down by this much, as the game's camera usually does.
inline constexpr float animation_pitch_rad = radians(48);

/// The point of an animation's frames that stands on the water, from their bottom left corner, in frames.
constexpr glm::vec2 pivot(Animation animation) {
  return animation == Animation::fireball ? glm::vec2(0.5F, 0.29F) : glm::vec2(0.5F, 0.17F);
}

/// A square of the atlas.
enum class Slot : std::uint8_t {};

constexpr Slot slot(Picture picture, std::size_t shape = 0) {
  return static_cast<Slot>(index(picture) + shape);
}
Slot slot(Animation animation, std::size_t frame);

/// The texture coordinates of the bottom left and top right corners of the copy of a slot that suits a size.
glm::vec4 bounds(Slot slot, float size_px);

/// Every slot at several sizes. Its colours are multiplied by their alpha.
Image paint_atlas();

}  // namespace ironwake::client::render
