#include "shared/map/map.hpp"

#include "shared/map/distance.hpp"
#include "shared/map/noise.hpp"

namespace ironwake {

Map::Map(Coast coast, PerTeam<Vec2> bases, std::uint32_t relief_seed, std::vector<Vec2> settlements)
    : coast_(std::move(coast)),
      shore_(coast_.width(), coast_.height()),
      bases_(bases),
      settlements_(std::move(settlements)),
      size_m_{static_cast<float>(coast_.width()) * cell_m, static_cast<float>(coast_.height()) * cell_m},
      relief_seed_(relief_seed) {
  constexpr float farthest_m = 4000;
  const Grid<float> across = cells_across_shore(coast_);
  coast_.each_cell([&](Cell cell) {
    // The shore itself lies half a cell short of the centre of the cell across it.
    const float off_m = std::min((across[cell] - 0.5F) * cell_m, farthest_m);
    shore_[cell] =
        static_cast<std::int16_t>((coast_[cell] == Ground::land ? -off_m : off_m) * shore_steps_per_m);
  });
}

float Map::shore_m(Vec2 at) const {
  const float x = std::clamp(at.x / cell_m - 0.5F, 0.0F, static_cast<float>(shore_.width()) - 1.001F);
  const float y = std::clamp(at.y / cell_m - 0.5F, 0.0F, static_cast<float>(shore_.height()) - 1.001F);
  const Cell corner{static_cast<int>(x), static_cast<int>(y)};
  const float east = x - static_cast<float>(corner.x);
  const float north_edge = mix(shore_at(corner), shore_at({corner.x + 1, corner.y}), east);
  const float south_edge =
      mix(shore_at({corner.x, corner.y + 1}), shore_at({corner.x + 1, corner.y + 1}), east);
  return mix(north_edge, south_edge, y - static_cast<float>(corner.y));
}

Vec2 Map::seaward(Vec2 at) const {
  constexpr Vec2 east{cell_m / 2, 0};
  constexpr Vec2 south{0, cell_m / 2};
  return unit(
      {clearance_m(at + east) - clearance_m(at - east), clearance_m(at + south) - clearance_m(at - south)});
}

float Map::height_m(Vec2 at) const {
  constexpr float beach_m = 14;
  constexpr float beach_slope = 0.16F;
  constexpr float hill_spacing_m = 190;
  constexpr float highest_m = 150;
  const float inland_m = -shore_m(at);
  if (inland_m <= 0) return 0;
  // A point and its opposite through the centre stand equally high, so hills favour neither side.
  const float ruggedness = fractal_noise(at / hill_spacing_m, relief_seed_, 3) +
                           fractal_noise((size_m_ - at) / hill_spacing_m, relief_seed_, 3);
  const float climb_m = std::max(0.0F, inland_m - beach_m) * std::max(0.12F, 0.62F + 0.6F * ruggedness);
  return std::min(inland_m, beach_m) * beach_slope + highest_m * climb_m / (highest_m + climb_m);
}

bool Map::open_water(Vec2 from, Vec2 to, float margin_m) const {
  if (!contains(from) || !contains(to)) return false;
  // No land lies nearer to a point than its cell's distance to the shore, so the walk can stride that far.
  const auto room_m = [&](Vec2 at) { return shore_at(cell_at(at)) - margin_m; };
  constexpr float slack_m = cell_m / 2;
  const float room_at_end_m = room_m(to);
  if (room_at_end_m < 0) return false;
  const float length_m = distance(from, to);
  const float unchecked_m = length_m - std::max(0.0F, room_at_end_m - slack_m);
  for (float gone_m = 0; gone_m < unchecked_m;) {
    const float room_here_m = room_m(mix(from, to, gone_m / length_m));
    if (room_here_m < 0) return false;
    gone_m += std::max(slack_m, room_here_m - slack_m);
  }
  return true;
}

Quadrant quadrant_at(const Map& map, Vec2 at) {
  const Vec2 inside = map.clamp(at) * quadrants_across;
  return {static_cast<int>(inside.x / map.size_m().x), static_cast<int>(inside.y / map.size_m().y)};
}

Vec2 quadrant_centre(const Map& map, Quadrant quadrant) {
  const Vec2 share = centre_of(quadrant, 1.0F / quadrants_across);
  return {share.x * map.size_m().x, share.y * map.size_m().y};
}

std::array<char, 3> quadrant_name(const Map& map, Vec2 at) {
  const Quadrant quadrant = quadrant_at(map, at);
  return {static_cast<char>('A' + quadrant.x), static_cast<char>('1' + quadrant.y), '\0'};
}

std::string_view settlement_name(const Map& map, SiteId site) {
  static constexpr std::array<std::string_view, max_settlements> names{
      "Gull Rock",  "Saltcote",    "Kelp Haven",  "Lantern Cay", "Far Ness",  "Oyster Holm",
      "Windward",   "Tidewell",    "Coral Stair", "Net Loft",    "Driftwood", "Low Beacon",
      "Cockle Key", "Slack Water", "Tar Point",   "Last Light"};
  return names[(map.relief_seed() + index(site)) % names.size()];
}

float progress(const Map& map, Team team, Vec2 at) {
  const Vec2 voyage = map.base(opponent(team)) - map.base(team);
  return dot(at - map.base(team), voyage) / dot(voyage, voyage);
}

}  // namespace ironwake
