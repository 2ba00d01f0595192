// The map of a match: where land is, how far off it lies, how high it stands, and what it hides.
#pragma once

#include <cstdint>

#include "shared/core/grid.hpp"
#include "shared/core/ids.hpp"
#include "shared/core/vec2.hpp"

namespace ironwake {

inline constexpr float cell_m = 8;
inline constexpr int min_map_cells = 128;
inline constexpr int max_map_cells = 1024;
inline constexpr std::size_t max_settlements = 16;

/// The chart is this many quadrants each way, A1 in the north-west to H8.
inline constexpr int quadrants_across = 8;

constexpr Vec2 centre_of(Cell cell, float size_m = cell_m) {
  return {(static_cast<float>(cell.x) + 0.5F) * size_m, (static_cast<float>(cell.y) + 0.5F) * size_m};
}

class Map {
 public:
  /// `relief_seed` shapes the hills, which rise with the distance from the shore.
  Map(Coast coast, PerTeam<Vec2> bases, std::uint32_t relief_seed, std::vector<Vec2> settlements = {});

  [[nodiscard]] const Coast& coast() const { return coast_; }
  [[nodiscard]] Vec2 base(Team team) const { return bases_[index(team)]; }
  [[nodiscard]] std::span<const Vec2> settlements() const {
    return settlements_;
  }  ///< By SiteId. On land, by the shore.
  [[nodiscard]] Vec2 settlement(SiteId site) const { return settlements_[index(site)]; }
  [[nodiscard]] std::uint32_t relief_seed() const { return relief_seed_; }
  [[nodiscard]] Vec2 size_m() const { return size_m_; }

  [[nodiscard]] bool contains(Vec2 at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size_m_.x && at.y < size_m_.y;
  }

  /// The nearest point of the map.
  [[nodiscard]] Vec2 clamp(Vec2 at) const {
    return {std::clamp(at.x, 0.0F, size_m_.x - 1), std::clamp(at.y, 0.0F, size_m_.y - 1)};
  }

  /// True off the map too.
  [[nodiscard]] bool is_land(Vec2 at) const { return !contains(at) || shore_[cell_at(at)] < 0; }

  /// The distance to the nearest shore: positive on water, negative inland. Smooth between cells.
  [[nodiscard]] float shore_m(Vec2 at) const;

  /// The room that a ship has: like shore_m(), but the edge of the map is a shore as well.
  [[nodiscard]] float clearance_m(Vec2 at) const { return std::min(shore_m(at), edge_m(at)); }

  /// A quick test that is true only when clearance_m() is above `room_m`, and may be false a cell early.
  [[nodiscard]] bool has_room(Vec2 at, float room_m) const {
    return edge_m(at) > room_m && shore_at(cell_at(at)) > room_m + cell_m;
  }

  /// Whether clearance_m() is above `room_m`.
  [[nodiscard]] bool clears(Vec2 at, float room_m) const {
    return has_room(at, room_m) || clearance_m(at) > room_m;
  }

  /// The unit vector along which clearance grows.
  [[nodiscard]] Vec2 seaward(Vec2 at) const;

  /// The height of the ground above the water; 0 at sea.
  [[nodiscard]] float height_m(Vec2 at) const;

  /// Whether the line between two points of the map stays `margin_m` off land, to within half a cell.
  [[nodiscard]] bool open_water(Vec2 from, Vec2 to, float margin_m = 0) const;

 private:
  static constexpr float shore_steps_per_m = 4;

  static Cell cell_at(Vec2 at) { return {static_cast<int>(at.x / cell_m), static_cast<int>(at.y / cell_m)}; }
  [[nodiscard]] float shore_at(Cell cell) const {
    return static_cast<float>(shore_[cell]) / shore_steps_per_m;
  }
  [[nodiscard]] float edge_m(Vec2 at) const {
    return std::min(std::min(at.x, size_m_.x - at.x), std::min(at.y, size_m_.y - at.y));
  }

  Coast coast_;
  Grid<std::int16_t> shore_;  ///< shore_m() at each cell's centre.
  PerTeam<Vec2> bases_;
  std::vector<Vec2> settlements_;
  Vec2 size_m_;
  std::uint32_t relief_seed_;
};

/// From {0, 0} for A1 to {7, 7} for H8.
using Quadrant = Cell;

Quadrant quadrant_at(const Map& map, Vec2 at);
Vec2 quadrant_centre(const Map& map, Quadrant quadrant);

/// The quadrant that holds a point, such as "C4".
std::array<char, 3> quadrant_name(const Map& map, Vec2 at);

std::string_view settlement_name(const Map& map, SiteId site);

/// How far a point lies along the line from a team's base, at 0, to its enemy's, at 1.
float progress(const Map& map, Team team, Vec2 at);

}  // namespace ironwake
