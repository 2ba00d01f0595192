#include <set>

#include <fmt/format.h>

#include "server/cli/commands.hpp"
#include "server/cli/describe_file.hpp"
#include "server/ops/mod.hpp"
#include "shared/files/files.hpp"
#include "shared/files/output.hpp"
#include "shared/story/mission.hpp"

namespace ironwake::server {
namespace {

struct CheckOptions {
  std::vector<std::filesystem::path> files;
  bool json = false;
};

/// Those that the game would read from a data folder.
std::vector<std::filesystem::path> files_of_mod(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& [part, extension] :
       {std::pair{"trees", ".tree"}, {"dialogue", ".toml"}, {"missions", ".toml"}}) {
    for (const std::string& name : list_data(folder / part, part, extension))
      files.push_back(folder / part / (name + extension));
  }
  files.push_back(folder / "rules.toml");
  std::erase_if(files, [](const std::filesystem::path& file) { return !exists(symlink_status(file)); });
  return files;
}

/// One fault can spoil several files.
void tell_once(const std::string& line, std::set<std::string>& told) {
  if (told.insert(line).second) fmt::print(stderr, "{}\n", line);
}

/// What no one file shows. Changed rules or dialogue can break the built-in missions too.
Json check_mod(const std::filesystem::path& folder, std::set<std::string>& told) {
  try_mod(folder);
  const Rules rules = load_rules(folder);
  const Script script = load_script(folder / "dialogue");
  for (const MissionHeading& mission : list_missions(folder)) load_mission(folder, mission.id, rules, script);
  const std::vector<std::string> warnings = idle_files(folder);
  for (const std::string& warning : warnings) tell_once("warning: " + warning, told);
  if (files_of_mod(folder).empty())
    throw InputError(folder.string() + ": nothing in this folder changes the game");
  return {{"kind", "mod"}, {"warnings", warnings}};
}

std::string verdict(const Json& meaning) {
  const auto kind = meaning["kind"].get<std::string>();
  if (kind == "mod") return "a sound mod";
  if (kind != "map") return fmt::format("a sound {} file", kind);
  const double cells = meaning["width"].get<double>() * meaning["height"].get<double>();
  return fmt::format("a sound map file, {:.1f}% land, read as: {}",
                     100 * meaning["land_cells"].get<double>() / cells,
                     meaning["read_as"].get<std::string>());
}

void check(const CheckOptions& options) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& given : options.files) {
    if (is_directory(given)) std::ranges::move(files_of_mod(given), std::back_inserter(files));
    files.push_back(given);
  }
  std::size_t bad = 0;
  std::set<std::string> told;
  for (const std::filesystem::path& file : files) {
    try {
      const Json meaning = is_directory(file) ? check_mod(file, told) : describe_file(file);
      for (const Json& warning : meaning.value("warnings", Json::array()))
        tell_once("warning: " + warning.get<std::string>(), told);
      options.json ? print_json(meaning) : fmt::print("{}: {}\n", file.string(), verdict(meaning));
    } catch (const InputError& error) {
      tell_once(error.what(), told);
      ++bad;
    }
    flush_output();
  }
  if (bad > 0) throw InputError(fmt::format("{} of {} files cannot be used", bad, files.size()));
}

}  // namespace

void add_check(CLI::App& program) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App& command = add_command(
      program, "check", "Check a mod, or config, bans, rules, tree, dialogue, mission and map files",
      "server.toml my-mod isles.png");
  command.add_option("files", options->files, "Told apart by their names, or else by their content")
      ->required()
      ->default_str("");
  command.add_flag("--json", options->json, "Print what each file means, with defaults filled in");
  command.callback([options] { check(*options); });
}

}  // namespace ironwake::server
