#include <fmt/format.h>
#include <unistd.h>

#include "server/cli/commands.hpp"
#include "server/cli/interrupt.hpp"
#include "server/ops/log.hpp"
#include "shared/core/version.hpp"
#include "shared/files/files.hpp"
#include "shared/files/output.hpp"

namespace ironwake::server {
namespace {

constexpr int failure = 1;
constexpr int bad_input = 2;

std::vector<std::string_view> subcommands_of(const CLI::App& command) {
  std::vector<std::string_view> names;
  for (const CLI::App* inner : command.get_subcommands({})) names.emplace_back(inner->get_name());
  return names;
}

std::string unknown_subcommand(const CLI::App& program, const std::string& word) {
  if (find_word(word, subcommands_of(*program.get_subcommand("admin"))))
    return fmt::format(R"(unknown subcommand "{0}"; did you mean "admin {0}"?)", word);
  if (word.ends_with(".toml"))
    return fmt::format(R"(unknown subcommand "{0}"; did you mean "--config {0}"?)", word);
  return unknown_word("subcommand", word, subcommands_of(program));
}

/// Throws InputError, with the nearest option, if one of the arguments that were left over is a flag.
void refuse_unknown_flag(const CLI::App& program) {
  std::vector<std::string> flags;
  for (const CLI::App* command = &program; !command->get_subcommands().empty();) {
    command = command->get_subcommands()[0];
    for (const CLI::Option* option : command->get_options()) {
      if (option->nonpositional() && std::ranges::count(flags, option->get_name()) == 0)
        flags.push_back(option->get_name());
    }
  }
  const std::vector<std::string_view> known(flags.begin(), flags.end());
  for (const std::string& stray : program.remaining(true)) {
    if (stray.starts_with("--") && stray != "--")
      throw InputError(unknown_word("option", stray.substr(0, stray.find('=')), known));
  }
}

/// The arguments in CLI11's order, last first, with `serve` added when no subcommand is named.
std::vector<std::string> arguments_for(const CLI::App& program, std::span<char*> given) {
  std::vector<std::string> arguments(given.rbegin(), given.rend());
  const std::string first = arguments.empty() ? "--" : arguments.back();
  if (first.starts_with('-')) {
    if (first != "--help" && first != "-h" && first != "--version") arguments.emplace_back("serve");
    return arguments;
  }
  if (std::ranges::count(subcommands_of(program), first) == 0)
    throw InputError(unknown_subcommand(program, first));
  return arguments;
}

int run_command_line(std::span<char*> given) {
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
    if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr) refuse_unknown_flag(program);
    return program.exit(error) == 0 ? 0 : bad_input;
  }
  return 0;
}

/// In a container or a service it is rarely plain who was denied, so that is said too.
std::string explain(const std::exception& error) {
  const auto* of_file = dynamic_cast<const std::filesystem::filesystem_error*>(&error);
  const auto* of_system = dynamic_cast<const std::system_error*>(&error);
  std::string words =
      of_file != nullptr ? of_file->path1().string() + ": " + of_file->code().message() : error.what();
  if (of_system != nullptr && of_system->code() == std::errc::permission_denied)
    words += fmt::format(" to user {}", geteuid());
  return words;
}

}  // namespace
}  // namespace ironwake::server

int main(int count, char** arguments) {
  try {
    const int code = ironwake::server::run_command_line({arguments + 1, arguments + count});
    ironwake::flush_output();
    ironwake::server::end_if_interrupted();
    return code;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ironwake-server: %s\n", ironwake::server::explain(error).c_str());
    return dynamic_cast<const ironwake::InputError*>(&error) != nullptr ? ironwake::server::bad_input
                                                                        : ironwake::server::failure;
  }
}
