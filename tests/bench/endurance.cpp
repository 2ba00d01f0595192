#include "tests/bench/endurance.hpp"

#include <cmath>
#include <thread>

#include "server/match/arena.hpp"
#include "server/swarm/swarm.hpp"
#include "tests/bench/row.hpp"
#include "tests/bench/server_process.hpp"
#include "tests/support/scenario.hpp"

namespace ironwake::server {

void bench_soaks(std::uint64_t seed) {
  fmt::print("Matches of bots at every team size on every map size, with more of those that cost less\n");
  std::size_t played = 0;
  std::int64_t violations = 0;
  std::int64_t stuck = 0;
  for (int team_size = 1; team_size <= max_team_size; ++team_size) {
    for (const int cells : {256, 512, 1024}) {
      const Standings standings =
          hold({.rules = stock_rules(),
                .tree_set = std::make_shared<const TreeSet>(load_tree_set(*stock_rules())),
                .map_cells = cells,
                .team_size = team_size,
                .matches = static_cast<std::size_t>(std::ceil(860 / std::pow(team_size, 1.7))),
                .seed = seed + played,
                .threads = std::max(1U, std::thread::hardware_concurrency())},
               [&](const ArenaMatch& one) {
                 for (const std::string& finding : one.result.checker.findings)
                   fmt::print("  --team-size {} --map-size {} --seed {}: {}\n", team_size, cells, one.seed,
                              finding);
                 std::fflush(stdout);
               });
      played += standings.lengths.size();
      violations += standings.violations;
      stuck += standings.stuck;
    }
  }
  print_row(fmt::format("violations in {} matches", played), static_cast<double>(violations), 0, true);
  print_row("ships stuck", static_cast<double>(stuck), 0, true);
}

void bench_churn() {
  fmt::print(
      "256 clients that each stay for about a minute, for 30 minutes. Mean resident MiB of each 5:\n ");
  const MeasuredServer server({});
  Swarm swarm(server.address(), {.clients = 256, .stay_s = 60});
  // Memory moves by a few MiB as matches open and close, so no one reading tells a trend.
  constexpr int readings = 300;
  std::array<double, 6> mib{};
  for (double& mean : mib) {
    for (int reading = 0; reading < readings; ++reading) {
      swarm.play_for(std::chrono::seconds(1));
      mean += server.resident_mib() / readings;
    }
    fmt::print(" {:.1f}", mean);
    std::fflush(stdout);
  }
  const SwarmReport report = swarm.report();
  fmt::print("\n");
  print_row("memory in the last 5 minutes: % of that 15 minutes before", 100 * mib[5] / mib[2], 105, true);
  print_row(fmt::format("players lost or refused, of {}", report.connected),
            std::max(report.dropped, report.failure.empty() ? 0 : 1), 0, true, report.failure);
}

}  // namespace ironwake::server
