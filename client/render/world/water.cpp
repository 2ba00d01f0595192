#include "client/render/world/water.hpp"

#include "shared/core/random.hpp"

namespace ironwake::client::render {
namespace {

constexpr int pattern_texels = 512;
constexpr int smallest_pattern_texels = 16;
constexpr int tile_px = 32;

/// How much sea the pattern covers in its two uses. water.glsl has the same figures.
constexpr float swell_m = 610;
constexpr float chop_m = 190;

/// By quality, the width of a pixel from which the swell is not interpolated.
constexpr std::array rough_pixel_m{0.4F, 0.68F, 1e6F};

/// Points scattered one to a cell over a unit square that wraps.
class Scatter {
 public:
  Scatter(int columns, int rows, Random& random) : points_(columns + 2, rows + 2) {
    Grid<Vec2> jitter(columns, rows);
    for (Vec2& point : jitter.cells()) point = {random.fraction(), random.fraction()};
    points_.each_cell([&](Cell cell) {
      points_[cell] = centre_of(cell, 1) - Vec2{1.5F, 1.5F} + jitter[{cell.x % columns, cell.y % rows}];
    });
  }

  /// The squared distance to the nearest point, in cells: bowls that meet in sharp ridges, as waves do.
  [[nodiscard]] float bowls(Vec2 at) const {
    const auto wrap = [](float value) { return std::min(value - std::floor(value), 0.9999F); };
    const Vec2 spot{wrap(at.x) * static_cast<float>(points_.width() - 2),
                    wrap(at.y) * static_cast<float>(points_.height() - 2)};
    const Cell home{static_cast<int>(spot.x), static_cast<int>(spot.y)};
    float nearest = 2;
    for (int y = home.y; y < home.y + 3; ++y) {
      for (int x = home.x; x < home.x + 3; ++x)
        nearest = std::min(nearest, distance_squared(points_[{x, y}], spot));
    }
    return nearest;
  }

 private:
  Grid<Vec2> points_;
};

/// Bends the pattern, so that no ridge runs straight.
Vec2 sway(Vec2 at) {
  const auto wave = [&](float east, float south) { return around(east * at.x + south * at.y).y; };
  return {0.011F * wave(2, 5) + 0.005F * wave(-9, 13) + 0.002F * wave(23, 29),
          0.011F * wave(5, -1) + 0.005F * wave(14, 5) + 0.002F * wave(31, -17)};
}

/// A tile of choppy water. common.glsl describes the channels.
Image wave_pattern() {
  Random random(1);
  const Scatter swell(5, 9, random);
  const Scatter chop(12, 21, random);
  const Scatter ripple(29, 45, random);
  const Scatter lace(38, 38, random);
  Grid<float> heights(pattern_texels, pattern_texels);
  Image image(pattern_texels, pattern_texels);
  heights.each_cell([&](Cell texel) {
    const Vec2 straight = centre_of(texel, 1.0F / pattern_texels);
    const Vec2 at = straight + sway(straight);
    const float middling = chop.bowls(at);
    heights[texel] = 0.8F * swell.bowls(at) + 0.42F * middling + 0.15F * ripple.bowls(at);
    image[texel].a = to_byte(0.72F * std::sqrt(lace.bowls(at)) + 0.42F * middling);
  });
  heights.each_cell([&](Cell texel) {
    constexpr float steepness = 6;
    const auto height = [&](int east, int south) {
      return heights[{(texel.x + east + pattern_texels) % pattern_texels,
                      (texel.y + south + pattern_texels) % pattern_texels}];
    };
    image[texel].r = to_byte(0.5F + steepness * (height(1, 0) - height(-1, 0)));
    image[texel].g = to_byte(0.5F + steepness * (height(0, 1) - height(0, -1)));
    image[texel].b = to_byte(1.3F * heights[texel]);
  });
  return image;
}

/// The least shader that can draw a tile of the picture.
struct Tile {
  bool hidden = true;  ///< By land.
  bool coastal = false;
  std::optional<std::uint8_t> seen;  ///< None when the edge of the fog crosses it.

  friend bool operator==(const Tile&, const Tile&) = default;
};

Tile classify(const Lens& lens, const Terrain& terrain, const SightMap& sight, glm::vec2 corner_px) {
  constexpr float hidden_inland_m = 30;
  const Vec2 centre = lens.sea_at(corner_px + tile_px / 2.0F);
  float radius_m = 0;
  bool coastal = false;
  for (const glm::vec2 step :
       {glm::vec2(0, 0), glm::vec2(tile_px, 0), glm::vec2(0, tile_px), glm::vec2(tile_px)}) {
    const Vec2 corner = lens.sea_at(corner_px + step);
    radius_m = std::max(radius_m, distance(centre, corner));
    coastal = coastal || terrain.shallows_within(corner, distance(centre, corner) / 4);
  }
  if (terrain.shore_m(centre) < -hidden_inland_m - radius_m) return {};
  return {false, coastal || terrain.shallows_within(centre, radius_m), sight.alike_within(centre, radius_m)};
}

}  // namespace

Water::Water() {
  for (Image pattern = wave_pattern(); pattern.width() >= smallest_pattern_texels;
       pattern = halved(pattern)) {
    patterns_.emplace_back(pattern, Sampling::tiled);
    rough_patterns_.emplace_back(pattern, Sampling::tiled_nearest);
  }
}

std::size_t Water::copy_for(float tile_m, float pixel_m) const {
  constexpr float most_texels_per_px = 1.9F;
  std::size_t copy = 0;
  while (copy + 1 < patterns_.size() &&
         static_cast<float>(pattern_texels >> copy) * pixel_m > most_texels_per_px * tile_m)
    ++copy;
  return copy;
}

void Water::add_row(const Frame& frame, const Terrain& terrain, const SightMap& sight, int bottom_px) {
  const Lens& lens = frame.lens;
  const int top_px = bottom_px + tile_px;
  Tile run;
  int left_px = 0;
  const auto end_run = [&](int right_px) {
    if (run.hidden) return;
    for (const glm::ivec2 corner :
         {glm::ivec2{left_px, bottom_px}, {right_px, bottom_px}, {right_px, top_px}, {left_px, top_px}}) {
      const glm::vec2 at_px = glm::min(corner, lens.size_px);
      tiles_[(run.coastal ? 1U : 0U) + (run.seen ? 0U : 2U)].push_back(
          {2.0F * at_px / glm::vec2(lens.size_px) - 1.0F,
           {lens.ray(at_px), static_cast<float>(run.seen.value_or(0)) / 255}});
    }
  };
  for (int x = 0; x < lens.size_px.x; x += tile_px) {
    const Tile tile = classify(lens, terrain, sight, glm::vec2(x, bottom_px));
    if (tile == run) continue;
    end_run(x);
    run = tile;
    left_px = x;
  }
  end_run(lens.size_px.x);
}

void Water::flush() {
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    if (tiles_[kind].empty()) continue;
    programs_[kind].use();
    geometry_.stream_quads(tiles_[kind]);
    tiles_[kind].clear();
  }
}

// The picture is cut into tiles, so that each pays only for the look-ups that it needs.
void Water::draw(const Frame& frame, const Terrain& terrain, const SightMap& sight) {
  const Lens& lens = frame.lens;
  begin(Pass::backdrop);
  const float focus_pixel_m = lens.pixel_m(in_world(frame.scene.viewpoint.focus));
  const bool rough = focus_pixel_m > rough_pixel_m[index(frame.options.quality)];
  std::optional<std::pair<std::size_t, std::size_t>> bound;
  for (int y = 0; y < lens.size_px.y; y += tile_px) {
    const glm::vec2 middle_px(lens.size_px.x / 2, y);
    const float pixel_m =
        distance(lens.sea_at(middle_px), lens.sea_at(middle_px + glm::vec2(0, tile_px))) / tile_px;
    const std::pair copies{copy_for(swell_m, pixel_m), copy_for(chop_m, pixel_m)};
    if (copies != bound) {
      flush();
      (rough ? rough_patterns_ : patterns_)[copies.first].bind(Unit::swell);
      patterns_[copies.second].bind(Unit::waves);
      bound = copies;
    }
    add_row(frame, terrain, sight, y);
  }
  flush();
  patterns_[copy_for(chop_m, 1.3F * focus_pixel_m)].bind(Unit::waves);
}

}  // namespace ironwake::client::render
