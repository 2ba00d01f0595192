#include <cstdio>

#include <CLI/CLI.hpp>

#include "tests/bench/balance.hpp"
#include "tests/bench/network.hpp"
#include "tests/bench/routes.hpp"
#include "tests/bench/server.hpp"

namespace {

int run(int count, char** arguments) {
  CLI::App program("Measures Ironwake, and prints each figure beside its target.", "./run bench");
  std::vector<std::string> parts{"serving", "ticks", "bytes", "network", "flood", "replays", "routes"};
  std::uint64_t seed = 1000000;
  std::vector<std::filesystem::path> maps;
  program
      .add_option("parts", parts,
                  "Which to run; the default is all but balance, which takes a quarter of an hour of CPU")
      ->check(
          CLI::IsMember({"serving", "ticks", "bytes", "network", "flood", "replays", "routes", "balance"}));
  program.add_option("--seed", seed, "The first seed of the balance matches");
  program.add_option("--maps", maps,
                     "Moving AI .map files to find routes on, each with a .map.scen beside it");
  program.footer("Example:\n  ./run bench routes --maps isles.map");
  try {
    program.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : 2;
  }
  const auto wanted = [&](std::string_view part) { return std::ranges::find(parts, part) != parts.end(); };
  if (wanted("serving")) ironwake::bench_serving();
  if (wanted("ticks")) ironwake::bench_ticks();
  if (wanted("bytes")) ironwake::bench_bytes();
  if (wanted("network")) ironwake::bench_network();
  if (wanted("flood")) ironwake::bench_flood();
  if (wanted("replays")) ironwake::bench_replays();
  if (wanted("routes")) ironwake::bench_routes(maps);
  if (wanted("balance")) ironwake::bench_balance(seed);
  return 0;
}

}  // namespace

int main(int count, char** arguments) {
  try {
    return run(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
