// Behaviour trees joined to those that they use, and flattened into something cheap to run every tick.
#pragma once

#include <filesystem>
#include <map>

#include "shared/core/ids.hpp"
#include "shared/core/unit_layout.hpp"
#include "shared/rules/data_folder.hpp"
#include "shared/rules/tree_text.hpp"

namespace ironwake {

inline constexpr std::size_t max_tree_nodes = 1000;

/// Where trees are found by name: first among the edits, then in the folder, then in the built-in data.
struct TreeSources {
  /// The trees/ of a data folder. An empty path has only the built-in ones.
  static TreeSources in_data(const std::filesystem::path& data_folder);

  std::filesystem::path folder;
  std::map<std::string, std::string, std::less<>> edits;

  /// Throws InputError when the file is there but cannot be read.
  [[nodiscard]] std::optional<DataFile> find(std::string_view name) const;

  /// In order.
  [[nodiscard]] std::vector<std::string> names() const;
};

/// Nodes are stored in reading order, so running a tree is one pass that skips the branches that do not
/// apply.
struct TreeNode {
  TreeTests tests;
  bool acts = false;
  TreeCall action;
  std::uint16_t end = 0;   ///< The node after its last descendant.
  std::uint16_t file = 0;  ///< An index into Tree::files.
  std::uint32_t line = 0;
};

struct Tree {
  std::vector<TreeNode> nodes;
  std::vector<std::string> files;  ///< Its own name, then those of the trees that it uses.
};

/// Throws InputError for a missing tree, a fault in one, a cycle, or too much depth.
Tree load_tree(const TreeSources& sources, std::string_view name, const TreeVocabulary& vocabulary);

/// Loads any file as a tree. Those that it uses are looked for beside it, then in the built-in data.
Tree load_tree_file(const std::filesystem::path& file, const TreeVocabulary& vocabulary);

/// The tree that one ship follows in place of its class's, if there is one of this name: "red-2-3" for the
/// third ship of red's second commander.
std::string own_tree_name(Team team, std::size_t number);

/// A ship's place among those of its faction, from 0, as that name counts it.
std::size_t number_in_team(const UnitLayout& layout, UnitId ship);

}  // namespace ironwake
