#include "client/render/water.hpp"

#include "shared/core/random.hpp"

namespace ironwake::render {
namespace {

constexpr int pattern_texels = 512;
constexpr int tile_px = 32;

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

enum class Tile : std::uint8_t { open, coastal, inland };

Tile classify(const Lens& lens, const Relief& relief, const Sea& sea, glm::vec2 corner_px) {
  constexpr float hidden_inland_m = 40;
  constexpr float base_shoal_m = 40;
  const glm::vec2 size_px(tile_px);
  const Vec2 centre = lens.sea_at(corner_px + size_px / 2.0F);
  // The upper corners lie furthest from the centre.
  const float radius_m = std::max(distance(centre, lens.sea_at(corner_px + size_px)),
                                  distance(centre, lens.sea_at(corner_px + glm::vec2(0, tile_px))));
  float off_m = relief.shore_m(centre);
  if (off_m < -hidden_inland_m - radius_m) return Tile::inland;
  for (const Team team : teams) off_m = std::min(off_m, distance(centre, sea.base(team)) - base_shoal_m);
  return off_m > shallows_m + radius_m ? Tile::open : Tile::coastal;
}

}  // namespace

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

// The picture is cut into tiles, so that only those near a shore pay for the seabed and the surf.
void Water::draw(const Frame& frame, const Relief& relief, const Sea& sea) {
  const Lens& lens = frame.lens;
  open_tiles_.clear();
  coastal_tiles_.clear();
  const auto add_run = [&](Tile kind, int left, int right, int bottom) {
    if (kind == Tile::inland) return;
    const int top = bottom + tile_px;
    for (const glm::ivec2 corner : {glm::ivec2{left, bottom}, {right, bottom}, {right, top}, {left, top}}) {
      const glm::vec2 at_px = glm::min(corner, lens.size_px);
      (kind == Tile::open ? open_tiles_ : coastal_tiles_)
          .push_back({2.0F * at_px / glm::vec2(lens.size_px) - 1.0F, lens.ray(at_px)});
    }
  };
  for (int y = 0; y < lens.size_px.y; y += tile_px) {
    Tile run = Tile::inland;
    int start = 0;
    for (int x = 0; x < lens.size_px.x; x += tile_px) {
      const Tile kind = classify(lens, relief, sea, glm::vec2(x, y));
      if (kind == run) continue;
      add_run(run, start, x, y);
      run = kind;
      start = x;
    }
    add_run(run, start, lens.size_px.x, y);
  }
  begin(Pass::backdrop);
  open_.use();
  geometry_.stream_quads(open_tiles_);
  coastal_.use();
  geometry_.stream_quads(coastal_tiles_);
}

}  // namespace ironwake::render
