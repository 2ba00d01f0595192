// The editor of the bots' trees: a graph on the left, and on the right a bot match that follows each change.
#pragma once

#include "client/editor/sea_pane.hpp"

namespace ironwake::client::ui {

class TreeEditor {
 public:
  /// `folder` holds the player's trees, or will.
  TreeEditor(std::filesystem::path folder, const TreeVocabulary& vocabulary);

  /// Handles keys and draws everything. `match` is null while there is none. It asks for
  /// AppCommand::edit_trees to have a new match, and for AppCommand::leave to be closed.
  void draw(UiContext& context, Hud* match, const std::optional<Insight>& heard, float elapsed_s);

  /// Call it when the match is replaced by one on another server.
  void forget_match();

  /// Asks to quit, after asking about unsaved work.
  void quit(UiContext& context) { state_.leave(context, AppCommand::quit); }

  [[nodiscard]] const TreeDocuments& documents() const { return state_.documents; }

 private:
  EditorState state_;
  SeaPane map_;
  TreeTexts told_;  ///< What the match's server has been sent.
};

}  // namespace ironwake::client::ui
