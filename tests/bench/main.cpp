#include <cstdio>

#include <CLI/CLI.hpp>

#include "tests/bench/routes.hpp"
#include "tests/bench/server.hpp"

namespace {

int run(int count, char** arguments) {
  CLI::App program("Measures Ironwake, and prints each figure beside its target.", "./run bench");
  std::vector<std::string> parts{"serving", "ticks", "bytes", "routes"};
  std::vector<std::filesystem::path> maps;
  program.add_option("parts", parts, "Which to run; the default is all")->check(CLI::IsMember(parts));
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
  if (wanted("routes")) ironwake::bench_routes(maps);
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
