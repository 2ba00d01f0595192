#include "shared/map/generate.hpp"

#include "shared/core/angle.hpp"
#include "shared/map/distance.hpp"
#include "shared/map/noise.hpp"

namespace ironwake {
namespace {

/// The broad shape of the land is worked out at every few cells, and interpolated.
constexpr int coarse_cells = 4;
constexpr float coarse_m = coarse_cells * cell_m;

constexpr float island_spacing_m = 520;
constexpr float cove_spacing_m = 90;
constexpr float cove_strength = 0.085F;
constexpr float sea_level = 0.17F;

/// How far from a lane or harbour the land takes to reach its natural height.
constexpr float bank_m = 150;

/// A settlement has an islet to itself, with open water all round it to orbit in.
constexpr float islet_m = 50;
constexpr float roadstead_m = 165;

struct Plan {
  float size_m = 0;
  PerTeam<Vec2> bases;
  float harbour_m = 0;
  float lane_half_width_m = 0;
  std::vector<Segment> lanes;     ///< Half of them: the half turn supplies the rest.
  std::vector<Vec2> settlements;  ///< Likewise.
  std::vector<Vec2> dividers;     ///< Places that are always land, so that the lanes stay apart.
};

Plan plan_map(Random& random, int cells) {
  Plan plan{.size_m = static_cast<float>(cells) * cell_m};
  const Vec2 centre{plan.size_m / 2, plan.size_m / 2};
  const Vec2 axis = direction(Angle::from_degrees(random.between(-35, 35)));
  // On the largest seas the bases stand further in, to keep the voyage between them short.
  const float reach_m = std::min(plan.size_m * 0.37F, plan.size_m * 0.14F + 620);
  plan.bases = {centre - axis * reach_m, centre + axis * reach_m};
  plan.harbour_m = 170 + plan.size_m * 0.022F;
  plan.lane_half_width_m = 46 + plan.size_m * 0.005F;

  const float bend_m = random.between(-0.13F, 0.13F) * reach_m;
  const float flank_m = std::min(random.between(0.74F, 0.9F) * reach_m, plan.size_m * 0.27F);
  const float lean = random.between(-0.2F, 0.2F);
  // `along` runs from -1 at the blue base to 1 at the red.
  const auto place = [&](float along, float aside_m) {
    return centre + axis * (along * reach_m) + starboard(axis) * aside_m;
  };
  const auto middle_m = [&](float along) { return bend_m * direction(Angle::from_radians(along * pi)).y; };
  const auto outer_m = [&](float along) {
    return flank_m * (1 - square(square(along))) * (1 + lean * along);
  };

  constexpr int legs = 12;
  for (int leg = 0; leg < legs; ++leg) {
    const float from = 2 * static_cast<float>(leg) / legs - 1;
    const float to = from + 2.0F / legs;
    plan.lanes.push_back({place(from, outer_m(from)), place(to, outer_m(to))});
    if (leg < legs / 2) plan.lanes.push_back({place(from, middle_m(from)), place(to, middle_m(to))});
  }
  for (const float along : {random.between(-0.5F, -0.2F), random.between(0.2F, 0.5F)}) {
    plan.dividers.push_back(place(along, mix(middle_m(along), outer_m(along), 0.5F)));
  }
  // One stands halfway along each flank, to be fought over; larger seas have some nearer to each side too.
  plan.settlements = {place(0, outer_m(0) + 70)};
  if (cells >= 512) plan.settlements.push_back(place(-0.68F, outer_m(-0.68F) + 130));
  if (cells >= 512) plan.settlements.push_back(place(0.68F, outer_m(0.68F) + 130));
  if (cells >= 1024) plan.settlements.push_back(place(0, outer_m(0) + 800));
  return plan;
}

/// The height of the land before coves are cut: land where positive.
float broad_height(const Plan& plan, std::uint64_t seed, Vec2 at) {
  const Vec2 opposite = Vec2{plan.size_m, plan.size_m} - at;
  float natural = -sea_level;
  float open_m = plan.size_m;  // The distance to the nearest water that must stay open.
  for (const Vec2 point : {at, opposite}) {
    natural += 0.7F * fractal_noise(point / island_spacing_m, seed, 3);
    for (const Vec2 divider : plan.dividers)
      natural += 0.75F * std::max(0.0F, 1 - distance(point, divider) / 260);
    float lane_m2 = square(plan.size_m);
    for (const Segment lane : plan.lanes) {
      lane_m2 = std::min(lane_m2, distance_squared(point, nearest_point(lane, point)));
    }
    open_m = std::min({open_m, std::sqrt(lane_m2) - plan.lane_half_width_m,
                       distance(point, plan.bases[0]) - plan.harbour_m, point.x - 40, point.y - 40});
    for (const Vec2 site : plan.settlements) open_m = std::min(open_m, distance(point, site) - roadstead_m);
  }
  const float bank = std::clamp(open_m / bank_m, 0.0F, 1.0F);
  return mix(-0.3F, natural, bank * (2 - bank));
}

Coast draw_coast(const Plan& plan, std::uint64_t seed, int cells) {
  Grid<float> broad(cells / coarse_cells + 2, cells / 2 / coarse_cells + 2);
  broad.each_cell([&](Cell node) {
    broad[node] =
        broad_height(plan, seed, Vec2{static_cast<float>(node.x), static_cast<float>(node.y)} * coarse_m);
  });

  Coast coast(cells, cells);
  for (int y = 0; y < cells / 2; ++y) {
    for (int x = 0; x < cells; ++x) {
      const Cell node{x / coarse_cells, y / coarse_cells};
      const Vec2 part = centre_of({x % coarse_cells, y % coarse_cells}, 1.0F / coarse_cells);
      float height = mix(mix(broad[node], broad[{node.x + 1, node.y}], part.x),
                         mix(broad[{node.x, node.y + 1}], broad[{node.x + 1, node.y + 1}], part.x), part.y);
      const Cell opposite{cells - 1 - x, cells - 1 - y};
      if (std::abs(height) < 2 * cove_strength) {
        height += cove_strength * (noise(centre_of({x, y}) / cove_spacing_m, seed + 7) +
                                   noise(centre_of(opposite) / cove_spacing_m, seed + 7));
      }
      if (height > 0) coast[{x, y}] = coast[opposite] = Ground::land;
    }
  }
  return coast;
}

void raise_islet(Coast& coast, Vec2 site, std::uint64_t seed) {
  constexpr int reach = static_cast<int>(1.5F * islet_m / cell_m);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const Cell cell{static_cast<int>(site.x / cell_m) + x, static_cast<int>(site.y / cell_m) + y};
      const float radius_m = islet_m * (1 + 0.25F * noise(centre_of(cell) / islet_m, seed));
      if (!coast.contains(cell) || !within(centre_of(cell), site, radius_m)) continue;
      coast[cell] = coast[{coast.width() - 1 - cell.x, coast.height() - 1 - cell.y}] = Ground::land;
    }
  }
}

}  // namespace

Map generate_map(std::uint64_t seed, int cells) {
  Random random(seed);
  const Plan plan = plan_map(random, cells);
  Coast coast = draw_coast(plan, random.next(), cells);
  std::vector<Vec2> settlements;
  for (const Vec2 site : plan.settlements) {
    raise_islet(coast, site, seed);
    settlements.push_back(site);
    settlements.push_back(Vec2{plan.size_m, plan.size_m} - site);
  }
  keep_largest_water(coast);
  return {std::move(coast), plan.bases, static_cast<std::uint32_t>(random.next()), std::move(settlements)};
}

int default_map_cells(int team_size) {
  if (team_size <= 1) return 256;
  return team_size <= 12 ? 512 : 1024;
}

}  // namespace ironwake
