#include "server/nav/base_sites.hpp"

#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "server/nav/nav_map.hpp"
#include "shared/files/files.hpp"
#include "shared/map/map_file.hpp"

namespace ironwake::server {
namespace {

/// Leaves a fairway all the way round a base, so that it never blocks a strait.
constexpr float least_room_m = base_clearance_m + fairway_clearance_m + 1.5F * fairway_cell_m;

/// Keeps each base out of the other's sight.
constexpr float least_apart_m = 800;
constexpr float best_voyage_m = 2600;
constexpr std::size_t most_sites = 36;

constexpr int no_way_by_water = std::numeric_limits<int>::max();

struct Site {
  Vec2 position;
  Cell cell;
  Grid<int> voyage;   ///< The steps through the fairway to each cell.
  float harbour = 0;  ///< How many cells of fairway lie near.
};

Site survey(const Coast& fairway, Cell start) {
  constexpr int harbour_steps = 32;
  Site site{centre_of(start, fairway_cell_m), start,
            Grid<int>(fairway.width(), fairway.height(), no_way_by_water)};
  site.voyage[start] = 0;
  std::vector<Cell> front{start};
  for (std::size_t next = 0; next < front.size(); ++next) {
    const auto [x, y] = front[next];
    const int gone = site.voyage[{x, y}];
    if (gone < harbour_steps) ++site.harbour;
    for (const Cell beside : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}}) {
      if (!fairway.contains(beside) || fairway[beside] == Ground::land ||
          site.voyage[beside] != no_way_by_water)
        continue;
      site.voyage[beside] = gone + 1;
      front.push_back(beside);
    }
  }
  return site;
}

/// Roomy places, each as far as can be from those before it.
std::vector<Site> find_sites(const Map& map, const Coast& fairway) {
  std::vector<std::pair<float, Cell>> roomy;  // With the distance to the nearest site so far.
  fairway.each_cell([&](Cell cell) {
    if (fairway[cell] == Ground::water && map.clearance_m(centre_of(cell, fairway_cell_m)) >= least_room_m) {
      roomy.emplace_back(std::numeric_limits<float>::max(), cell);
    }
  });
  std::vector<Site> sites;
  while (!roomy.empty() && sites.size() < most_sites) {
    const auto [gap_m, cell] = *std::ranges::max_element(roomy, {}, &std::pair<float, Cell>::first);
    if (gap_m < base_clearance_m) break;
    sites.push_back(survey(fairway, cell));
    for (auto& [other_gap_m, other] : roomy) {
      other_gap_m = std::min(other_gap_m, distance(sites.back().position, centre_of(other, fairway_cell_m)));
    }
  }
  return sites;
}

/// 1 when two amounts are equal, falling towards 0 as they differ.
float likeness(float a, float b) { return std::min(a, b) / std::max(a, b); }

/// The width, in cells, of the water on reasonable ways from one base to the other, at each step out from a
/// base.
using Approaches = std::array<float, 64>;

/// A base behind a narrow strait is far easier to hold than one in the open.
float narrowest(const Approaches& widths) {
  constexpr std::size_t harbour_steps = 12;
  return 2 + *std::min_element(widths.begin() + harbour_steps, widths.end());
}

float fairness(const Site& a, const Site& b) {
  const int voyage = a.voyage[b.cell];
  PerTeam<float> nearer{1, 1};
  PerTeam<Approaches> approaches{};
  for (std::size_t cell = 0; cell < a.voyage.cells().size(); ++cell) {
    const PerTeam<int> steps{a.voyage.cells()[cell], b.voyage.cells()[cell]};
    if (steps[0] == steps[1]) continue;
    const std::size_t side = steps[0] < steps[1] ? 0 : 1;
    ++nearer[side];
    // Water behind a base, or up a dead end, is no way in.
    const bool on_the_way = steps[1 - side] < voyage + steps[side] / 3;
    if (on_the_way && index(steps[side]) < Approaches().size()) ++approaches[side][index(steps[side])];
  }
  const auto area = [](const Approaches& widths) { return std::reduce(widths.begin(), widths.end(), 1.0F); };
  const float defence = likeness(narrowest(approaches[0]), narrowest(approaches[1])) *
                        likeness(area(approaches[0]), area(approaches[1]));
  // Steps along the grid overstate a voyage by about a quarter.
  const float voyage_m = static_cast<float>(voyage) * fairway_cell_m * 0.8F;
  return square(defence * likeness(voyage_m, best_voyage_m)) * likeness(nearer[0], nearer[1]) *
         likeness(a.harbour, b.harbour);
}

/// Pairs of headlands, one of each as near to one base as its fellow is to the other.
std::vector<Vec2> find_headlands(const Map& map, const Site& a, const Site& b) {
  struct Headland {
    Vec2 position;
    float to_a_m = 0;
    float to_b_m = 0;
  };
  constexpr float inland_m = 22;
  constexpr float apart_m = 550;
  std::vector<Headland> found;
  a.voyage.each_cell([&](Cell cell) {
    const Vec2 at = centre_of(cell, fairway_cell_m);
    if (a.voyage[cell] == no_way_by_water || (cell.x + cell.y) % 3 != 0 ||
        map.shore_m(at) > fairway_clearance_m + fairway_cell_m)
      return;
    const Vec2 ashore = at - map.seaward(at) * (map.shore_m(at) + inland_m);
    if (!map.contains(ashore) || map.shore_m(ashore) > -inland_m * 0.7F ||
        map.clearance_m(at + map.seaward(at) * 70) < 80)
      return;
    found.push_back({ashore, static_cast<float>(a.voyage[cell]) * fairway_cell_m,
                     static_cast<float>(b.voyage[cell]) * fairway_cell_m});
  });

  std::vector<Vec2> taken{a.position, b.position};
  const float voyage_m = static_cast<float>(a.voyage[b.cell]) * fairway_cell_m;
  for (const auto& [near, far] : {std::pair(0.6F, 0.6F), std::pair(0.35F, 0.85F), std::pair(0.45F, 1.05F)}) {
    for (const auto& [to_a, to_b] : {std::pair(near, far), std::pair(far, near)}) {
      std::erase_if(found, [&](const Headland& one) {
        return std::ranges::any_of(taken, [&](Vec2 other) { return within(one.position, other, apart_m); });
      });
      const Vec2 wanted = Vec2{to_a, to_b} * voyage_m;
      const auto best = std::ranges::min_element(
          found, {}, [&](const Headland& one) { return distance_squared({one.to_a_m, one.to_b_m}, wanted); });
      if (best != found.end() && within({best->to_a_m, best->to_b_m}, wanted, voyage_m / 6))
        taken.push_back(best->position);
    }
    taken.resize(taken.size() / 2 * 2);
  }
  return {taken.begin() + teams.size(), taken.end()};
}

}  // namespace

Map load_map(const std::filesystem::path& path) {
  const MapReading map = read_map(path);
  const Map empty(map.coast, {}, 0);
  const std::vector<Site> sites = find_sites(empty, find_fairway(empty));
  PerTeam<const Site*> bases{};
  float best = 0;
  for (std::size_t a = 0; a < sites.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (within(sites[a].position, sites[b].position, least_apart_m)) continue;
      const float fair = fairness(sites[a], sites[b]);
      if (fair > best) bases = {&sites[b], &sites[a]};
      best = std::max(best, fair);
    }
  }
  if (bases[0] == nullptr) {
    throw InputError(
        fmt::format("{}: there is nowhere to put the bases. They need two stretches of water {:.0f} cells "
                    "across and {:.0f} "
                    "cells apart, joined by a channel {:.0f} cells wide. It was read as: {}",
                    path.string(), 2 * least_room_m / cell_m, least_apart_m / cell_m,
                    2 * (fairway_clearance_m + fairway_cell_m) / cell_m, map.rule));
  }
  return {empty.coast(),
          {bases[0]->position, bases[1]->position},
          0,
          find_headlands(empty, *bases[0], *bases[1])};
}

}  // namespace ironwake::server
