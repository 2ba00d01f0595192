#include <fmt/format.h>

#include "server/cli/commands.hpp"
#include "server/cli/json.hpp"
#include "server/nav/router.hpp"
#include "shared/core/clock.hpp"
#include "shared/files/files.hpp"
#include "shared/map/map_file.hpp"
#include "shared/map/moving_ai.hpp"

namespace ironwake::server {
namespace {

struct RouteOptions {
  std::string map;
  std::string scenario;
  bool json = false;
};

void print_route(std::span<const GridPoint> points, bool json) {
  double cells = points.empty() ? -1 : 0;
  Json corners = Json::array();
  for (std::size_t at = 0; at < points.size(); ++at) {
    if (at > 0) cells += std::hypot(points[at].x - points[at - 1].x, points[at].y - points[at - 1].y);
    corners.push_back({points[at].x, points[at].y});
  }
  if (json) return print_json({{"length", cells}, {"points", corners}});
  fmt::print("{:.6f} {}\n", cells, corners.dump());
}

void route(const RouteOptions& options) {
  const Coast coast = parse_moving_ai_map(read_file(options.map, max_map_file_bytes), options.map);
  const std::vector<ScenarioRow> rows =
      parse_moving_ai_scenario(read_file(options.scenario, max_map_file_bytes), options.scenario);

  const Time began = Clock::now();
  const RouteGraph graph(coast);
  Router router(graph);
  const Time built = Clock::now();

  // Printing waits until the end, so that it is not timed and does not push the graph out of the cache.
  std::vector<GridPoint> points;
  std::vector<GridPoint> all_points;
  std::vector<std::size_t> ends{0};
  for (const auto& [from, to] : rows) {
    router.route({from.x + 0.5, from.y + 0.5}, {to.x + 0.5, to.y + 0.5}, points);
    all_points.insert(all_points.end(), points.begin(), points.end());
    ends.push_back(all_points.size());
  }
  const double query_us =
      1e6 * to_seconds(Clock::now() - built) / static_cast<double>(std::max<std::size_t>(1, rows.size()));
  const double build_ms = 1e3 * to_seconds(built - began);

  for (std::size_t row = 0; row < rows.size(); ++row) {
    print_route(std::span(all_points).subspan(ends[row], ends[row + 1] - ends[row]), options.json);
  }
  if (options.json) return print_json({{"build_ms", build_ms}, {"query_us", query_us}});
  fmt::print("set-up {:.1f} ms, {:.2f} µs a query\n", build_ms, query_us);
}

}  // namespace

void add_route(CLI::App& program) {
  const auto options = std::make_shared<RouteOptions>();
  CLI::App& command = add_command(program, "route", "Find the shortest routes for a Moving AI scenario",
                                  "isles.map isles.map.scen --json");
  command.add_option("map", options->map, "A .map file")->required();
  command.add_option("scenario", options->scenario, "A .scen file")->required();
  command.add_flag("--json", options->json, "Print a JSON object for each route");
  command.callback([options] { route(*options); });
}

}  // namespace ironwake::server
