// Behaviour trees as text files, checked and flattened on loading. docs/bots.md describes the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "shared/core/small_list.hpp"

namespace ironwake {

inline constexpr std::size_t max_tree_depth = 16;
inline constexpr std::size_t max_tree_nodes = 1000;
inline constexpr std::size_t max_tests_a_line = 4;

/// A condition or an action that trees can name.
struct TreeWord {
  std::string_view name;
  std::string_view meaning;
  float most = 0;  ///< Above 0, the word is followed by a number from 0 to this.
};

struct TreeVocabulary {
  std::span<const TreeWord> conditions;
  std::span<const TreeWord> actions;
};

/// A word as a tree uses it.
struct TreeCall {
  std::uint8_t word = 0;  ///< An index into the vocabulary.
  bool negated = false;
  float number = 0;
};

/// Nodes are stored in reading order, so running a tree is one pass that skips the branches that do not
/// apply.
struct TreeNode {
  SmallList<TreeCall, max_tests_a_line> tests;  ///< All must hold for the node to be entered.
  bool acts = false;
  TreeCall action;
  std::uint16_t end = 0;  ///< The node after its last descendant.
};

struct Tree {
  std::vector<TreeNode> nodes;
};

/// Loads trees/NAME.tree and those that it uses, from `data_folder` or the built-in data. Throws InputError.
Tree load_tree(const std::filesystem::path& data_folder, std::string_view name,
               const TreeVocabulary& vocabulary);

/// Loads any file as a tree. Those that it uses are looked for beside it, then in the built-in data.
Tree load_tree_file(const std::filesystem::path& file, const TreeVocabulary& vocabulary);

}  // namespace ironwake
