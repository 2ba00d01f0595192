// What the editor's panels share: the open tree, the selected node, and the ways to change them.
#pragma once

#include <functional>

#include "client/editor/model/tree_documents.hpp"
#include "client/editor/model/tree_edits.hpp"
#include "client/ui/ui_context.hpp"

namespace ironwake::client::ui {

/// What a list that is open over the sea is there to choose.
enum class Choosing : std::uint8_t { nothing, tree_to_open, new_node, action, condition, tree_to_use };

enum class NodeKind : std::uint8_t { action, branch, tree };

struct Choice {
  Choosing what = Choosing::nothing;
  NodePath place;        ///< For a new node.
  std::size_t test = 0;  ///< The condition to replace, or one past the last.
  NodeKind kind = NodeKind::action;
  std::string typed;
  bool entered = false;  ///< Enter takes the first entry whose name has what was typed.
};

/// How the last thing that the player tried went.
struct Verdict {
  std::string words;
  bool refused = false;
  float age_s = 0;
};

struct GraphView {
  Point scroll{0};
  std::optional<NodePath> held;  ///< The node on which the button went down.
  Point press{0};
  bool dragging = false;
  bool reveal = false;  ///< Whether to scroll to the selected node.
};

struct EditorState {
  TreeDocuments documents;
  std::vector<std::string> trail;  ///< The open tree, after those through which it was reached.
  NodePath selected;               ///< Empty for none.
  Choice choice;
  Verdict verdict;
  GraphView view;
  bool amending = false;              ///< Whether the last change was typed in a field that is still in use.
  std::optional<AppCommand> leaving;  ///< What waits on an answer about unsaved work.

  [[nodiscard]] const std::string& name() const { return trail.back(); }

  /// A copy of the open tree, which outlasts changes. None when its file is broken.
  [[nodiscard]] std::optional<TreeText> tree() const;

  /// Shows the tree at the end of a trail.
  void open(std::vector<std::string> through);

  /// Shows a tree that the open one uses.
  void descend(const std::string& used);

  void select(NodePath path);

  /// Runs something that may throw, and puts the reason in the verdict. Returns whether it worked.
  bool attempt(const std::function<void()>& act);

  /// `change` returns the node to select.
  bool edit(const std::function<NodePath(TreeText&)>& change);

  /// Replaces the selected node.
  bool replace(const TreeLine& line);

  void remove_selected();
  void move(const NodePath& path, const NodePath& place);

  /// Swaps the selected node with the neighbour before or after it, if there is one.
  void nudge(bool later);

  void undo();
  void redo();
  void revert();
  bool save();

  /// Gives the command, unless there is unsaved work to ask about first.
  void leave(UiContext& context, AppCommand command);

 private:
  void show_changed(const std::optional<std::string>& changed);
};

}  // namespace ironwake::client::ui
