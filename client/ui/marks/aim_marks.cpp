// What is drawn at the mouse: the selection box, the order that waits for a click, and the helm's sights.
#include <fmt/core.h>
#include <glm/common.hpp>

#include "client/input/arms.hpp"
#include "client/ui/hud/panels.hpp"
#include "shared/view/gunnery.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float sight_radius = 15;

void crosshair(Point at, Colour colour) {
  for (const Point arm : {Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)}) {
    line(at + arm * 4.0F, at + arm * (sight_radius - 4), colour, 2);
  }
}

/// Half a ring on one side of the sight, which fills from the bottom as a battery reloads.
void reload_arc(Point at, float side, float share, Colour colour) {
  constexpr int steps = 12;
  constexpr float gap_rad = 0.3F;
  std::vector<Point> points;
  for (int step = 0; step <= steps; ++step) {
    const float swing_rad = gap_rad + (pi - 2 * gap_rad) * share * static_cast<float>(step) / steps;
    points.push_back(at + Point(side * std::sin(swing_rad), std::cos(swing_rad)) * (sight_radius + 3));
  }
  path(points, colour, 3);
}

void lead_marks(const Hud& hud, const ShipClass& type) {
  constexpr float radius = 8;
  const Lens& lens = hud.battle_input.lens();
  for (const Lead& lead : lead_markers(hud.match)) {
    const WeaponKind kind = hud.match.rules()[type.batteries[lead.battery].weapon].kind;
    const Colour colour = faded(traits_of(kind).on_turret ? ink::text : ink::brass, lead.in_range ? 1 : 0.4F);
    const Point at = lens.project(lead.point);
    line(lens.project(lead.target), at, faded(colour, 0.5F));
    ring(at, radius, faded(ink::dark, 0.5F), 4);
    ring(at, radius, colour, 2);
    disc(at, 2, colour);
    if (!traits_of(kind).on_turret)
      floating_text(at + Point(0, 2 * radius + 2), icon::of(kind), Font::icon, colour);
  }
}

void helm_sight(const Hud& hud) {
  const ClientMatch& match = hud.match;
  const Prediction& helm = *match.helm;
  const ClassId ship_class = match.latest.view[helm.ship()].ship_class;
  const ShipClass& type = match.rules()[ship_class];
  lead_marks(hud, type);

  const Motion motion = helm.motion();
  const Vec2 aim = helm.helm().point;
  const Point at = hud.battle_input.lens().project(aim);
  const float range_m = distance(motion.position, aim);
  const auto on_mouse = arms_layout(match.rules(), ship_class).on_mouse;
  for (std::size_t button = 0; button < on_mouse.size(); ++button) {
    const Battery& battery = type.batteries[on_mouse[button]];
    const Weapon& weapon = match.rules()[battery.weapon];
    const BatteryStatus& status = match.latest.fleet[slot_of(helm.ship())].batteries[on_mouse[button]];
    const Tick now = match.latest.view.tick;
    const bool covered =
        range_m <= weapon.range_m && std::ranges::any_of(battery.mounts, [&](const Mount& mount) {
          return bears(motion, mount, bearing(aim - motion.position));
        });
    const float side = button == 0 ? -1 : 1;
    reload_arc(at, side, 1, faded(ink::dark, 0.45F));
    if (weapon.ammo > 0 && status.ammo == 0) continue;
    const float loading = 1 - seconds(status.ready - now) / seconds(std::max(1, weapon.reload_ticks));
    reload_arc(at, side, std::clamp(loading, 0.0F, 1.0F),
               faded(is_loaded(status, weapon, now) ? ink::good : ink::brass, covered ? 1 : 0.35F));
  }
  const Colour colour = range_m <= type.reach_m ? ink::text : ink::danger;
  crosshair(at, colour);
  floating_text(at + Point(sight_radius + margin, 0), fmt::format("{:.0f} m", range_m), Font::small, colour,
                anchor::left);
}

}  // namespace

void aim_marks(const Hud& hud) {
  const Point mouse = hud.context.input.mouse;
  if (const std::optional<Point> from = hud.battle_input.box_corner()) {
    const Box box{glm::min(*from, mouse), glm::max(*from, mouse)};
    fill(box, faded(ink::brass, 0.12F), 0);
    stroke(box, ink::brass, 0);
  }
  if (hud.battle_input.orders().intent() && hud.battle_input.hovered()) {
    ring(mouse, sight_radius, ink::brass, 2);
    crosshair(mouse, ink::brass);
  } else if (hud.match.helm) {
    helm_sight(hud);
  }
}

}  // namespace ironwake::client::ui
