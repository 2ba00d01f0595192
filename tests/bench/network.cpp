#include "tests/bench/network.hpp"

#include <thread>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "server/record/soak_failures.hpp"
#include "server/swarm/swarm.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/replay/replay.hpp"
#include "shared/udp/dtls.hpp"
#include "tests/bench/row.hpp"
#include "tests/bench/server_process.hpp"
#include "tests/support/relay.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/test_player.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;
using asio::ip::udp;

double to_ms(Duration span) { return 1e3 * to_seconds(span); }

void bench_bad_link() {
  const MeasuredServer server({.team_size = 8, .head_start = ticks(60)});
  const Relay relay(server.address().port, {200ms, 50ms, 0.2F, 0.05F});
  Swarm swarm(relay.address(), {.clients = 16});
  swarm.play_for(70s);
  const SwarmReport report = swarm.report();
  print_row("200 ms, 50 ms jitter, 20% loss: of 16 players, lost in 70 s",
            16 - report.connected + report.dropped, 0, true,
            fmt::format("{} rejoins, longest gap {:.0f} ms {}", report.traffic.rejoins,
                        to_ms(report.longest_gap), report.failure));
  print_row("largest datagram: bytes",
            static_cast<double>(
                std::ranges::max(relay.captured(), {}, [](const auto& one) { return one.bytes.size(); })
                    .bytes.size()),
            max_datagram_bytes, true);
}

void bench_rejoining(std::chrono::milliseconds round_trip, bool with_outage) {
  const MeasuredServer server({});
  const LinkFaults link{round_trip, 20ms};
  Relay relay(server.address().port, link);
  UdpNetwork network;
  TestPlayer visitor(network, relay.address());
  visitor.plays(network);
  const auto match_info = visitor.connection.session().match_info();
  const auto time_to_resume = [&] {
    const Time began = Clock::now();
    network.run_until(began + link.round_trip);
    const bool resumed = visitor.plays(network, 1) && visitor.connection.session().match_info() == match_info;
    return resumed ? to_ms(Clock::now() - began) : std::numeric_limits<double>::infinity();
  };
  double worst_ms = 0;
  for (int count = 0; count < 5; ++count) {
    visitor.plays(network, count == 0 ? ticks(3) : 10);  // The first time, the link is trusted.
    relay.change_ports();
    worst_ms = std::max(worst_ms, time_to_resume());
  }
  print_row(fmt::format("{} ms, a new source port: ms until snapshots, worst of 5", round_trip.count()),
            worst_ms, 1500, true);
  if (!with_outage) return;
  relay.set_quality({.loss = 1});
  network.run_until(Clock::now() + 30s);
  relay.set_quality(link);
  print_row("after a 30 s outage: ms until snapshots", time_to_resume(), 5000, true);
}

/// Joins, and then sends orders as fast as one thread can, each packet many times over.
void flood(const std::stop_token& stop, std::uint16_t port, std::uint64_t& sent) {
  asio::io_context context;
  udp::socket socket(context);
  socket.connect({asio::ip::address_v4::loopback(), port});
  socket.non_blocking(true);
  const DtlsContext client = DtlsContext::for_client();
  DtlsLink link(client);
  ClientSession session({"Flood"});
  std::error_code error;
  link.transmit = [&](std::string_view datagram) {
    for (int copies = session.match_info() ? 16 : 1; copies > 0; --copies, ++sent)
      socket.send(asio::buffer(datagram), 0, error);
  };
  link.call();
  for (Random random(1); !stop.stop_requested();) {
    std::array<char, max_datagram_bytes> datagram;
    const std::size_t size = socket.receive(asio::buffer(datagram), 0, error);
    link.receive({datagram.data(), size},
                 [&](std::string_view packet) { session.receive(packet, Clock::now()); });
    for (int count = 0; count < 16 && size > 0; ++count)
      session.send(Order{.verb = Verb::move,
                         .ships = whole_fleet,
                         .point = {random.between(0, 4096), random.between(0, 4096)}});
    if (link.established()) link.send(session.next_packet(Clock::now()));
    if (!session.match_info()) std::this_thread::sleep_for(5ms);
  }
}

void measure_flood() {
  const MeasuredServer server({});
  // With no delay, a player's answer to a snapshot would always find the socket just drained.
  const Relay relay(server.address().port, {30ms});
  UdpNetwork network;
  TestPlayer visitor(network, relay.address());
  visitor.plays(network);
  for (const bool flooded : {false, true}) {
    std::uint64_t sent = 0;
    std::jthread flooder;
    if (flooded) flooder = std::jthread(flood, server.address().port, std::ref(sent));
    std::vector<double> lateness_ms;
    visitor.connection.session().on_snapshot = [&](const Snapshot& snapshot, Time arrived) {
      visitor.last = snapshot;
      lateness_ms.push_back(to_ms(arrived.time_since_epoch() - snapshot.view.tick * tick_period));
    };
    Duration slowest{};
    constexpr Duration span = 10s;
    for (const Time end = Clock::now() + span; Clock::now() < end;) {
      const bool hold = !visitor.last.fleet[0].holding_fire;
      const Time asked = Clock::now();
      visitor.connection.session().send(
          Order{.verb = hold ? Verb::hold_fire : Verb::fire_at_will, .ships = whole_fleet});
      run_until(network, [&] { return visitor.last.fleet[0].holding_fire == hold; });
      slowest = std::max(slowest, Clock::now() - asked);
    }
    flooder = {};
    std::ranges::sort(lateness_ms);
    const std::string when = flooded ? "while one client floods" : "with no flood";
    print_row(when + ": ms that another's ticks are late, p99",
              lateness_ms[lateness_ms.size() * 99 / 100] - lateness_ms.front(), 20, true,
              flooded ? fmt::format("{:.0f} datagrams a second", static_cast<double>(sent) / to_seconds(span))
                      : "");
    print_row(when + ": ms until an order shows, at worst", to_ms(slowest), 250, true);
  }
}

}  // namespace

void bench_network() {
  fmt::print("A server process behind a UDP relay\n");
  bench_bad_link();
  bench_rejoining(20ms, false);
  bench_rejoining(100ms, false);
  bench_rejoining(200ms, true);
}

void bench_flood() {
  fmt::print("A player on a 30 ms link, beside a client that floods the server\n");
  measure_flood();
}

void bench_replays() {
  fmt::print("Replays of whole matches\n");
  for (const int team_size : {4, 32}) {
    const Scratch folder;
    const SoakResult result = soak(bot_match(1, team_size), record_match(folder.path(), 1, false));
    const std::filesystem::path file = folder / "seed-1.iwreplay";
    const Time began = Clock::now();
    Replay replay = Replay::open(file);
    print_row(fmt::format("{0} v {0}: ms to open", team_size), to_ms(Clock::now() - began), 200, true,
              fmt::format("{} kB for {:.0f} s", file_size(file) / 1000, seconds(result.outcome.ticks)));
    Duration slowest{};
    Random random(1);
    for (int count = 0; count < 200; ++count) {
      const auto tick = static_cast<Tick>(random.below(index(replay.last_tick())));
      const Time asked = Clock::now();
      const auto shown = std::tuple(replay.view(tick, {}), replay.match_status(tick), replay.intents(tick));
      slowest = std::max(slowest, Clock::now() - asked);
    }
    print_row(fmt::format("{0} v {0}: µs to seek, worst of 200", team_size), 1e3 * to_ms(slowest), 200'000,
              true);
  }
}

}  // namespace ironwake::server
