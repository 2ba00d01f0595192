#include "tests/bench/waits.hpp"

#include <list>

#include "server/match/arena.hpp"
#include "server/swarm/swarm.hpp"
#include "shared/map/generate.hpp"
#include "tests/bench/row.hpp"
#include "tests/bench/server_process.hpp"
#include "tests/support/relay.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

double soak_s(std::size_t threads) {
  const Time began = Clock::now();
  hold({.rules = stock_rules(), .tree_set = bot_match(1, 1).tree_sets[0], .matches = 40, .threads = threads});
  return to_seconds(Clock::now() - began);
}

/// Until each of them has had a snapshot.
void time_joining(std::string_view what, const Address& server, std::size_t count, double target_ms) {
  UdpNetwork network;
  std::list<TestPlayer> visitors;
  const Time began = Clock::now();
  while (visitors.size() < count) visitors.emplace_back(network, server);
  const auto has_failed = [](const TestPlayer& one) { return one.connection.state() == LinkState::failed; };
  run_until(network, [&] {
    return std::ranges::all_of(
        visitors, [&](const TestPlayer& one) { return one.last.view.tick > 0 || has_failed(one); });
  });
  const auto missing =
      std::ranges::count_if(visitors, [](const TestPlayer& one) { return one.last.view.tick == 0; });
  print_row(what,
            missing > 0 ? std::numeric_limits<double>::infinity() : 1e3 * to_seconds(Clock::now() - began),
            target_ms, true, missing > 0 ? fmt::format("{} never joined", missing) : "");
}

}  // namespace

void bench_ticks() {
  fmt::print("Matches of bots, on one thread, in CPU time\n");
  constexpr int matches = 10;
  const double began_s = cpu_s(CLOCK_THREAD_CPUTIME_ID);
  Tick played = 0;
  for (std::uint64_t seed = 1; seed <= matches; ++seed) played += soak(bot_match(seed)).outcome.ticks;
  print_row("soak, 4 v 4, with checks and maps: times real time",
            seconds(played) / (cpu_s(CLOCK_THREAD_CPUTIME_ID) - began_s), 1500, false);

  print_row("soak on two threads: % of the speed on one, by the clock", 100 * soak_s(1) / soak_s(2), 180,
            false);

  for (const int team_size : {4, 32}) {
    const double start_s = cpu_s(CLOCK_THREAD_CPUTIME_ID);
    Match match(bot_match(1, team_size));
    const double set_up_s = cpu_s(CLOCK_THREAD_CPUTIME_ID);
    while (match.world().tick < ticks(600) && !match.world().outcome) match.tick();
    const double tick_us = 1e6 * (cpu_s(CLOCK_THREAD_CPUTIME_ID) - set_up_s) / match.world().tick;
    // The targets are for 4 v 4, and are scaled here by the count of ships and of cells.
    print_row(fmt::format("{0} v {0}: µs a tick, with bots and fog", team_size), tick_us, 5.0 * team_size,
              true);
    print_row(fmt::format("{0} v {0}: ms to set up a match and its map", team_size),
              1e3 * (set_up_s - start_s), team_size == 4 ? 100 : 400, true);
  }
  for (const int cells : {256, 512, 1024}) {
    const double start_s = cpu_s(CLOCK_THREAD_CPUTIME_ID);
    for (std::uint64_t seed = 1; seed <= matches; ++seed) const NavMap nav_map(generate_map(seed, cells));
    print_row(fmt::format("ms to make a map of {} cells, with its routes", cells),
              1e3 * (cpu_s(CLOCK_THREAD_CPUTIME_ID) - start_s) / matches, 100.0 * cells * cells / 512 / 512,
              true);
  }
}

void bench_joining() {
  fmt::print("From calling a server to its first snapshot\n");
  allow_many_sockets();
  for (const int team_size : {4, 32}) {
    const MeasuredServer server({.team_size = team_size});
    time_joining(fmt::format("{0} v {0}, on loopback: ms", team_size), server.address(), 1, 500);
    const Relay relay(server.address().port, {std::chrono::milliseconds(100)});
    time_joining(fmt::format("{0} v {0}, at 100 ms: ms", team_size), relay.address(), 1, 1500);
  }
  time_joining("100 at once, until the last: ms", MeasuredServer({}).address(), 100, 1000);
  time_joining("1,000 at once, until the last: ms", MeasuredServer({}).address(), 1000, 8000);
}

}  // namespace ironwake::server
