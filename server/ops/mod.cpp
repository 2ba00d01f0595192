#include "server/ops/mod.hpp"

#include <fmt/format.h>

#include "server/ai/tree_set.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/rules/rule_faults.hpp"
#include "shared/rules/rules_file.hpp"
#include "shared/story/dialogue_file.hpp"

namespace ironwake::server {
namespace {

using Path = std::filesystem::path;

/// What is in the folder, in order, less what is hidden.
std::vector<Path> entries_of(const Path& folder) {
  std::vector<Path> entries;
  std::error_code not_a_folder;
  for (const Path& entry : std::filesystem::directory_iterator(folder, not_a_folder)) {
    if (!entry.filename().string().starts_with('.')) entries.push_back(entry);
  }
  std::ranges::sort(entries);
  return entries;
}

/// `file` starts from the mod's folder, in which a server's config may well be kept too.
bool is_misplaced(const Path& file) {
  const Path place = file.parent_path();
  if (file == "rules.toml" || file == "server.toml") return false;
  if (file.extension() == ".tree" && place == "trees") return false;
  if (file.extension() == ".toml" && (place == "missions" || place == "dialogue")) return false;
  const std::string name = fold_case(file.filename().string());
  return std::ranges::any_of(std::array{".toml", ".tree", ".toml.txt", ".tree.txt"},
                             [&](const char* ending) { return name.ends_with(ending); });
}

/// Rules keep no line numbers, so the file is read again to point at a class whose tree is missing.
void find_trees(const Path& folder, const Rules& rules, const TreeSources& sources) {
  const std::vector<std::string> names = sources.names();
  const std::vector<std::string_view> known(names.begin(), names.end());
  const DataFile file = find_data(folder, "", "rules.toml").value();
  const std::vector<TomlTable> ships =
      open_rules(file.text, file.path).root.tables("ship", rules.classes.size());
  for (std::size_t at = 0; at < ships.size(); ++at) {
    const std::string& tree = rules.classes.at(at + 1).tree;
    if (!tree.empty() && !sources.find(tree))
      ships[at].fail("tree", "in trees/, " + unknown_word("tree", tree, known));
  }
}

}  // namespace

void try_mod(const Path& folder) {
  const Rules rules = load_rules(folder);
  const TreeSources sources = TreeSources::in_data(folder);
  find_trees(folder, rules, sources);
  load_tree_set(rules, sources);
  load_script(data_part(folder, "dialogue"));
}

std::vector<std::string> unused_trees(const Rules& rules, const TreeSources& sources) {
  const TreeSet tree_set = load_tree_set(rules, sources);
  std::vector<std::string> warnings;
  for (const std::string& name : list_data(sources.folder, "", ".tree")) {
    if (tree_set.sources.contains(name)) continue;
    warnings.push_back(fmt::format(
        R"({}.tree is followed by no ship. Give it the name of a tree that is, such as {}.tree, or set a class's "tree")",
        (sources.folder / name).string(), default_tree));
  }
  return warnings;
}

std::vector<std::string> idle_files(const Path& folder) {
  if (folder.empty()) return {};
  std::vector<std::string> warnings = unused_trees(load_rules(folder), TreeSources::in_data(folder));
  const DataFile rules = find_data(folder, "", "rules.toml").value();
  for (const RuleFault& fault : find_rule_faults(rules.text, rules.path)) warnings.push_back(fault.message);
  for (const Path& entry : entries_of(folder)) {
    std::vector<Path> files = entries_of(entry);
    files.push_back(entry);
    for (const Path& file : files) {
      if (!is_misplaced(file.lexically_relative(folder))) continue;
      warnings.push_back(
          file.string() +
          " is not read. A mod has rules.toml, trees/*.tree, missions/*.toml and dialogue/*.toml");
    }
  }
  return warnings;
}

}  // namespace ironwake::server
