#include "tests/bench/routes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <limits>
#include <numbers>
#include <queue>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "server/nav/router.hpp"
#include "shared/core/random.hpp"
#include "shared/files/files.hpp"
#include "shared/map/generate.hpp"
#include "shared/map/moving_ai.hpp"

namespace ironwake::server {
namespace {

constexpr double target_speed_up = 300;
constexpr double target_batch_cost = 80;
constexpr double queries_per_batch = 10'000;

/// The baseline: A* from cell to cell in eight directions, with the octile estimate and no cut corners.
class GridSearch {
 public:
  explicit GridSearch(const Coast& coast)
      : columns_(static_cast<std::uint32_t>(coast.width()) + 2),
        water_(columns_ * (static_cast<std::size_t>(coast.height()) + 2)) {
    coast.each_cell([&](Cell cell) { water_[place(cell)] = coast[cell] == Ground::water ? 1 : 0; });
  }

  /// Infinite when there is no route.
  double length(ScenarioRow query) {
    const std::uint32_t goal = place(query.to);
    sailed_.assign(water_.size(), unreached);
    closed_.assign(water_.size(), 0);
    std::priority_queue<Open> open;
    sailed_[place(query.from)] = 0;
    open.push({0, place(query.from)});
    while (!open.empty() && open.top().place != goal) {
      const std::uint32_t here = open.top().place;
      open.pop();
      if (std::exchange(closed_[here], 1) != 0) continue;
      const auto step = [&](std::uint32_t next, double size) {
        const double sailed = sailed_[here] + size;
        if (water_[next] == 0 || sailed > sailed_[next] - rounding) return;
        sailed_[next] = sailed;
        open.push({sailed + octile(next, query.to), next});
      };
      for (const std::uint32_t beside : {here - 1, here + 1}) step(beside, 1);
      for (const std::uint32_t over : {here - columns_, here + columns_}) {
        if (water_[over] == 0) continue;
        step(over, 1);
        if (water_[here - 1] != 0) step(over - 1, std::numbers::sqrt2);
        if (water_[here + 1] != 0) step(over + 1, std::numbers::sqrt2);
      }
    }
    return sailed_[goal];
  }

 private:
  static constexpr double unreached = std::numeric_limits<double>::infinity();
  static constexpr double rounding = 1e-9;

  struct Open {
    double estimate = 0;
    std::uint32_t place = 0;

    bool operator<(const Open& other) const { return estimate > other.estimate; }
  };

  /// The grid is ringed with land, so a step needs no bounds check.
  [[nodiscard]] std::uint32_t place(Cell cell) const {
    return static_cast<std::uint32_t>(cell.y + 1) * columns_ + static_cast<std::uint32_t>(cell.x + 1);
  }

  [[nodiscard]] double octile(std::uint32_t from, Cell to) const {
    const int across = std::abs(static_cast<int>(from % columns_) - 1 - to.x);
    const int down = std::abs(static_cast<int>(from / columns_) - 1 - to.y);
    return std::abs(across - down) + std::numbers::sqrt2 * std::min(across, down);
  }

  std::uint32_t columns_;
  std::vector<std::uint8_t> water_;
  std::vector<std::uint8_t> closed_;
  std::vector<double> sailed_;
};

struct Course {
  std::string name;
  Coast coast;
  std::vector<ScenarioRow> queries;  ///< Both ends of each are in water.
};

bool is_water(const Coast& coast, Cell cell) { return coast.contains(cell) && coast[cell] == Ground::water; }

Course generated_course(std::uint64_t seed, int cells) {
  constexpr std::size_t query_count = 2000;
  Course course{fmt::format("sea {}, {} cells", seed, cells), generate_map(seed, cells).coast()};
  Random random(seed);
  const auto coordinate = [&] { return static_cast<int>(random.below(static_cast<std::size_t>(cells))); };
  while (course.queries.size() < query_count) {
    const ScenarioRow query{{coordinate(), coordinate()}, {coordinate(), coordinate()}};
    if (is_water(course.coast, query.from) && is_water(course.coast, query.to))
      course.queries.push_back(query);
  }
  return course;
}

Course read_course(const std::filesystem::path& map) {
  constexpr std::size_t max_bytes = std::size_t{16} << 20U;
  const std::string scenario = map.string() + ".scen";
  Course course{map.stem().string(), parse_moving_ai_map(read_file(map, max_bytes), map.string()),
                parse_moving_ai_scenario(read_file(scenario, max_bytes), scenario)};
  std::erase_if(course.queries, [&](ScenarioRow query) {
    return !is_water(course.coast, query.from) || !is_water(course.coast, query.to);
  });
  if (course.queries.empty()) throw InputError(scenario + ": no row has both its ends in water");
  return course;
}

/// Times are of the CPU.
struct Figures {
  double grid_us = 0;
  double query_us = 0;
  double set_up_us = 0;
  double bytes = 0;

  void add(const Figures& other, double weight) {
    grid_us += other.grid_us * weight;
    query_us += other.query_us * weight;
    set_up_us += other.set_up_us * weight;
    bytes += other.bytes * weight;
  }
};

double cpu_us() { return 1e6 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

GridPoint centre(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }

/// Each round builds the graph, routes every query and gives the baseline a share of its sample. Taking
/// turns puts both through the same changes in the machine's load.
Figures measure(const Course& course) {
  constexpr std::size_t rounds = 5;
  constexpr std::size_t grid_sample = 200;
  const std::size_t stride = std::max<std::size_t>(1, course.queries.size() / grid_sample);
  GridSearch grid(course.coast);
  std::vector<GridPoint> points;
  Figures figures;
  double grid_queries = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    const double began = cpu_us();
    const RouteGraph graph(course.coast);
    Router router(graph);
    const double built = cpu_us();
    for (const auto [from, to] : course.queries) router.route(centre(from), centre(to), points);
    const double routed = cpu_us();
    for (std::size_t at = round * stride; at < course.queries.size(); at += rounds * stride) {
      const ScenarioRow query = course.queries[at];
      if (std::isfinite(grid.length(query)) != router.route(centre(query.from), centre(query.to), points)) {
        throw std::logic_error(course.name + ": the router and grid A* disagree on whether a route exists");
      }
      ++grid_queries;
    }
    figures.grid_us += cpu_us() - routed;
    figures.query_us += (routed - built) / static_cast<double>(rounds * course.queries.size());
    figures.set_up_us += (built - began) / rounds;
    figures.bytes = static_cast<double>(graph.memory_bytes());
  }
  figures.grid_us /= grid_queries;
  return figures;
}

void print_figures(std::string_view name, const Figures& figures) {
  const double speed_up = figures.grid_us / figures.query_us;
  const double batch_cost = (figures.set_up_us + queries_per_batch * figures.query_us) / figures.grid_us;
  fmt::print("{:<22}{:>11.0f}{:>10.2f}{:>11.1f}{:>10.2f}{:>10.0f} {:<14}{:>8.1f} {}\n", name, figures.grid_us,
             figures.query_us, figures.set_up_us / 1e3, figures.bytes / (1U << 20U), speed_up,
             fmt::format("({} {})", speed_up >= target_speed_up ? "meets" : "MISSES", target_speed_up),
             batch_cost,
             fmt::format("({} {})", batch_cost <= target_batch_cost ? "meets" : "MISSES", target_batch_cost));
}

void print_group(std::string_view name, std::span<const Course> courses) {
  Figures mean;
  for (const Course& course : courses) {
    const Figures figures = measure(course);
    print_figures(course.name, figures);
    mean.add(figures, 1 / static_cast<double>(courses.size()));
  }
  if (courses.size() > 1) print_figures(name, mean);
}

}  // namespace

void bench_routes(std::span<const std::filesystem::path> maps) {
  std::vector<Course> courses;
  for (const std::filesystem::path& map : maps) courses.push_back(read_course(map));
  fmt::print("{:<22}{:>11}{:>10}{:>11}{:>10}{:>22}   {}\n", "Routes", "grid A* µs", "query µs", "set-up ms",
             "MiB", "times faster", "set-up + 10,000, in grid queries");
  if (!courses.empty()) return print_group("mean", courses);
  for (const int cells : {512, 1024}) {
    print_group(
        fmt::format("mean, {} cells", cells),
        std::array{generated_course(1, cells), generated_course(2, cells), generated_course(3, cells)});
  }
}

}  // namespace ironwake::server
