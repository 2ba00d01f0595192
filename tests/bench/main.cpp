#include <cstdio>
#include <map>

#include <CLI/CLI.hpp>

#include "tests/bench/balance.hpp"
#include "tests/bench/endurance.hpp"
#include "tests/bench/network.hpp"
#include "tests/bench/routes.hpp"
#include "tests/bench/serving.hpp"
#include "tests/bench/waits.hpp"

namespace ironwake::server {
namespace {

int run_benchmarks(int count, char** arguments) {
  std::uint64_t seed = 1000000;
  int rounds = 3;
  int players = 0;
  std::vector<std::filesystem::path> maps;
  std::filesystem::path peers = IRONWAKE_SOURCE "/../shared/peers/peer-cost.sh";
  if (!exists(peers)) peers.clear();
  const std::map<std::string, std::function<void()>> all{
      {"serving", [&] { bench_serving(peers, rounds, players); }},
      {"ticks", bench_ticks},
      {"bytes", bench_bytes},
      {"joining", bench_joining},
      {"network", bench_network},
      {"flood", bench_flood},
      {"replays", bench_replays},
      {"routes", [&] { bench_routes(maps); }},
      {"balance", [&] { bench_balance(seed); }},
      {"soaks", [&] { bench_soaks(seed); }},
      {"churn", bench_churn}};
  std::vector<std::string> parts{"serving", "ticks", "bytes",   "joining",
                                 "network", "flood", "replays", "routes"};

  CLI::App program("Measures Ironwake, and prints each figure beside its target.", "./run bench");
  program
      .add_option("parts", parts,
                  "Which to run; the default is all but the long ones: balance, soaks and churn")
      ->check(CLI::IsMember(all));
  program.add_option("--seed", seed, "The first seed of balance and soaks");
  program.add_option("--rounds", rounds, "How often serving is measured")->check(CLI::Range(1, 99));
  program.add_option("--players", players, "Measure serving at this load only")
      ->check(CLI::IsMember({16, 64, 1024}));
  program.add_option("--peers", peers,
                     "A script that measures Teeworlds and DDNet, to be run in turn with our server");
  program.add_option("--maps", maps,
                     "Moving AI .map files to find routes on, each with a .map.scen beside it");
  program.footer("Example:\n  ./run bench routes --maps isles.map");
  try {
    program.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : 2;
  }
  for (const std::string& part : parts) all.at(part)();
  return 0;
}

}  // namespace
}  // namespace ironwake::server

int main(int count, char** arguments) {
  try {
    return ironwake::server::run_benchmarks(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
