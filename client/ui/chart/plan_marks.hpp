// Draws what bots mean their ships to do, for the editor and for replays.
#pragma once

#include "client/ui/hud/hud.hpp"

namespace ironwake::client::ui {

WaterLine circle_on_water(Vec2 centre, float radius_m, Colour colour, bool dashed);

/// From the ship to the last place in its orders. Empty when it is not afloat.
std::vector<Vec2> course_of(const ClientMatch& match, const Insight::Intent& intent);

/// The marks of one frame. A label that would cover an earlier one is left out.
class PlanMarks {
 public:
  explicit PlanMarks(Hud& hud) : hud_(&hud) {}

  /// Names the duty under its ship, and adds the course to the battle's overlay.
  void add(const Insight::Intent& intent, Colour colour, Colour label_colour);

  void label(Point at, std::string_view words, Colour colour);

 private:
  Hud* hud_;
  std::vector<Box> taken_;
};

}  // namespace ironwake::client::ui
