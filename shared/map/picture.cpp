#include "shared/map/picture.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "shared/files/files.hpp"
#include "shared/map/distance.hpp"
#include "shared/map/map.hpp"

namespace ironwake {
namespace {

constexpr int half = 0x8000;

/// Channels that differ by less than this make a grey.
constexpr int faint = 0x1800;

/// Soft edges, outlines and specks are no more than twice this wide.
constexpr float edge_cells = 3;

bool is_clear(Pixel pixel) { return pixel.alpha < half; }

int brightness(Pixel pixel) {
  return is_clear(pixel) ? 0 : (77 * pixel.red + 150 * pixel.green + 29 * pixel.blue) / 256;
}

bool is_light(Pixel pixel) { return brightness(pixel) >= half; }

/// From turquoise to violet, however dark.
bool is_blue(Pixel pixel) {
  return pixel.blue - pixel.red > std::max(faint / 4, pixel.blue / 7) && 5 * pixel.blue >= 4 * pixel.green;
}

bool is_grey(Pixel pixel) {
  const auto [least, most] = std::minmax({pixel.red, pixel.green, pixel.blue});
  return most - least < faint;
}

bool is_sea_coloured(Pixel pixel) { return is_clear(pixel) || is_blue(pixel); }

/// A coast whose land is the cells that pass the test.
template <class T, class Test>
Coast land_where(const Grid<T>& grid, Test test) {
  Coast coast(grid.width(), grid.height());
  std::ranges::transform(grid.cells(), coast.cells().begin(),
                         [&](T cell) { return test(cell) ? Ground::land : Ground::water; });
  return coast;
}

Coast inverse(const Coast& coast) {
  return land_where(coast, [](Ground cell) { return cell == Ground::water; });
}

template <class T, class Test>
double share_of(const Grid<T>& grid, Test test) {
  return static_cast<double>(std::ranges::count_if(grid.cells(), test)) /
         static_cast<double>(grid.cells().size());
}

double land_share(const Coast& coast) {
  return share_of(coast, [](Ground cell) { return cell == Ground::land; });
}

/// Whether any of the land is broader than an edge.
bool has_broad_land(const Coast& coast) {
  const Grid<float> across = cells_across_shore(coast);
  bool found = false;
  coast.each_cell(
      [&](Cell cell) { found = found || (coast[cell] == Ground::land && across[cell] > edge_cells); });
  return found;
}

bool differ_beyond_edges(const Coast& a, const Coast& b) {
  Coast difference(a.width(), a.height());
  a.each_cell([&](Cell cell) { difference[cell] = a[cell] != b[cell] ? Ground::land : Ground::water; });
  return has_broad_land(difference);
}

/// Whether the light pixels are no more than the peaks of the land.
bool are_only_peaks(const Coast& light, const Coast& land) {
  return land_share(light) < std::min(0.01, land_share(land) / 10);
}

/// The value that `share` of the values are below.
int quantile(std::vector<int> values, double share) {
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

/// Land is what is lighter (`sign` 1) or darker (-1) than a flat sea. The coast lies halfway up to the low
/// ground, which suits both soft edges and hills that rise from the shore.
std::optional<Coast> land_off_flat_sea(const Picture& picture, int sign) {
  std::vector<int> heights;
  heights.reserve(picture.cells().size());
  for (const Pixel pixel : picture.cells()) heights.push_back(sign * brightness(pixel));
  const int map = quantile(heights, 0.15);
  const auto height = [&](Pixel pixel) { return sign * brightness(pixel) - map; };
  const int top = std::ranges::max(heights) - map;
  if (top == 0 || share_of(picture, [&](Pixel pixel) { return std::abs(height(pixel)) <= top / 32; }) < 0.25)
    return std::nullopt;
  std::erase_if(heights, [&](int value) { return value - map <= top / 8; });
  const int shore = (quantile(std::move(heights), 0.25) - map) / 2;
  return land_where(picture, [&](Pixel pixel) { return height(pixel) > shore; });
}

/// Whether the water is one sea that surrounds the land, and the land would make no sea if the two were
/// swapped.
bool is_islands_in_a_sea(const Coast& coast) {
  Coast map = coast;
  keep_largest_water(map);
  Coast without_largest_island = inverse(coast);
  keep_largest_water(without_largest_island);
  int shore_on_rim = 0;
  Cell first{coast.width(), coast.height()};
  Cell last;
  coast.each_cell([&](Cell cell) {
    const bool on_rim = cell.x % (coast.width() - 1) == 0 || cell.y % (coast.height() - 1) == 0;
    shore_on_rim += on_rim && map[cell] == Ground::land ? 1 : 0;
    if (without_largest_island[cell] == Ground::land) return;
    first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
    last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
  });
  if (land_share(map) > 0.5 || 10 * shore_on_rim > 2 * (coast.width() + coast.height())) return false;
  const bool too_small_for_bases = within(centre_of(first, 1), centre_of(last, 1), min_map_cells);
  return too_small_for_bases || 3 * (1 - land_share(without_largest_island)) < land_share(coast);
}

std::optional<MapReading> read_by_colour(const Picture& picture, const Coast& light) {
  const double map = share_of(picture, is_sea_coloured);
  const double dark_grey = share_of(
      picture, [](Pixel pixel) { return !is_sea_coloured(pixel) && !is_light(pixel) && is_grey(pixel); });
  if (map < std::max(0.1, dark_grey / 2)) return std::nullopt;

  const auto ashore = [&](auto test) {
    return land_where(picture, [&](Pixel pixel) { return !is_sea_coloured(pixel) && test(pixel); });
  };
  const std::string_view rule =
      2 * share_of(picture, is_clear) > map ? "transparent is water" : "blue is water";
  const Coast land = ashore([](Pixel) { return true; });
  const bool all_light = !has_broad_land(inverse(light)) && has_broad_land(land);
  if (all_light || are_only_peaks(light, land) ||
      has_broad_land(ashore([](Pixel pixel) { return !is_light(pixel) && !is_grey(pixel); })))
    return MapReading{land, rule};
  // With only light colours ashore, what is black may be the deep sea.
  if (has_broad_land(ashore([](Pixel pixel) { return !is_grey(pixel); })))
    return MapReading{ashore(is_light), rule};
  return std::nullopt;
}

std::optional<MapReading> read_by_brightness(const Picture& picture, const Coast& light) {
  const bool all_alike = land_share(light) == 0 || land_share(light) == 1;
  if (all_alike || is_islands_in_a_sea(inverse(light))) {
    std::optional<Coast> dark = land_off_flat_sea(picture, -1);
    if (dark && has_broad_land(*dark) && is_islands_in_a_sea(*dark))
      return MapReading{std::move(*dark), "darker than the sea is land"};
  }
  std::optional<Coast> raised = land_off_flat_sea(picture, 1);
  if (raised && (all_alike || are_only_peaks(light, *raised)))
    return MapReading{std::move(*raised), "lighter than the sea is land"};
  return std::nullopt;
}

}  // namespace

MapReading find_land(const Picture& picture, std::string_view file) {
  MapReading light{land_where(picture, is_light), "light is land"};
  const bool has_coast = land_share(light.coast) > 0 && land_share(light.coast) < 1;
  std::optional<MapReading> other = read_by_colour(picture, light.coast);
  if (!other) other = read_by_brightness(picture, light.coast);
  if (other && (!has_coast || differ_beyond_edges(light.coast, other->coast))) return std::move(*other);
  const auto is_like_first = [&](Pixel pixel) { return pixel == picture.cells()[0]; };
  if (has_coast || std::ranges::all_of(picture.cells(), is_like_first)) return light;
  throw InputError(
      fmt::format("{}: land cannot be told from water. Paint the sea blue and the land green, or the sea "
                  "black and the land white",
                  file));
}

}  // namespace ironwake
