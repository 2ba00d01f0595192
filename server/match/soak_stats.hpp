// What a soak notes of its matches for a tester's report.
#pragma once

#include "server/sim/world.hpp"
#include "shared/core/clock.hpp"

namespace ironwake::server {

/// Every map is laid on one square, turned and scaled so that the bases are always in the same places.
class CommonChart {
 public:
  static constexpr int side = 60;
  static constexpr PerTeam<Vec2> bases{Vec2{11, 30}, {49, 30}};

  explicit CommonChart(const Map& map);

  /// Points beyond the square fall on its edge.
  [[nodiscard]] Cell cell_of(Vec2 at) const;
  [[nodiscard]] Vec2 middle_of(Cell cell) const;

 private:
  Vec2 origin_;
  Vec2 east_;  ///< One cell, in metres on the real map.
};

struct SoakStats {
  /// Tick times are counted in buckets, four to a doubling, from 1 µs.
  static constexpr std::size_t buckets = 64;
  static double bucket_top_us(std::size_t bucket);

  /// Call after every tick.
  void note(const World& world, Duration taken);
  void add(const SoakStats& other);

  /// The top of the bucket within which that share of ticks was done.
  [[nodiscard]] double tick_us(double share) const;

  std::array<std::int64_t, buckets> ticks_by_time{};
  std::vector<double> damage;  ///< By WeaponId.
  Grid<int> sinkings{CommonChart::side, CommonChart::side};
};

}  // namespace ironwake::server
