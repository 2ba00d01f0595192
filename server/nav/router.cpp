#include "server/nav/router.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <queue>

namespace ironwake {
namespace {

constexpr std::int64_t steps_per_cell = 65536;

bool is_land(const Coast& coast, int x, int y) {
  return !coast.contains({x, y}) || coast[{x, y}] == Terrain::land;
}

bool afloat(const Coast& coast, GridPoint point) {
  return point.x >= 0 && point.y >= 0 && point.x < coast.width() && point.y < coast.height() &&
         !is_land(coast, static_cast<int>(point.x), static_cast<int>(point.y));
}

GridPoint snapped(GridPoint point) {
  const auto snap = [](double value) {
    return std::max(std::floor(value * steps_per_cell), std::floor(value) * steps_per_cell + 1) /
           steps_per_cell;
  };
  return {snap(point.x), snap(point.y)};
}

double gap(GridPoint a, GridPoint b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

bool in_sight(const Coast& coast, GridPoint from, GridPoint to) {
  const auto steps = [](double cells) { return static_cast<std::int64_t>(std::abs(cells) * steps_per_cell); };
  const int step_x = to.x < from.x ? -1 : 1;
  const int step_y = to.y < from.y ? -1 : 1;
  const std::int64_t run = steps(to.x - from.x);
  const std::int64_t rise = steps(to.y - from.y);
  int x = static_cast<int>(step_x > 0 ? std::floor(from.x) : std::ceil(from.x) - 1);
  int y = static_cast<int>(step_y > 0 ? std::floor(from.y) : std::ceil(from.y) - 1);
  std::int64_t next_x = steps(x + (step_x > 0 ? 1 : 0) - from.x);
  std::int64_t next_y = steps(y + (step_y > 0 ? 1 : 0) - from.y);
  // A leg along a grid line keeps water on one side. It changes sides only by way of a corner.
  const bool on_row_line = rise == 0 && from.y == y;
  const bool on_column_line = run == 0 && from.x == x;
  bool near_side = true;
  bool far_side = on_row_line || on_column_line;
  while (true) {
    near_side = near_side && !is_land(coast, x, y);
    far_side = far_side && !is_land(coast, on_column_line ? x - 1 : x, on_row_line ? y - 1 : y);
    if (!near_side && !far_side) return false;
    if (next_x >= run && next_y >= rise) return true;
    const std::int64_t order = next_x * rise - next_y * run;
    if (order == 0 && is_land(coast, x + step_x, y) && is_land(coast, x, y + step_y)) return false;
    if (order <= 0) {
      x += step_x;
      next_x += steps_per_cell;
    }
    if (order >= 0) {
      y += step_y;
      next_y += steps_per_cell;
    }
  }
}

}  // namespace

RouteGraph::RouteGraph(const Coast& coast) : coast_(coast) {
  coast.each_cell([&](Cell cell) {
    int land = 0;
    for (int at = 0; at < 4; ++at) land += is_land(coast, cell.x - at % 2, cell.y - at / 2) ? 1 : 0;
    if (land == 1) corners_.push_back({static_cast<double>(cell.x), static_cast<double>(cell.y)});
  });
}

std::size_t RouteGraph::memory_bytes() const {
  return coast_.cells().size_bytes() + corners_.size() * sizeof(GridPoint);
}

bool Router::route(GridPoint from, GridPoint to, std::vector<GridPoint>& points) {
  points.clear();
  if (!afloat(graph_->coast_, from) || !afloat(graph_->coast_, to)) return false;
  std::vector<GridPoint> nodes{snapped(from), snapped(to)};
  nodes.insert(nodes.end(), graph_->corners_.begin(), graph_->corners_.end());
  std::vector<double> cost(nodes.size(), std::numeric_limits<double>::infinity());
  std::vector<std::size_t> parent(nodes.size());
  std::vector<bool> done(nodes.size());
  std::priority_queue<std::pair<double, std::size_t>> open;
  cost[0] = 0;
  for (open.emplace(0, 0); !open.empty() && !done[1];) {
    const std::size_t at = open.top().second;
    open.pop();
    if (done[at]) continue;
    done[at] = true;
    for (std::size_t next = 1; next < nodes.size(); ++next) {
      const double through = cost[at] + gap(nodes[at], nodes[next]);
      if (done[next] || through >= cost[next] || !in_sight(graph_->coast_, nodes[at], nodes[next])) continue;
      cost[next] = through;
      parent[next] = at;
      open.emplace(-through - gap(nodes[next], nodes[1]), next);
    }
  }
  if (!done[1]) return false;
  points.push_back(to);
  for (std::size_t at = parent[1]; at != 0; at = parent[at]) points.push_back(nodes[at]);
  points.push_back(from);
  std::ranges::reverse(points);
  return true;
}

}  // namespace ironwake
