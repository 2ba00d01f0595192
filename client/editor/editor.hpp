// The editor of the bots' trees: a graph on the left, and on the right a bot match that follows each change.
#pragma once

#include "client/editor/sea_pane.hpp"

namespace ironwake::ui {

class TreeEditor {
 public:
  /// `folder` holds the player's trees, or will.
  TreeEditor(std::filesystem::path folder, const TreeVocabulary& vocabulary);

  /// Handles keys and draws everything. `match` is null while there is none. It wishes for Wish::edit_trees
  /// to have a new match, and for Wish::leave to be closed.
  void draw(Desk& desk, Hud* match, const std::optional<Insight>& heard, float elapsed_s);

  /// Call it when the match is replaced by one on another server.
  void forget_match();

  /// Wishes to quit, after asking about unsaved work.
  void quit(Desk& desk) { bench_.leave(desk, Wish::quit); }

  [[nodiscard]] const Workshop& workshop() const { return bench_.workshop; }

 private:
  Bench bench_;
  SeaPane sea_;
  TreeTexts told_;  ///< What the match's server has been sent.
};

}  // namespace ironwake::ui
