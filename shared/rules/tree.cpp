#include "shared/rules/tree.hpp"

#include <set>

#include <fmt/format.h>

#include "shared/files/files.hpp"

namespace ironwake {
namespace {

class Loader {
 public:
  Loader(const TreeSources& sources, const TreeVocabulary& vocabulary)
      : sources_(sources), vocabulary_(vocabulary) {}

  void add_file(std::string_view name, const DataFile& file, std::size_t depth) {
    if (std::ranges::find(tree.files, name) == tree.files.end()) tree.files.emplace_back(name);
    chain_.push_back(name);
    add_lines(parse_tree(file.text, file.path, vocabulary_).lines, file, depth);
    chain_.pop_back();
  }

  Tree tree;

 private:
  void add_lines(const std::vector<TreeLine>& lines, const DataFile& file, std::size_t depth) {
    const auto own =
        static_cast<std::uint16_t>(std::ranges::find(tree.files, chain_.back()) - tree.files.begin());
    for (const TreeLine& line : lines) {
      const auto fault = [&](const std::string& what) { return InputError(file.path, line.number, what); };
      if (depth >= max_tree_depth)
        throw fault(
            fmt::format("with the trees that use it, this is more than {} levels deep", max_tree_depth));
      const std::size_t at = tree.nodes.size();
      if (at >= max_tree_nodes) throw fault(fmt::format("the tree has more than {} lines", max_tree_nodes));
      tree.nodes.push_back({line.tests, line.keyword == TreeKeyword::act, line.action, 0, own,
                            static_cast<std::uint32_t>(line.number)});
      add_lines(line.children, file, depth + 1);
      if (line.keyword == TreeKeyword::use) {
        if (std::ranges::find(chain_, line.name) != chain_.end()) {
          throw fault(
              fmt::format("trees use each other in a cycle: {} -> {}", fmt::join(chain_, " -> "), line.name));
        }
        const std::optional<DataFile> used = sources_.find(line.name);
        if (!used) throw fault(fmt::format("there is no trees/{}.tree", line.name));
        add_file(line.name, *used, depth + 1);
      }
      tree.nodes[at].end = static_cast<std::uint16_t>(tree.nodes.size());
    }
  }

  const TreeSources& sources_;
  const TreeVocabulary& vocabulary_;
  std::vector<std::string_view> chain_;  ///< The trees that are being read, outermost first.
};

}  // namespace

TreeSources TreeSources::in_data(const std::filesystem::path& data_folder) {
  return {data_part(data_folder, "trees")};
}

std::optional<DataFile> TreeSources::find(std::string_view name) const {
  if (name.find_first_of("/\\") != std::string_view::npos) return std::nullopt;
  const std::string file_name = fmt::format("{}.tree", name);
  if (const auto edit = edits.find(name); edit != edits.end()) return DataFile{file_name, edit->second};
  return find_data(folder, "trees", file_name);
}

std::vector<std::string> TreeSources::names() const {
  std::set<std::string> found;
  for (const auto& [name, text] : edits) found.insert(name);
  for (const std::string& name : list_data(folder, "trees", ".tree")) found.insert(name);
  return {found.begin(), found.end()};
}

Tree load_tree(const TreeSources& sources, std::string_view name, const TreeVocabulary& vocabulary) {
  const std::optional<DataFile> file = sources.find(name);
  if (!file) throw InputError(fmt::format("there is no trees/{}.tree", name));
  Loader loader(sources, vocabulary);
  loader.add_file(name, *file, 0);
  return std::move(loader.tree);
}

Tree load_tree_file(const std::filesystem::path& file, const TreeVocabulary& vocabulary) {
  const TreeSources beside{file.has_parent_path() ? file.parent_path() : "."};
  Loader loader(beside, vocabulary);
  loader.add_file(file.stem().string(), {file.string(), read_file(file, max_data_file_bytes)}, 0);
  return std::move(loader.tree);
}

std::string own_tree_name(Team team, std::size_t number) {
  return fmt::format("{}-{}-{}", name(team), number / ships_per_seat + 1, number % ships_per_seat + 1);
}

std::size_t number_in_team(const UnitLayout& layout, UnitId ship) {
  const Owner owner = layout.owner_of(ship);
  return owner.commander ? index(*owner.commander) / teams.size() * ships_per_seat + slot_of(ship)
                         : index(ship) - layout.rows_of(owner.team).first;
}

}  // namespace ironwake
