#include "client/render/world/terrain.hpp"

#include "shared/map/noise.hpp"

namespace ironwake::client::render {
namespace {

constexpr float texel_m = 4;
constexpr Vec2 corner_m{-margin_m, -margin_m};

/// The distances from the shore that the chart's red channel spans. common.glsl decodes it.
constexpr float charted_inland_m = 28;
constexpr float charted_offshore_m = 44;

/// The widest that shallows are.
constexpr float shallows_m = 104;
constexpr float cliff_height_m = 19;
constexpr float tree_spacing_m = 10.5F;
constexpr float town_m = 68;  ///< The furthest that a house stands from its lighthouse.

/// Each use of noise has its own offset from the map's seed.
enum Stream : std::uint8_t {
  cliff_stream = 20,
  wood_stream = 30,
  bank_stream = 40,
  reef_stream = 50,
  town_stream = 60
};

/// Interpolates a grid of cells that covers the map and its margin.
float sample(const Grid<float>& grid, Vec2 at) {
  const float x =
      std::clamp((at.x + margin_m) / cell_m - 0.5F, 0.0F, static_cast<float>(grid.width()) - 1.01F);
  const float y =
      std::clamp((at.y + margin_m) / cell_m - 0.5F, 0.0F, static_cast<float>(grid.height()) - 1.01F);
  const Cell near{static_cast<int>(x), static_cast<int>(y)};
  const float east = x - static_cast<float>(near.x);
  return mix(mix(grid[near], grid[{near.x + 1, near.y}], east),
             mix(grid[{near.x, near.y + 1}], grid[{near.x + 1, near.y + 1}], east),
             y - static_cast<float>(near.y));
}

/// Takes the steps of the map's cells out of a field.
void smooth(Grid<float>& grid) {
  for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{1, 0}, Cell{0, 1}}) {
    const Grid<float> rough = grid;
    for (int y = 1; y + 1 < grid.height(); ++y) {
      for (int x = 1; x + 1 < grid.width(); ++x) {
        grid[{x, y}] =
            (rough[{x - step.x, y - step.y}] + rough[{x + step.x, y + step.y}]) / 4 + rough[{x, y}] / 2;
      }
    }
  }
}

/// Like Map::shore_m(), but land ends at the edge of the map, and open sea lies beyond.
float island_shore_m(const Map& map, Vec2 at) {
  const Vec2 inside = map.clamp(at);
  const float shore_m = map.shore_m(inside);
  if (!map.contains(at)) return length({std::max(0.0F, shore_m), distance(at, inside)});
  return std::max(shore_m, -std::min({at.x, at.y, map.size_m().x - at.x, map.size_m().y - at.y}));
}

int count_across(float span_m, float step_m) { return static_cast<int>(span_m / step_m); }

/// Whether something of that radius would stand in a town's street or on its jetty.
bool bars_street(const Town& town, Vec2 at, float radius_m) {
  const Segment street{on_chart(town.lighthouse.foot), town.landing + town.seaward * jetty_m};
  return within(at, nearest_point(street, at), radius_m + street_step_m / 2);
}

}  // namespace

std::vector<Building> Town::buildings() const {
  std::vector<Building> all = houses;
  all.push_back(lighthouse);
  if (mill) all.push_back(*mill);
  return all;
}

Terrain::Terrain(const Map& map)
    : seed_(map.relief_seed()),
      extent_m_(map.size_m() - corner_m * 2),
      sites_(map.settlements().begin(), map.settlements().end()),
      shore_m_(count_across(extent_m_.x, cell_m), count_across(extent_m_.y, cell_m)),
      height_m_(shore_m_.width(), shore_m_.height()),
      depth_(height_m_) {
  shore_m_.each_cell([&](Cell cell) { shore_m_[cell] = island_shore_m(map, corner_m + centre_of(cell)); });
  smooth(shore_m_);
  height_m_.each_cell([&](Cell cell) {
    const float inland_m = -shore_m_[cell];
    if (inland_m <= 0) return;
    const Vec2 at = corner_m + centre_of(cell);
    // A cliff is a step at the shore that levels out inland, where the height is the one that stops shells.
    const float step_m = cliff_height_m * cliffs(at) * ramp(0, 9, inland_m) * ramp(130, 20, inland_m);
    height_m_[cell] =
        std::min(map.height_m(at), 2 * inland_m) * ramp(4, 24, inland_m) * mix(0.55F, 1, wildness(at)) +
        step_m;
  });
  depth_.each_cell([&](Cell cell) {
    depth_[cell] = depth(corner_m + centre_of(cell), {map.base(Team::blue), map.base(Team::red)});
  });
  for (const Vec2 site : sites_)
    towns_.push_back(plan_town(site, Random(seed_, town_stream + towns_.size())));
  plant_woods();
}

float Terrain::shore_m(Vec2 at) const {
  const Vec2 centre = corner_m + extent_m_ / 2;
  const float beyond_m = std::max(
      {0.0F, std::abs(at.x - centre.x) - extent_m_.x / 2, std::abs(at.y - centre.y) - extent_m_.y / 2});
  return std::max(sample(shore_m_, at), beyond_m > 0 ? beyond_m + margin_m : -extent_m_.x);
}

float Terrain::height_m(Vec2 at) const { return sample(height_m_, at); }

float Terrain::wildness(Vec2 at) const {
  float least = 1;
  for (const Vec2 site : sites_) {
    if (within(at, site, 2 * town_m)) least = std::min(least, ramp(town_m, 2 * town_m, distance(at, site)));
  }
  return least;
}

float Terrain::cliffs(Vec2 at) const {
  return ramp(0.02F, 0.26F, noise(at / 210, seed_ + cliff_stream)) * wildness(at);
}

float Terrain::woods(Vec2 at) const {
  const float tree_line = ramp(48, 85, height_m(at));
  return ramp(-0.3F, 0.35F, fractal_noise(at / 105, seed_ + wood_stream, 2) - tree_line);
}

/// The street takes the shortest way to open water, but leans to the south, which the camera usually sees.
void Terrain::lay_street(Town& town) const {
  constexpr int ways = 24;
  const Vec2 site = on_chart(town.lighthouse.foot);
  float least_m = std::numeric_limits<float>::max();
  for (int way = 0; way < ways; ++way) {
    const Vec2 out = around(static_cast<float>(way) / ways);
    float walk_m = 0;
    while (walk_m < town_m && shore_m(site + out * walk_m) < 0) ++walk_m;
    const float cost_m =
        walk_m - 12 * out.y - 2 * std::min(0.8F * jetty_m, shore_m(site + out * (walk_m + jetty_m)));
    if (cost_m >= least_m) continue;
    least_m = cost_m;
    town.seaward = out;
    town.landing = site + out * walk_m;
  }
  for (int step = 2; step < count_across(distance(site, town.landing), street_step_m); ++step) {
    const Vec2 at = site + town.seaward * (static_cast<float>(step) * street_step_m);
    town.street.push_back(in_world(at, height_m(at)));
  }
}

/// Houses stand in rings round the lighthouse, wherever there is dry land.
Town Terrain::plan_town(Vec2 site, Random random) const {
  constexpr std::size_t most_houses = 18;
  constexpr float plot_m = 15.5F;
  Town town{.lighthouse = {in_world(site, height_m(site)), {1, 0}, 7, 30}};
  lay_street(town);
  for (const float ring_m : {20.0F, 35.5F, 51.0F, town_m - 2}) {
    const int plots = count_across(2 * pi * ring_m, plot_m);
    const float first = random.fraction();
    for (int plot = 0; plot < plots && town.houses.size() < most_houses; ++plot) {
      const Vec2 out = around(first + static_cast<float>(plot) / static_cast<float>(plots));
      const Vec2 at = site + out * (ring_m + random.between(-1.5F, 1.5F));
      const Vec2 ridge =
          unit((random.chance(0.35F) ? out : starboard(out)) + around(random.fraction()) * 0.2F);
      const Building house{in_world(at, height_m(at)), ridge, random.between(5.6F, 7.2F),
                           random.between(8.5F, 13)};
      if (shore_m(at) > -9 || bars_street(town, at, house.radius_m) || random.chance(0.08F)) continue;
      if (!town.mill && ring_m > 2 * plot_m && std::abs(out.y) < 0.6F) {
        town.mill = {house.foot, unit({0.3F * out.x, 1}), 6, 17};
      } else {
        town.houses.push_back(house);
      }
    }
  }
  return town;
}

void Terrain::plant_woods() {
  Random random(seed_, wood_stream);
  const Grid<Ground> plots(count_across(extent_m_.x, tree_spacing_m),
                           count_across(extent_m_.y, tree_spacing_m));
  plots.each_cell([&](Cell plot) {
    const Vec2 at = corner_m + centre_of(plot, tree_spacing_m) +
                    Vec2{random.between(-0.4F, 0.4F), random.between(-0.4F, 0.4F)} * tree_spacing_m;
    const float inland_m = -shore_m(at);
    if (inland_m < -3) return;
    const glm::vec3 foot = in_world(at, height_m(at));
    if (inland_m < 5) {
      if (random.chance(0.02F + 0.6F * cliffs(at)))
        plants_.push_back({Growth::boulder, foot, random.between(2, 5)});
    } else if (inland_m < 22) {
      if (inland_m > 9 && cliffs(at) < 0.2F && random.chance(0.3F)) {
        plants_.push_back({Growth::palm, foot, random.between(4, 5.6F)});
      }
    } else if (normal(at).y > 0.8F && random.chance(0.035F + 0.9F * ramp(0.42F, 0.75F, woods(at)))) {
      const bool high = foot.y > random.between(22, 50);
      plants_.push_back({high ? Growth::pine : Growth::broadleaf, foot, random.between(4.2F, 7)});
    }
  });
  for (const Town& town : towns_) {
    const std::vector<Building> buildings = town.buildings();
    std::erase_if(plants_, [&](const Plant& plant) {
      const Vec2 at = on_chart(plant.foot);
      const auto crowds = [&](const Building& building) {
        return within(at, on_chart(building.foot), building.radius_m + plant.radius_m);
      };
      return within(at, town.landing, 3 * town_m) &&
             (bars_street(town, at, plant.radius_m) || std::ranges::any_of(buildings, crowds));
    });
  }
}

float Terrain::depth(Vec2 at, const PerTeam<Vec2>& bases) const {
  constexpr float shoal_m = 34;  // The bank that a base stands on.
  const float base_m = std::sqrt(std::min(distance_squared(at, bases[0]), distance_squared(at, bases[1])));
  const float off_m = std::min(shore_m(at), std::max(shoal_m / 2, base_m - shoal_m));
  if (off_m <= 0 || off_m > 2 * shallows_m) return off_m / shallows_m;
  const float width = 0.74F + 0.42F * fractal_noise(at / 150, seed_ + bank_stream, 2);
  return off_m / (shallows_m * std::clamp(width, 0.35F, 1.0F));
}

bool Terrain::shallows_within(Vec2 centre, float radius_m) const {
  return sample(depth_, centre) < 1 + radius_m / shallows_m;
}

glm::vec3 Terrain::normal(Vec2 at) const {
  const auto fall_m = [&](Vec2 step) { return height_m(at - step) - height_m(at + step); };
  return glm::normalize(glm::vec3(fall_m({texel_m, 0}), 2 * texel_m, fall_m({0, texel_m})));
}

/// The height of the ground and of what stands on it, at each texel of the chart.
Grid<float> Terrain::skyline() const {
  Grid<float> tops(count_across(extent_m_.x, texel_m), count_across(extent_m_.y, texel_m));
  tops.each_cell([&](Cell texel) { tops[texel] = height_m(corner_m + centre_of(texel, texel_m)); });
  const auto raise = [&](const glm::vec3& foot, float radius_m, float tall_m) {
    const Vec2 at = (on_chart(foot) - corner_m) / texel_m;
    const Cell first{static_cast<int>(at.x - 0.5F), static_cast<int>(at.y - 0.5F)};
    for (const Cell step : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
      const Cell texel{first.x + step.x, first.y + step.y};
      if (distance(centre_of(texel, 1), at) * texel_m < radius_m * 0.75F)
        tops[texel] = std::max(tops[texel], foot.y + tall_m);
    }
  };
  for (const Plant& plant : plants_)
    raise(plant.foot, plant.radius_m, plant.radius_m * (plant.kind == Growth::boulder ? 0.6F : 1.5F));
  for (const Town& town : towns_) {
    for (const Building& building : town.buildings())
      raise(building.foot, building.radius_m, building.height_m);
  }
  return tops;
}

Image Terrain::chart() const {
  // Shadows are longer than the sun's height warrants, or these gentle hills would cast none.
  constexpr float shadow_fall_m = 0.56F * texel_m;
  constexpr float penumbra_m = 5;
  Grid<float> shade_m = skyline();
  Image image(shade_m.width(), shade_m.height(), to_bytes({1, 0, 0, to_sun.y}));
  // Sweeping away from the sun, each texel inherits the height of the shadow over its sunward neighbours.
  for (int y = image.height() - 2; y >= 0; --y) {
    for (int x = 1; x < image.width(); ++x) {
      float& shadow_m = shade_m[{x, y}];
      shadow_m = std::max(shadow_m, (shade_m[{x - 1, y}] + shade_m[{x - 1, y + 1}]) / 2 - shadow_fall_m);
      const Vec2 at = corner_m + centre_of({x, y}, texel_m);
      const float deep = sample(depth_, at);
      if (deep >= 1) continue;
      const float off_m = sample(shore_m_, at);
      const float patch =
          off_m < 0 ? woods(at) : 0.5F + 0.55F * fractal_noise(at / 40, seed_ + reef_stream, 3);
      const float facing = off_m < 0 ? std::max(0.0F, glm::dot(normal(at), to_sun)) : to_sun.y;
      image[{x, y}] =
          to_bytes({(off_m + charted_inland_m) / (charted_inland_m + charted_offshore_m), 1 - deep, patch,
                    facing * saturate(1 - (shadow_m - height_m(at)) / penumbra_m)});
    }
  }
  return image;
}

}  // namespace ironwake::client::render
