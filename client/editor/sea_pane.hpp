// The bot match beside the tree: which ship is studied, and its admiral's plan drawn on the sea and a chart.
#pragma once

#include "client/editor/editor_state.hpp"
#include "client/ui/hud/hud.hpp"

namespace ironwake::client::ui {

class SeaPane {
 public:
  /// Keeps the ship and the open tree in step, whichever of them the player chooses. Returns what that ship
  /// is thinking, if anything.
  const Insight* study(EditorState& editor, Hud& hud, const std::optional<Insight>& heard);

  /// `box` is the part of the screen in which the sea shows.
  void draw(EditorState& editor, Hud& hud, const Insight* insight, Box box);

 private:
  void ship_card(EditorState& editor, Hud& hud, const Insight* insight, Box box);
  void chart(Hud& hud, const Insight* insight, Box box);

  std::optional<UnitId> studied_;
  std::string tree_;  ///< The one that was open in the last frame.
  bool following_ = true;
};

}  // namespace ironwake::client::ui
