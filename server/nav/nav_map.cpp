#include "server/nav/nav_map.hpp"

#include <limits>

#include "shared/core/random.hpp"
#include "shared/map/distance.hpp"
#include "shared/map/generate.hpp"

namespace ironwake::server {
namespace {

constexpr std::array<Cell, 4> neighbour_steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
constexpr std::uint8_t no_way = neighbour_steps.size();

Cell fairway_cell(Vec2 at) {
  return {static_cast<int>(at.x / fairway_cell_m), static_cast<int>(at.y / fairway_cell_m)};
}

Coast fairway_round_bases(const Map& map) {
  Coast fairway = find_fairway(map);
  fairway.each_cell([&](Cell cell) {
    for (const Team team : teams) {
      if (within(centre_of(cell, fairway_cell_m), map.base(team), base_clearance_m))
        fairway[cell] = Ground::land;
    }
  });
  keep_largest_water(fairway);
  return fairway;
}

/// Spreads from the fairway over the rest of the water, the deepest first, so ways out follow mid-channel.
Grid<std::uint8_t> find_ways_out(const Map& map, const Coast& fairway) {
  Grid<std::uint8_t> way(fairway.width(), fairway.height(), no_way);
  constexpr std::size_t depths = 5;
  constexpr float depth_step_m = fairway_clearance_m / (depths - 1);
  std::array<std::vector<Cell>, depths> fronts;
  const auto spread = [&](Cell from, std::size_t deepest) {
    for (std::size_t step = 0; step < neighbour_steps.size(); ++step) {
      const Cell cell{from.x - neighbour_steps[step].x, from.y - neighbour_steps[step].y};
      if (!fairway.contains(cell) || fairway[cell] == Ground::water || way[cell] != no_way) continue;
      const float clearance_m = map.clearance_m(centre_of(cell, fairway_cell_m));
      if (clearance_m <= 0) continue;
      way[cell] = static_cast<std::uint8_t>(step);
      fronts[std::min(deepest, static_cast<std::size_t>(clearance_m / depth_step_m))].push_back(cell);
    }
  };
  fairway.each_cell([&](Cell cell) {
    if (fairway[cell] == Ground::water) spread(cell, depths - 1);
  });
  for (std::size_t depth = depths; depth-- > 0;) {
    for (std::size_t next = 0; next < fronts[depth].size(); ++next) spread(fronts[depth][next], depth);
  }
  return way;
}

}  // namespace

Coast find_fairway(const Map& map) {
  const Cell end = fairway_cell(map.size_m());
  Coast fairway(end.x, end.y);
  fairway.each_cell([&](Cell cell) {
    const Vec2 at = centre_of(cell, fairway_cell_m);
    const bool wide = map.has_room(at, fairway_clearance_m) || map.clearance_m(at) >= fairway_clearance_m;
    fairway[cell] = wide ? Ground::water : Ground::land;
  });
  keep_largest_water(fairway);
  return fairway;
}

NavMap::NavMap(Map map)
    : map_(std::move(map)),
      fairway_(fairway_round_bases(map_)),
      graph_(fairway_),
      way_out_(find_ways_out(map_, fairway_)),
      berths_{lay_out_berths(Team::blue), lay_out_berths(Team::red)} {}

bool NavMap::in_fairway(Vec2 at) const {
  return map_.contains(at) && fairway_.contains(fairway_cell(at)) &&
         fairway_[fairway_cell(at)] == Ground::water;
}

Vec2 NavMap::nearest_fairway(Vec2 at) const {
  if (in_fairway(at)) return at;
  at = map_.clamp(at);
  const Cell middle = fairway_cell(at);
  Vec2 nearest = at;
  float nearest_m2 = std::numeric_limits<float>::max();
  const auto consider = [&](Cell cell) {
    if (!fairway_.contains(cell) || fairway_[cell] == Ground::land) return;
    const Vec2 centre = centre_of(cell, fairway_cell_m);
    if (distance_squared(at, centre) >= nearest_m2) return;
    nearest = centre;
    nearest_m2 = distance_squared(at, centre);
  };
  const int rings = std::max(fairway_.width(), fairway_.height());
  for (int ring = 0; ring <= rings && square(static_cast<float>(ring - 1) * fairway_cell_m) < nearest_m2;
       ++ring) {
    for (int along = -ring; along <= ring; ++along) {
      consider({middle.x + along, middle.y - ring});
      consider({middle.x + along, middle.y + ring});
      consider({middle.x - ring, middle.y + along});
      consider({middle.x + ring, middle.y + along});
    }
  }
  return nearest;
}

bool NavMap::plain_sailing(Vec2 from, Vec2 to, float margin_m) const {
  for (const Team team : teams) {
    const Vec2 base = map_.base(team);
    // A ship that is already nearer than that may sail any line that takes it no nearer still.
    const float berth_m2 =
        std::min(square(base_clearance_m - fairway_cell_m), 0.9F * distance_squared(base, from));
    if (distance_squared(base, nearest_point({from, to}, base)) < berth_m2) return false;
  }
  return map_.open_water(from, to, margin_m);
}

void NavMap::way_out(Vec2 from, std::vector<Vec2>& points) const {
  // A ship against a shore may lie in a cell whose middle is land, so its neighbours are tried as well.
  Cell cell = fairway_cell(from);
  float best_m = 0;
  for (const Cell step :
       {Cell{}, neighbour_steps[0], neighbour_steps[1], neighbour_steps[2], neighbour_steps[3]}) {
    const Cell beside{fairway_cell(from).x + step.x, fairway_cell(from).y + step.y};
    if (!way_out_.contains(beside) || (way_out_[beside] == no_way && fairway_[beside] == Ground::land))
      continue;
    const float clearance_m = map_.clearance_m(centre_of(beside, fairway_cell_m));
    if (clearance_m > best_m) cell = beside;
    best_m = std::max(best_m, clearance_m);
  }
  if (best_m <= 0) return points.push_back(nearest_fairway(from));

  for (; way_out_[cell] != no_way;
       cell = {cell.x + neighbour_steps[way_out_[cell]].x, cell.y + neighbour_steps[way_out_[cell]].y}) {
    const Cell step = neighbour_steps[way_out_[cell]];
    if (map_.open_water(from, centre_of({cell.x + step.x, cell.y + step.y}, fairway_cell_m), cell_m / 2))
      continue;
    points.push_back(from = centre_of(cell, fairway_cell_m));
  }
  points.push_back(centre_of(cell, fairway_cell_m));
}

std::vector<Motion> NavMap::lay_out_berths(Team team) const {
  // Each berth has room for the longest and widest hull that the rules allow.
  constexpr float pitch_m = 124;
  constexpr float spacing_m = 46;
  constexpr float half_keel_m = 58;
  constexpr int reach = 24;
  constexpr std::size_t wanted = ships_per_seat * max_team_size + 8;
  const Vec2 base = map_.base(team);
  const Vec2 enemy = map_.base(opponent(team));
  const Vec2 ahead = track(base, enemy);

  std::vector<std::pair<int, Vec2>> found;
  for (int rank = reach / 2; rank >= -reach / 2; --rank) {
    for (int file = -reach; file <= reach; ++file) {
      const Vec2 at = base + ahead * (static_cast<float>(rank) * pitch_m) +
                      starboard(ahead) * (static_cast<float>(file) * spacing_m);
      const Segment line{at - ahead * half_keel_m, at + ahead * half_keel_m};
      if (!in_fairway(at) || !in_fairway(line.from) || !in_fairway(line.to)) continue;
      if (!plain_sailing(line.from, line.to, fairway_cell_m) ||
          distance(at, enemy) < distance(at, base) + 300)
        continue;
      // Berths behind the base, or round a headland from it, are used last.
      const float cost_m = distance(at, base + ahead * 70) + (map_.open_water(base, at) ? 0.0F : 400.0F);
      found.emplace_back(static_cast<int>(cost_m), at);
    }
  }
  std::ranges::stable_sort(found, {}, &std::pair<int, Vec2>::first);
  std::vector<Motion> berths;
  for (std::size_t at = 0; at < std::min(wanted, found.size()); ++at)
    berths.push_back({found[at].second, bearing(ahead)});
  return berths;
}

std::shared_ptr<const NavMap> generate_nav_map(std::uint64_t seed, int cells, int team_size) {
  // At worst, with the largest teams on the smallest sea, one in forty is passed over.
  for (Random others(seed);; seed = others.next()) {
    auto nav_map = std::make_shared<const NavMap>(generate_map(seed, cells));
    if (nav_map->largest_team() >= std::min(team_size, max_team_size)) return nav_map;
  }
}

void Navigator::plan(Vec2 from, Vec2 to, std::vector<Vec2>& points) {
  points.clear();
  const Map& map = nav_map_->map();
  if (nav_map_->plain_sailing(from, to, std::clamp(map.shore_m(from) - cell_m, 0.0F, fairway_clearance_m))) {
    return points.push_back(to);
  }
  if (!nav_map_->in_fairway(from)) nav_map_->way_out(from, points);
  const Vec2 start = points.empty() ? from : points.back();
  router_.route({start.x / fairway_cell_m, start.y / fairway_cell_m},
                {to.x / fairway_cell_m, to.y / fairway_cell_m}, corners_);
  const auto in_metres = [](GridPoint point) {
    return Vec2{static_cast<float>(point.x), static_cast<float>(point.y)} * fairway_cell_m;
  };

  // The shortest route shaves each headland. A ship turns in an arc, so it is given sea room where there is
  // some.
  constexpr float sea_room_m = 24;
  for (std::size_t at = 1; at + 1 < corners_.size(); ++at) {
    const Vec2 last = points.empty() ? from : points.back();
    const Vec2 corner = in_metres(corners_[at]);
    const Vec2 next = in_metres(corners_[at + 1]);
    const Vec2 wide =
        corner + unit(track(in_metres(corners_[at - 1]), corner) + track(next, corner)) * sea_room_m;
    const bool better = map.clearance_m(wide) > std::min(map.clearance_m(corner), 2 * fairway_clearance_m) &&
                        nav_map_->plain_sailing(last, wide, fairway_cell_m) &&
                        nav_map_->plain_sailing(wide, next, fairway_cell_m);
    points.push_back(better ? wide : corner);
  }
  points.push_back(to);
}

}  // namespace ironwake::server
