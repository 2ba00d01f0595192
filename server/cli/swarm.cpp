#include "server/swarm/swarm.hpp"

#include <fmt/format.h>

#include "server/cli/commands.hpp"
#include "server/cli/interrupt.hpp"
#include "server/cli/json.hpp"

namespace ironwake::server {
namespace {

struct SwarmOptions {
  std::string server;
  SwarmSettings settings;
  double seconds = 30;
  bool json = false;
};

void print_report(const SwarmReport& report, const SwarmOptions& options, Duration played) {
  const double ships = static_cast<double>(report.ships_seen) /
                       static_cast<double>(std::max<std::uint64_t>(1, report.snapshots));
  const auto gap_ms = report.longest_gap / std::chrono::milliseconds(1);
  if (options.json) {
    return print_json({{"connected", report.connected},
                       {"dropped", report.dropped},
                       {"left", report.left},
                       {"rejoins", report.traffic.rejoins},
                       {"snapshots", report.snapshots},
                       {"bytes_down", report.traffic.bytes_down},
                       {"bytes_up", report.traffic.bytes_up},
                       {"max_gap_ms", gap_ms},
                       {"ships_per_snapshot", ships}});
  }
  const double player_seconds = to_seconds(played) * options.settings.clients;
  fmt::print("connected {} of {}, dropped {}, rejoins {}\n", report.connected,
             options.settings.clients + report.left, report.dropped, report.traffic.rejoins);
  fmt::print("snapshots {}, with {:.1f} ships each; longest gap {} ms\n", report.snapshots, ships, gap_ms);
  fmt::print("bytes per player-second: {:.0f} down, {:.0f} up\n",
             static_cast<double>(report.traffic.bytes_down) / player_seconds,
             static_cast<double>(report.traffic.bytes_up) / player_seconds);
}

void swarm(const SwarmOptions& options) {
  Swarm bots(parse_address(options.server), options.settings);
  catch_interrupts();
  const Time began = Clock::now();
  const Time end = began + from_seconds(options.seconds);
  for (Time now = began; now < end && !interrupted(); now = Clock::now()) {
    bots.play_for(std::min<Duration>(end - now, std::chrono::milliseconds(100)));
    if (bots.has_failed()) break;
  }
  const SwarmReport report = bots.report();
  print_report(report, options, Clock::now() - began);
  if (!report.failure.empty()) throw std::runtime_error(report.failure);
  if (report.connected < options.settings.clients && !interrupted()) {
    throw std::runtime_error(fmt::format("only {} of {} clients joined {} in time", report.connected,
                                         options.settings.clients, options.server));
  }
}

}  // namespace

void add_swarm(CLI::App& program) {
  const auto options = std::make_shared<SwarmOptions>();
  CLI::App& command = add_command(program, "swarm", "Play on a server with bots that use real sockets",
                                  "localhost --clients 16 --seconds 60");
  command.add_option("server", options->server, "HOST or HOST:PORT")->required();
  command.add_option("--clients", options->settings.clients, "How many bots")->check(CLI::Range(1, 10000));
  command.add_option("--seconds", options->seconds, "How long they play")->check(CLI::Range(0.1, 1e7));
  command.add_option("--name", options->settings.name, "The start of their names")->type_name("PREFIX");
  command
      .add_option("--stay", options->settings.stay_s, "Each leaves after about this long, and another joins")
      ->check(CLI::Range(0.1, 1e7))
      ->type_name("SECONDS")
      ->default_str("");
  Credentials& credentials = options->settings.credentials;
  command.add_option("--room-code", options->settings.room_code,
                     "Play together, with whoever else gives this code");
  CLI::Option* key =
      command.add_option("--key", credentials.server_key, "Join only a server with this key fingerprint");
  command.add_option("--password", credentials.password, "The server's password")->needs(key);
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { swarm(*options); });
}

}  // namespace ironwake::server
