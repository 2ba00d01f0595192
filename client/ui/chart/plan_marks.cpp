#include "client/ui/chart/plan_marks.hpp"

#include "client/ui/marks/water_overlay.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace ironwake::client::ui {

WaterLine circle_on_water(Vec2 centre, float radius_m, Colour colour, bool dashed) {
  const ImVec4 tint = ImGui::ColorConvertU32ToFloat4(colour);
  return {circle(centre, radius_m), {tint.x, tint.y, tint.z, tint.w}, 2.5F, dashed};
}

std::vector<Vec2> course_of(const ClientMatch& match, const Insight::Intent& intent) {
  const SceneShip* ship = match.shown(intent.ship);
  if (ship == nullptr) return {};
  std::vector<Vec2> course{ship->motion.position};
  course.insert(course.end(), intent.points.begin(), intent.points.end());
  return course;
}

void PlanMarks::label(Point at, std::string_view words, Colour colour) {
  const Box box = Box::around(at, measure(words, Font::small)).inset(-2);
  if (!box.overlaps(screen_box()) ||
      std::ranges::any_of(taken_, [&](Box other) { return box.overlaps(other); }))
    return;
  taken_.push_back(box);
  floating_text(at, words, Font::small, colour);
}

void PlanMarks::add(const Insight::Intent& intent, Colour colour, Colour label_colour) {
  constexpr Point below{0, 34};
  constexpr float goal_radius_m = 15;
  std::vector<Vec2> course = course_of(hud_->match, intent);
  if (course.empty()) return;
  label(hud_->battle_input.lens().project(course.front()) + below, intent.duty, label_colour);
  if (course.size() == 1) return;
  WaterLine goal = circle_on_water(course.back(), goal_radius_m, colour, false);
  hud_->match.overlay.push_back({std::move(course), goal.colour, goal.width_px, true});
  hud_->match.overlay.push_back(std::move(goal));
}

}  // namespace ironwake::client::ui
