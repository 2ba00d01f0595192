#include "server/cli/commands.hpp"

#include "shared/core/number.hpp"
#include "shared/core/version.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {

CLI::App& add_command(CLI::App& program, const std::string& name, const std::string& summary,
                      const std::string& example) {
  CLI::App& command = *program.add_subcommand(name, summary);
  command.footer("Example:\n  ironwake-server " + name + " " + example);
  command.set_version_flag("--version", "ironwake-server " + std::string(version()));
  command.option_defaults()->always_capture_default();
  return command;
}

CLI::Option* add_team_size(CLI::App& command, int& team_size) {
  return command.add_option("--team-size", team_size, "Commanders on each side, with three ships each")
      ->check(CLI::Range(1, max_team_size));
}

CLI::Option* add_level(CLI::App& command, const std::string& flag, Level& level, const std::string& summary) {
  const auto choose = [&level, flag](const std::string& word) {
    const std::optional<std::size_t> found = find_word(word, level_names);
    if (!found) throw CLI::ValidationError(flag, unknown_word("level", word, level_names));
    level = static_cast<Level>(*found);
  };
  return command.add_option_function<std::string>(flag, choose, summary + ": easy, normal or hard")
      ->type_name("LEVEL")
      ->default_str(std::string(level_names[index(level)]));
}

CLI::Option* add_seed(CLI::App& command, std::optional<std::uint64_t>& seed, const std::string& summary) {
  const auto choose = [&seed](const std::string& text) {
    seed = number_in<std::uint64_t>(text);
    if (!seed) {
      throw CLI::ValidationError("--seed", '"' + text + "\" is not a whole number from 0 to 2^64 - 1");
    }
  };
  return command.add_option_function<std::string>("--seed", choose, summary)->type_name("N");
}

CLI::Option* add_data(CLI::App& command, std::filesystem::path& folder) {
  return command.add_option("--data", folder, "A folder whose files replace the built-in ones")
      ->type_name("DIR")
      ->default_str("");
}

void add_map(CLI::App& command, std::filesystem::path& file, int& cells) {
  command.add_option("--map", file, "Play on a Moving AI .map, or a PNG or JPEG picture")
      ->type_name("FILE")
      ->default_str("");
  command.add_option("--map-size", cells, "Cells across a generated map; the default suits the team size")
      ->check(CLI::IsMember({256, 512, 1024}))
      ->default_str("");
}

}  // namespace ironwake::server
