// The bot match beside the tree: which ship is studied, and its admiral's plan drawn on the sea and a chart.
#pragma once

#include "client/editor/bench.hpp"
#include "client/ui/hud.hpp"

namespace ironwake::ui {

class SeaPane {
 public:
  /// Keeps the ship and the open tree in step, whichever of them the player chooses. Returns what that ship
  /// is thinking, if anything.
  const Insight* study(Bench& bench, Hud& hud, const std::optional<Insight>& heard);

  /// `box` is the part of the screen in which the sea shows.
  void draw(Bench& bench, Hud& hud, const Insight* insight, Box box);

 private:
  void ship_card(Bench& bench, Hud& hud, const Insight* insight, Box box);
  void chart(Hud& hud, const Insight* insight, Box box);

  std::optional<ShipId> studied_;
  std::string tree_;  ///< The one that was open in the last frame.
  bool following_ = true;
};

}  // namespace ironwake::ui
