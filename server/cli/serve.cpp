#include <csignal>

#include <spdlog/spdlog.h>

#include "server/cli/commands.hpp"
#include "server/host/server.hpp"
#include "shared/core/version.hpp"

namespace ironwake {
namespace {

std::filesystem::path default_state_dir() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state != '\0') return std::filesystem::path(state) / "ironwake-server";
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / ".local/state/ironwake-server";
}

/// Each option is also a variable: --team-size is IRONWAKE_TEAM_SIZE.
void add_variables(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr() || option == command.get_version_ptr()) continue;
    std::string name = "IRONWAKE_" + option->get_single_name();
    std::ranges::transform(name, name.begin(),
                           [](char c) { return c == '-' ? '_' : static_cast<char>(std::toupper(c)); });
    option->envname(name);
  }
}

void serve(const ServerSettings& settings) {
  // Blocked before any thread starts, so that only the wait below takes them, even as process 1.
  sigset_t stop;
  sigemptyset(&stop);
  sigaddset(&stop, SIGINT);
  sigaddset(&stop, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop, nullptr);

  const Server server(settings);
  spdlog::info("Ironwake {} is serving {} v {} matches on UDP port {}", version(), settings.team_size,
               settings.team_size, server.port());
  int taken = 0;
  sigwait(&stop, &taken);
  spdlog::info("Stopping");
}

}  // namespace

void add_serve(CLI::App& program) {
  const auto settings = std::make_shared<ServerSettings>(ServerSettings{.state_dir = default_state_dir()});
  CLI::App& command = add_command(program, "serve", "Host matches, with bots in every empty seat",
                                  "--port 7777 --team-size 8");
  command.add_option("--port", settings->port, "The UDP port; 0 takes any free one")
      ->check(CLI::Range(0, 65535));
  command.add_option("--bind", settings->bind, "Listen on this IP address only, not on all")
      ->type_name("ADDR");
  command.add_option("--name", settings->name, "What players see the server called");
  command.add_option("--state-dir", settings->state_dir, "Where the server keeps its key")->type_name("DIR");
  add_data(command, settings->data_dir);
  command.add_option("--mission", settings->mission, "Play this mission in co-op, in place of Assault")
      ->type_name("ID");
  add_team_size(command, settings->team_size);
  add_level(command, "--bot-level", settings->bot_level, "How well bots play");
  add_map(command, settings->map_file, settings->map_cells);
  add_seed(command, settings->seed, "The seed of the first map; the default is random");
  command.add_option("--threads", settings->threads, "Threads that play matches")->check(CLI::Range(1, 256));
  command.add_option("--max-matches", settings->max_matches, "Matches at once")->check(CLI::Range(1, 100000));
  command
      .add_option("--max-per-address", settings->max_per_address, "Players from one address, loopback aside")
      ->check(CLI::Range(1, 100000));
  add_variables(command);
  command.callback([settings] { serve(*settings); });
}

}  // namespace ironwake
