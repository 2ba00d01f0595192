#include "client/render/world/fog_texture.hpp"

namespace ironwake::client::render {
namespace {

constexpr std::size_t sight_rays = 128;
constexpr float soft_edge_m = 56;

/// The soft edge of a shadow starts at the shore that casts it, not before.
constexpr float seen_inland_m = soft_edge_m / 2;
constexpr float easing_per_s = 7;
constexpr std::uint8_t beyond_map = 128;

Vec2 texel_centre(Cell texel) { return centre_of(texel, SightMap::texel_m) - Vec2{margin_m, margin_m}; }
int texels_to(float at_m) { return static_cast<int>((at_m + margin_m) / SightMap::texel_m); }

float sight_along_m(const Map& map, const Lookout& lookout, Vec2 way) {
  for (float gone_m = 0; gone_m < lookout.sight_m;) {
    const float room_m = map.shore_m(lookout.position + way * gone_m);
    if (room_m < 0) return std::min(gone_m + seen_inland_m, lookout.sight_m);
    gone_m += std::max(room_m, cell_m);
  }
  return lookout.sight_m;
}

/// One pass of a 1-2-1 blur over the cells `step` apart in storage.
void blur(std::span<const std::uint8_t> from, std::span<std::uint8_t> to, std::size_t step) {
  for (std::size_t at = step; at + step < from.size(); ++at) {
    to[at] = static_cast<std::uint8_t>((from[at - step] + 2 * from[at] + from[at + step]) / 4);
  }
}

}  // namespace

SightMap::SightMap(const Map& map)
    : map_(map), unfogged_(texels_to(map.size_m().x + margin_m), texels_to(map.size_m().y + margin_m)) {
  unfogged_.each_cell(
      [&](Cell texel) { unfogged_[texel] = map.contains(texel_centre(texel)) ? 255 : beyond_map; });
  shown_ = seen_ = unfogged_;
}

void SightMap::look_from(const Lookout& lookout) {
  std::array<float, sight_rays> reach_m{};
  for (std::size_t ray = 0; ray < sight_rays; ++ray) {
    reach_m[ray] = sight_along_m(map_, lookout, around(static_cast<float>(ray) / sight_rays));
  }
  const float radius_m = lookout.sight_m + soft_edge_m / 2;
  const Vec2 low = map_.clamp(lookout.position - Vec2{radius_m, radius_m});
  const Vec2 high = map_.clamp(lookout.position + Vec2{radius_m, radius_m});
  for (int y = texels_to(low.y); y <= texels_to(high.y); ++y) {
    for (int x = texels_to(low.x); x <= texels_to(high.x); ++x) {
      std::uint8_t& seen = seen_[{x, y}];
      const Vec2 way = texel_centre({x, y}) - lookout.position;
      if (seen == 255 || dot(way, way) > square(radius_m)) continue;
      const float turn = static_cast<float>(bearing(way).steps) * (sight_rays / 4294967296.0F);
      const auto ray = static_cast<std::size_t>(turn);
      const float off_m = length(way);
      // Nothing hides on land, so an island is lit as far as the lookout's range.
      const float least_m = map_.is_land(texel_centre({x, y})) ? lookout.sight_m : 0;
      const auto within_reach = [&](std::size_t at) {
        return saturate(0.5F + (std::max(least_m, reach_m[at % sight_rays]) - off_m) / soft_edge_m);
      };
      seen = std::max(seen,
                      to_byte(mix(within_reach(ray), within_reach(ray + 1), turn - static_cast<float>(ray))));
    }
  }
}

bool SightMap::differs_on_land(const Lens& lens) const {
  constexpr float highest_hill_m = 120;
  bool differs = false;
  shown_.each_cell([&](Cell texel) {
    if (differs || shown_[texel] == seen_[texel]) return;
    const Vec2 at = texel_centre(texel);
    differs = map_.contains(at) && map_.shore_m(at) < texel_m && lens.sees(in_world(at), highest_hill_m);
  });
  return differs;
}

bool SightMap::update(const Frame& frame) {
  if (frame.scene.fogged) {
    std::ranges::fill(seen_.cells(), 0);
    for (const Lookout& lookout : frame.scene.lookouts) look_from(lookout);
    Grid<std::uint8_t> across = seen_;
    blur(seen_.cells(), across.cells(), 1);
    blur(across.cells(), seen_.cells(), static_cast<std::size_t>(seen_.width()));
  } else {
    seen_ = unfogged_;
  }
  const bool changed = fresh_ || shown_ != seen_;
  relit_land_ = changed && differs_on_land(frame.lens);
  if (!changed) return false;
  // While time stands still nothing could ease, so a change shows at once.
  const bool at_once = std::exchange(fresh_, false) || frame.elapsed_s <= 0;
  const int step = at_once ? 255 : 1 + to_byte(frame.elapsed_s * easing_per_s / 2);
  std::ranges::transform(shown_.cells(), seen_.cells(), shown_.cells().begin(), [&](int shown, int seen) {
    return static_cast<std::uint8_t>(std::clamp(seen, shown - step, shown + step));
  });
  return true;
}

float SightMap::seen_at(Vec2 at) const {
  const Cell texel{static_cast<int>((at.x + margin_m) / texel_m),
                   static_cast<int>((at.y + margin_m) / texel_m)};
  return shown_.contains(texel) ? static_cast<float>(shown_[texel]) / 255 : 0;
}

std::optional<std::uint8_t> SightMap::alike_within(Vec2 centre, float radius_m) const {
  const auto texel_at = [&](float offset_m) {
    return Cell{std::clamp(texels_to(centre.x + offset_m), 0, shown_.width() - 1),
                std::clamp(texels_to(centre.y + offset_m), 0, shown_.height() - 1)};
  };
  const Cell low = texel_at(-radius_m);
  const Cell high = texel_at(radius_m);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      if (shown_[{x, y}] != shown_[low]) return std::nullopt;
    }
  }
  return shown_[low];
}

FogTexture::FogTexture(const Map& map)
    : map_(map), texture_({map_.texels().width(), map_.texels().height()}, GL_R8) {}

void FogTexture::update(const Frame& frame) {
  texture_.bind(Unit::sight);
  if (!map_.update(frame)) return;
  const Grid<std::uint8_t>& texels = map_.texels();
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, texels.width(), texels.height(), GL_RED, GL_UNSIGNED_BYTE,
                  texels.cells().data());
}

}  // namespace ironwake::client::render
