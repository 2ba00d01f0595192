// The player's trees while they are edited: their texts, the history of changes, and their files.
#pragma once

#include <deque>

#include "shared/rules/tree.hpp"
#include "shared/view/messages.hpp"

namespace ironwake::client {

/// By name.
using TreeTexts = std::map<std::string, std::string, std::less<>>;

class TreeDocuments {
 public:
  /// Reads the built-in trees, and those in `folder`, which need not exist. Where a file is broken, the
  /// built-in tree of that name stands in for it.
  TreeDocuments(std::filesystem::path folder, const TreeVocabulary& vocabulary);

  [[nodiscard]] const TreeVocabulary& vocabulary() const { return *vocabulary_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// In order, with those of broken files.
  [[nodiscard]] std::vector<std::string> names() const;

  /// Null when there is none, or its file is broken. It lasts until the next change.
  [[nodiscard]] const TreeText* tree(std::string_view name) const;

  [[nodiscard]] const TreeTexts& texts() const { return sources_.edits; }

  /// What is wrong with a tree or its file, and where; empty when nothing is.
  [[nodiscard]] std::string fault(std::string_view name) const;

  /// Whether running `name` can lead into `other`.
  [[nodiscard]] bool reaches(std::string_view name, std::string_view other) const;

  [[nodiscard]] static std::optional<std::string> built_in(std::string_view name);
  [[nodiscard]] bool is_built_in(std::string_view name) const;
  [[nodiscard]] bool unsaved(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> unsaved() const;

  // Each of these throws InputError, and changes nothing, when it would break this tree or one that uses it.

  /// With `amend`, it is undone together with the change before.
  void change(const std::string& name, const TreeText& tree, bool amend = false);
  void create(const std::string& name, const TreeText& tree);

  /// Goes back to the built-in tree or, where there is none, removes it.
  void revert(const std::string& name);

  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }

  /// Both return the name of the tree that changed, if one did.
  std::optional<std::string> undo() { return travel(past_, future_); }
  std::optional<std::string> redo() { return travel(future_, past_); }

  /// Writes each changed tree in one step. One that equals the built-in tree loses its file. A file that
  /// another program has changed meanwhile is first set aside; returns where those went. Throws
  /// std::runtime_error.
  std::vector<std::filesystem::path> save();

  /// For when there is no time to ask: writes unsaved trees beside their files, under names that the game
  /// does not read. Throws std::runtime_error.
  void rescue() const;

  /// Reads a broken file again.
  void reread(const std::string& name);

  /// Renames a broken file, so that the game no longer reads it, and returns its new path. Throws
  /// std::runtime_error.
  std::filesystem::path set_aside(const std::string& name);

  /// The requests that bring a server which was last told `told` up to date, in an order that it can accept.
  std::vector<EditTree> updates(TreeTexts& told) const;

 private:
  /// A tree as it was or will be: with no text, it does not exist.
  struct Version {
    std::string name;
    std::optional<std::string> text;
  };

  /// What is known of one text.
  struct Reading {
    TreeText tree;
    std::vector<std::string> reaches;
    std::string fault;
  };
  using Readings = std::map<std::string, Reading, std::less<>>;

  [[nodiscard]] std::filesystem::path file_of(std::string_view name) const;
  [[nodiscard]] std::filesystem::path spare_file(std::string_view name, std::string_view ending) const;
  [[nodiscard]] Readings read_all(const TreeSources& sources) const;
  void read_file_of(const std::string& name);
  void commit(const Version& version, bool amend);
  std::optional<std::string> travel(std::deque<Version>& from, std::deque<Version>& to);

  std::filesystem::path folder_;
  const TreeVocabulary* vocabulary_;
  TreeSources sources_;  ///< Has every tree as an edit, and no folder.
  Readings readings_;
  TreeTexts saved_;
  TreeTexts broken_;  ///< Why each file that cannot be parsed cannot be.
  std::deque<Version> past_;
  std::deque<Version> future_;
};

}  // namespace ironwake::client
