#include "tests/bench/serving.hpp"

#include <numeric>
#include <thread>

#include <nlohmann/json.hpp>

#include "server/swarm/remote_bot.hpp"
#include "server/swarm/swarm.hpp"
#include "tests/bench/row.hpp"
#include "tests/bench/server_process.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/virtual_network.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

struct Load {
  int players = 0;
  int team_size = 0;
  int peer_players = 0;
  double percent = 0;  ///< Of the peer's CPU and bytes, at most.
};
constexpr std::array loads{Load{16, 8, 16, 50}, Load{64, 32, 64, 25}, Load{1024, 4, 16, 25}};

const Cost& recorded_peer(int players) { return players == 16 ? recorded_teeworlds : recorded_ddnet; }

Cost measure_peer(const std::filesystem::path& script, int players) {
  if (script.empty()) return recorded_peer(players);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(
      popen(fmt::format("'{}' {}", script.string(), players).c_str(), "r"), pclose);
  const auto told = nlohmann::json::parse(output.get(), nullptr, false);
  if (!told.is_object())
    throw std::runtime_error(script.string() + " gave no figures. Pass --peers '' to do without it");
  return {told.at("cpu_us_per_player_s"), told.at("down_bytes_per_player_s"),
          told.at("rss_kb").get<double>() / 1024 / players, told.at("idle_cpu_us_per_s")};
}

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

struct Run : Cost {
  double tick_p99_ms = 0;
  double lost = 0;
  std::string scene;
  std::string failure;
};

/// The top of the histogram's bucket that holds the slowest hundredth of the ticks.
double tick_p99_ms(const MeasuredServer::TickCounts& before, MeasuredServer::TickCounts counts) {
  std::ranges::transform(counts, before, counts.begin(), std::minus());
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  const auto bucket = static_cast<std::size_t>(
      std::ranges::lower_bound(counts, (counts.back() * 99 + 99) / 100) - counts.begin());
  return Histogram::bounds_us.at(bucket) / 1e3;
}

Run measure_ours(const Load& load) {
  constexpr auto span = 15s;
  // Head starts stall the server, and players who are kept waiting shake hands again, or give up. So few
  // join at once, and the measuring waits until that is over.
  constexpr int joining_at_once = 32;
  constexpr auto settling = 3s;
  const MeasuredServer server(
      {.team_size = load.team_size,
       .seed = 1,
       .head_start = thick_of_battle(load.team_size, span / tick_period) - Tick{settling / tick_period}});
  const auto core = load.players > load.peer_players ? std::make_optional<OwnCore>(server) : std::nullopt;
  Run run;
  std::this_thread::sleep_for(200ms);
  const double idle_before_us = server.cpu_us();
  std::this_thread::sleep_for(1s);
  run.idle_cpu_us = server.cpu_us() - idle_before_us;

  Swarm swarm(server.address(), {.clients = load.players, .most_connecting = joining_at_once});
  for (int waited = 0; waited < 60 && swarm.report().connected < load.players; ++waited) swarm.play_for(1s);
  swarm.play_for(settling);
  const SwarmReport before = swarm.report();
  const MeasuredServer::TickCounts ticks_before = server.tick_work();
  const double cpu_before_us = server.cpu_us();
  swarm.play_for(span);
  const double player_seconds = to_seconds(span) * load.players;
  run.cpu_us = (server.cpu_us() - cpu_before_us) / player_seconds;
  run.tick_p99_ms = tick_p99_ms(ticks_before, server.tick_work());
  const SwarmReport after = swarm.report();
  run.bytes = static_cast<double>(after.traffic.bytes_down - before.traffic.bytes_down) / player_seconds;
  run.resident_mib = server.resident_mib() / load.players;
  run.lost = load.players - after.connected + after.dropped;
  run.failure = after.failure;
  const auto snapshots = static_cast<double>(after.snapshots - before.snapshots);
  run.scene =
      fmt::format("{:.1f} snapshots a second, of {:.0f} ships and {:.0f} shots", snapshots / player_seconds,
                  static_cast<double>(after.ships_seen - before.ships_seen) / snapshots,
                  static_cast<double>(after.shots_seen - before.shots_seen) / snapshots);
  return run;
}

struct Pairing {
  Run ours;
  Cost peer;
};

void print_load(const Load& load, std::span<const Pairing> rounds) {
  const auto median = [&](auto figure) {
    std::vector<double> all;
    std::ranges::transform(rounds, std::back_inserter(all), figure);
    std::ranges::sort(all);
    return std::midpoint(all[(all.size() - 1) / 2], all[all.size() / 2]);
  };
  const auto compare = [&](std::string_view what, double Cost::* figure, double percent, double scale = 1) {
    print_row(fmt::format("{}: % of the peer's", what),
              median([&](const Pairing& one) { return 100 * one.ours.*figure / one.peer.*figure; }), percent,
              true,
              fmt::format("{:.0f} against {:.0f}",
                          scale * median([&](const Pairing& one) { return one.ours.*figure; }),
                          scale * median([&](const Pairing& one) { return one.peer.*figure; })));
  };
  fmt::print(" {0} players, {1} v {1}: {2}\n", load.players, load.team_size, rounds.back().ours.scene);
  compare("CPU µs per player-second", &Cost::cpu_us, load.percent);
  if (load.peer_players == 64) compare("CPU µs a second with nobody connected", &Cost::idle_cpu_us, 100);
  if (load.players == load.peer_players)
    return compare("bytes down per player-second", &Cost::bytes, load.percent);
  compare("resident MiB", &Cost::resident_mib, 50, load.players);
  print_row("a tick's work, p99: under this many ms",
            median([](const Pairing& one) { return one.ours.tick_p99_ms; }), 20, true);
  const Run worst = std::ranges::max(rounds, {}, [](const Pairing& one) { return one.ours.lost; }).ours;
  print_row("players dropped or never seated, in the worst round", worst.lost, 0, true, worst.failure);
}

/// Bytes down to each player in each second of five minutes of play.
std::vector<double> bytes_by_second(const Load& load, LinkFaults link) {
  VirtualNetwork network({.team_size = load.team_size, .seed = 1, .head_start = ticks(40)});
  std::list<RemoteBot> crews;
  std::vector<const VirtualNetwork::Client*> clients;
  for (int number = 0; number < load.players; ++number) {
    VirtualNetwork::Client& client = network.join({}, link);
    RemoteBot& bot = crews.emplace_back(client.session, number);
    client.session.on_snapshot = [&bot](const Snapshot& snapshot, Time) { bot.see(snapshot); };
    client.session.on_notice = [&bot](const Notice& notice) { bot.hear(notice); };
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

void bench_serving(const std::filesystem::path& peers, int rounds, int players) {
  fmt::print(
      "A server process under a swarm on loopback, for 15 s from the thick of a battle: medians of {} "
      "rounds, {}\n",
      rounds, peers.empty() ? "against the peers' recorded figures" : "in turn with the peers");
  std::fflush(stdout);
  std::vector<Load> chosen;
  std::ranges::copy_if(loads, std::back_inserter(chosen),
                       [&](const Load& load) { return players == 0 || load.players == players; });
  std::vector<std::vector<Pairing>> results(chosen.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t at = 0; at < chosen.size(); ++at)
      results[at].push_back({measure_ours(chosen[at]), measure_peer(peers, chosen[at].peer_players)});
  }
  for (std::size_t at = 0; at < chosen.size(); ++at) print_load(chosen[at], results[at]);
}

void bench_bytes() {
  fmt::print("Bytes down per player-second in the busiest 15 s of five minutes, on a simulated link\n");
  for (const Load& load : std::span(loads).first(2)) {
    const auto busiest_and_mean = [&](LinkFaults link) {
      const std::vector<double> bytes = bytes_by_second(load, link);
      double busiest = 0;
      for (auto from = bytes.begin(); from + 15 <= bytes.end(); ++from)
        busiest = std::max(busiest, std::reduce(from, from + 15) / 15);
      return std::pair(busiest, std::reduce(bytes.begin(), bytes.end()) / static_cast<double>(bytes.size()));
    };
    const auto [clean, clean_mean] = busiest_and_mean({});
    print_row(fmt::format("{} players, no delay or loss", load.players), clean,
              recorded_peer(load.players).bytes * load.percent / 100, true,
              fmt::format("mean {:.0f}", clean_mean));
    for (const float loss : {0.0F, 0.05F}) {
      const auto [busiest, mean] = busiest_and_mean({100ms, {}, loss});
      fmt::print("  {:58} {:8.0f}   {:23} mean {:.0f}\n",
                 fmt::format("{} players, 100 ms round trip and {:.0f}% loss", load.players, 100 * loss),
                 busiest, "", mean);
    }
  }
}

}  // namespace ironwake::server
