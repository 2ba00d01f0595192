#include "server/match/soak_stats.hpp"

#include <cmath>
#include <numeric>

namespace ironwake::server {
namespace {

constexpr double buckets_a_doubling = 4;

template <class Sums, class More>
void add_each(Sums&& sums, const More& more) {
  std::ranges::transform(sums, more, std::ranges::begin(sums), std::plus());
}

Vec2 south_of(Vec2 east) { return {-east.y, east.x}; }

}  // namespace

CommonChart::CommonChart(const Map& map)
    : origin_(map.base(Team::blue)),
      east_((map.base(Team::red) - origin_) * (1 / (bases[1].x - bases[0].x))) {}

Cell CommonChart::cell_of(Vec2 at) const {
  const auto along = [&](Vec2 axis, float start) {
    return std::clamp(static_cast<int>(start + dot(at - origin_, axis) / dot(axis, axis)), 0, side - 1);
  };
  return {along(east_, bases[0].x), along(south_of(east_), bases[0].y)};
}

Vec2 CommonChart::middle_of(Cell cell) const {
  return origin_ + east_ * (static_cast<float>(cell.x) + 0.5F - bases[0].x) +
         south_of(east_) * (static_cast<float>(cell.y) + 0.5F - bases[0].y);
}

double SoakStats::bucket_top_us(std::size_t bucket) {
  return std::exp2(static_cast<double>(bucket) / buckets_a_doubling);
}

void SoakStats::note(const World& world, Duration taken) {
  const double bucket = std::ceil(buckets_a_doubling * std::log2(std::max(1.0, 1e6 * to_seconds(taken))));
  ++ticks_by_time[std::min(static_cast<std::size_t>(bucket), buckets - 1)];
  for (const Notice& notice : world.notices) {
    const auto* sunk = std::get_if<Sinking>(&notice);
    if (sunk != nullptr && sunk->owner.commander)
      ++sinkings[CommonChart(world.map()).cell_of(world[sunk->ship].position())];
  }
  if (world.outcome) damage = world.damage_dealt;
}

void SoakStats::add(const SoakStats& other) {
  damage.resize(std::max(damage.size(), other.damage.size()));
  add_each(damage, other.damage);
  add_each(ticks_by_time, other.ticks_by_time);
  add_each(sinkings.cells(), other.sinkings.cells());
}

double SoakStats::tick_us(double share) const {
  const auto all = static_cast<double>(std::reduce(ticks_by_time.begin(), ticks_by_time.end()));
  std::size_t bucket = 0;
  for (std::int64_t done = ticks_by_time[0]; static_cast<double>(done) < share * all;
       done += ticks_by_time[bucket])
    ++bucket;
  return bucket_top_us(bucket);
}

}  // namespace ironwake::server
