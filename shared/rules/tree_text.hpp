// A behaviour tree as its file has it, comments and all, so that it can be edited and written back.
// docs/bots.md describes the format.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shared/core/small_list.hpp"

namespace ironwake {

inline constexpr std::size_t max_tree_depth = 16;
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

  friend bool operator==(const TreeCall&, const TreeCall&) = default;
};

using TreeTests = SmallList<TreeCall, max_tests_a_line>;

enum class TreeKeyword : std::uint8_t {
  objective,  ///< A named branch.
  test,       ///< A branch with at least one condition.
  act,
  use,  ///< Another tree, by name.
};

constexpr bool has_children(TreeKeyword keyword) { return keyword <= TreeKeyword::test; }

struct TreeLine {
  TreeKeyword keyword = TreeKeyword::act;
  std::string name;  ///< One word with no #, for an objective or a use.
  TreeCall action;
  TreeTests tests;                 ///< All must hold for the line to be entered.
  std::vector<TreeLine> children;  ///< A branch has at least one.

  std::vector<std::string> above;  ///< The comment lines, and blank ones, that come before it.
  std::string beside;              ///< The comment at its end, with its #.
  std::size_t number = 0;          ///< Where it was in the text that it was parsed from.
};

struct TreeText {
  std::vector<TreeLine> lines;
  std::vector<std::string> below;  ///< The comments after the last line.
  bool crlf = false;
};

/// Throws InputError, naming `file`.
TreeText parse_tree(std::string_view text, std::string_view file, const TreeVocabulary& vocabulary);

/// The text that parse_tree() reads back as the same tree, indented by two spaces a level.
std::string write_tree(const TreeText& tree, const TreeVocabulary& vocabulary);

/// Such as `not hull_below 0.3`.
std::string write_call(const TreeCall& call, std::span<const TreeWord> words);

}  // namespace ironwake
