#include "server/cli/commands.hpp"
#include "server/ops/log.hpp"
#include "shared/core/input.hpp"
#include "shared/core/version.hpp"

namespace ironwake {
namespace {

constexpr int failure = 1;
constexpr int bad_input = 2;

/// The arguments in CLI11's order, last first, with `serve` added when no subcommand is named.
std::vector<std::string> arguments_for(const CLI::App& program, std::span<char*> given) {
  std::vector<std::string> arguments(given.rbegin(), given.rend());
  const std::string first = arguments.empty() ? "--" : arguments.back();
  if (first.starts_with('-')) {
    if (first != "--help" && first != "-h" && first != "--version") arguments.emplace_back("serve");
    return arguments;
  }
  std::vector<std::string_view> names;
  for (const CLI::App* command : program.get_subcommands({})) names.emplace_back(command->get_name());
  if (std::ranges::find(names, first) == names.end())
    throw InputError(unknown_word("subcommand", first, names));
  return arguments;
}

int run(std::span<char*> given) {
  set_log(LogFormat::plain, LogLevel::info);

  CLI::App program("The Ironwake server, and its tools. With no subcommand it serves.", "ironwake-server");
  program.footer("Example:\n  ironwake-server --name \"Friday fleet\" --team-size 8");
  program.set_version_flag("--version", "ironwake-server " + std::string(version()));
  program.require_subcommand(1);
  for (const auto add :
       {add_serve, add_admin, add_query, add_swarm, add_soak, add_route, add_replay, add_check})
    add(program);
  try {
    std::vector<std::string> arguments = arguments_for(program, given);
    program.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : bad_input;
  }
  return 0;
}

}  // namespace
}  // namespace ironwake

int main(int count, char** arguments) {
  try {
    return ironwake::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ironwake-server: %s\n", error.what());
    return dynamic_cast<const ironwake::InputError*>(&error) != nullptr ? ironwake::bad_input
                                                                        : ironwake::failure;
  }
}
