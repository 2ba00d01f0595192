#include <fmt/format.h>

#include "server/cli/commands.hpp"
#include "server/cli/json.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/udp/udp_network.hpp"

namespace ironwake::server {
namespace {

struct QueryOptions {
  std::string server;
  bool json = false;
};

void query(const QueryOptions& options) {
  const ServerStatus status = query_server(parse_address(options.server));
  if (options.json) {
    return print_json({{"name", status.name},
                       {"version", status.version},
                       {"protocol", status.protocol},
                       {"players", status.players},
                       {"matches", status.matches},
                       {"team_size", status.team_size},
                       {"mission", status.mission.empty() ? Json() : Json(status.mission)},
                       {"password", status.has_password},
                       {"ping_ms", status.round_trip / std::chrono::milliseconds(1)}});
  }
  fmt::print("{}\nIronwake {}{}\n{} v {}, players: {}, matches: {}{}\n", status.name, status.version,
             status.protocol == protocol_version ? "" : ", which this release cannot play with",
             status.team_size, status.team_size, status.players, status.matches,
             status.has_password ? ", with a password" : "");
}

}  // namespace

void add_query(CLI::App& program) {
  const auto options = std::make_shared<QueryOptions>();
  CLI::App& command =
      add_command(program, "query", "Ask a server for its name, version and load", "localhost:7777 --json");
  command.add_option("server", options->server, "HOST or HOST:PORT")->required();
  command.add_flag("--json", options->json, "Print JSON");
  command.callback([options] { query(*options); });
}

}  // namespace ironwake::server
