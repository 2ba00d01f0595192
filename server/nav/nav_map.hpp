// A sea as ships can sail it: the water that is wide enough for any hull, routes across it, and berths.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "server/nav/router.hpp"
#include "shared/rules/motion.hpp"

namespace ironwake::server {

/// Routes are found on a grid this coarse.
inline constexpr float fairway_cell_m = 2 * cell_m;

/// The middle of each cell of a fairway is at least this far from land.
inline constexpr float fairway_clearance_m = 32;

/// Routes and berths keep this far from the middle of a base.
inline constexpr float base_clearance_m = 98;

/// The largest connected body of coarse cells that keep fairway_clearance_m from land.
Coast find_fairway(const Map& map);

/// Never changes, so matches and threads can share one.
class NavMap {
 public:
  explicit NavMap(Map map);

  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] const RouteGraph& graph() const { return graph_; }

  /// Where a team's ships appear, nearest to its base first.
  [[nodiscard]] std::span<const Motion> berths(Team team) const { return berths_[index(team)]; }

  /// The most commanders a side for whom there are berths.
  [[nodiscard]] int largest_team() const {
    return std::min(max_team_size,
                    static_cast<int>(std::min(berths_[0].size(), berths_[1].size()) / ships_per_seat));
  }

  [[nodiscard]] bool in_fairway(Vec2 at) const;

  /// `at` itself when it is in the fairway, and otherwise the middle of the nearest cell that is.
  [[nodiscard]] Vec2 nearest_fairway(Vec2 at) const;

  /// Whether a ship can sail straight between two points, `margin_m` off land and clear of both bases.
  [[nodiscard]] bool plain_sailing(Vec2 from, Vec2 to, float margin_m) const;

  /// Adds waypoints that lead by water from a point outside the fairway to one in it.
  void way_out(Vec2 from, std::vector<Vec2>& points) const;

 private:
  [[nodiscard]] std::vector<Motion> lay_out_berths(Team team) const;

  Map map_;
  Coast fairway_;
  RouteGraph graph_;
  Grid<std::uint8_t> way_out_;  ///< For shallow cells, which neighbour is a step nearer to the fairway.
  PerTeam<std::vector<Motion>> berths_;
};

/// The sea of that seed or, if it has too few berths for the teams, another that follows from the seed.
std::shared_ptr<const NavMap> generate_nav_map(std::uint64_t seed, int cells, int team_size);

/// Plans ships' routes. It holds working memory, so each match has its own.
class Navigator {
 public:
  explicit Navigator(const NavMap& nav_map) : nav_map_(&nav_map), router_(nav_map.graph()) {}

  /// Sets `points` to the waypoints after `from`. `to` is in the fairway, and is the last of them.
  void plan(Vec2 from, Vec2 to, std::vector<Vec2>& points);

 private:
  const NavMap* nav_map_;
  Router router_;
  std::vector<GridPoint> corners_;
};

}  // namespace ironwake::server
