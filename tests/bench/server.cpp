#include "tests/bench/server.hpp"

#include <numeric>
#include <thread>

#include <fmt/format.h>

#include "server/match/soak.hpp"
#include "server/swarm/crew.hpp"
#include "server/swarm/swarm.hpp"
#include "tests/bench/row.hpp"
#include "tests/bench/server_process.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;

/// What Teeworlds 0.7.5 (16 players a process) and DDNet 16.4 (64 players) cost; see docs/performance.md.
struct Load {
  int players = 0;
  int team_size = 0;
  double peer_cpu_us = 0;
  double peer_bytes = 0;
  double share = 0;  ///< Of the peer's figures, at most.
};
constexpr std::array loads{Load{16, 8, 1254, 4863, 0.5}, Load{64, 32, 2069, 37628, 0.25},
                           Load{1024, 4, 1254, 0, 0.25}};

/// The tick at which a match of bots has most shots in the air, over a span, in its first five minutes.
Tick thick_of_battle(int team_size, Tick span) {
  Match match(bot_match(1, team_size));
  std::vector<std::uint32_t> launches;
  while (match.world().tick < ticks(300)) {
    match.tick();
    launches.push_back(match.world().launches);
  }
  const auto fired = [&](Tick from) { return launches[index(from + span)] - launches[index(from)]; };
  Tick best = 0;
  for (Tick from = 0; from + span < ticks(300); ++from) best = fired(from) > fired(best) ? from : best;
  return best;
}

void bench_load(const Load& load) {
  constexpr auto span = 15s;
  const ServerProcess server({.team_size = load.team_size,
                              .seed = 1,
                              .head_start = thick_of_battle(load.team_size, span / tick_period)});
  Swarm swarm(server.address(), {.clients = load.players});
  for (int waited = 0; waited < 60 && swarm.report().connected < load.players; ++waited) swarm.play_for(1s);
  const SwarmReport before = swarm.report();
  const double cpu_before_us = server.cpu_us();
  swarm.play_for(span);
  const double player_seconds = to_seconds(span) * load.players;
  const double cpu_us = (server.cpu_us() - cpu_before_us) / player_seconds;
  const SwarmReport after = swarm.report();

  const auto snapshots = static_cast<double>(after.snapshots - before.snapshots);
  const std::string who = fmt::format("{} players, {} v {}", load.players, load.team_size, load.team_size);
  print_row(
      who + ": CPU µs per player-second", cpu_us, load.peer_cpu_us * load.share, true,
      fmt::format("{:.1f} snapshots a second, of {:.0f} ships and {:.0f} shots", snapshots / player_seconds,
                  static_cast<double>(after.ships_seen - before.ships_seen) / snapshots,
                  static_cast<double>(after.shots_seen - before.shots_seen) / snapshots));
  if (load.peer_bytes > 0) {
    print_row(who + ": bytes down per player-second",
              static_cast<double>(after.traffic.bytes_down - before.traffic.bytes_down) / player_seconds,
              load.peer_bytes * load.share, true);
  } else {
    print_row(who + ": resident MiB", server.resident_mib(), 64 * 11.6 / 2, true);
    print_row(who + ": players dropped or never seated", load.players - after.connected + after.dropped, 0,
              true);
  }
}

/// Bytes down to each player in each second of five minutes of play.
std::vector<double> bytes_by_second(const Load& load, LinkQuality link) {
  VirtualNetwork network({.team_size = load.team_size, .seed = 1, .head_start = ticks(40)});
  std::list<Crew> crews;
  std::vector<const VirtualNetwork::Client*> clients;
  for (int number = 0; number < load.players; ++number) {
    VirtualNetwork::Client& client = network.join({}, link);
    Crew& crew = crews.emplace_back(client.session, number);
    client.session.on_snapshot = [&crew](const Snapshot& snapshot, Time) { crew.see(snapshot); };
    client.session.on_notice = [&crew](const Notice& notice) { crew.hear(notice); };
    clients.push_back(&client);
  }
  const auto total = [&] {
    return std::transform_reduce(clients.begin(), clients.end(), 0.0, std::plus(),
                                 [](const auto* client) { return static_cast<double>(client->bytes_down); });
  };
  network.run_for(5s);
  std::vector<double> bytes;
  while (bytes.size() < 300) {
    const double before = total();
    network.run_for(1s);
    bytes.push_back((total() - before) / load.players);
  }
  return bytes;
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
}

void bench_serving() {
  fmt::print("A server process under a swarm on loopback, for 15 s from the thick of a battle\n");
  {
    const ServerProcess idle({});
    std::this_thread::sleep_for(500ms);
    const double before_us = idle.cpu_us();
    std::this_thread::sleep_for(2s);
    print_row("nobody connected: CPU µs a second", (idle.cpu_us() - before_us) / 2, 92, true);
  }
  for (const Load& load : loads) bench_load(load);
}

void bench_bytes() {
  fmt::print("Bytes down per player-second in the busiest 15 s of five minutes, on a simulated link\n");
  for (const Load& load : std::span(loads).first(2)) {
    const auto busiest_and_mean = [&](LinkQuality link) {
      const std::vector<double> bytes = bytes_by_second(load, link);
      double busiest = 0;
      for (auto from = bytes.begin(); from + 15 <= bytes.end(); ++from)
        busiest = std::max(busiest, std::reduce(from, from + 15) / 15);
      return std::pair(busiest, std::reduce(bytes.begin(), bytes.end()) / static_cast<double>(bytes.size()));
    };
    const auto [clean, clean_mean] = busiest_and_mean({});
    const auto [lossy, lossy_mean] = busiest_and_mean({100ms, {}, 0.05F});
    print_row(fmt::format("{} players, no delay or loss", load.players), clean, load.peer_bytes * load.share,
              true, fmt::format("mean {:.0f}", clean_mean));
    fmt::print("  {:58} {:8.0f}   {:23} mean {:.0f}\n",
               fmt::format("{} players, 100 ms round trip and 5% loss", load.players), lossy, "", lossy_mean);
  }
}

}  // namespace ironwake
