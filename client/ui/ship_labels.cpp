// The health bar, team badge and name that float over each ship.
#include <fmt/core.h>

#include "client/ui/panels.hpp"

namespace ironwake::ui {
namespace {

constexpr float badge_radius = 3.5F;
constexpr float bar_height = 4;
constexpr float lift = 12;

/// The place above a ship, clear of its hull whichever way it heads.
Point perch(const SceneShip& ship, const ShipClass& type, const Lens& lens) {
  const Segment line = keel(ship.motion, type);

  const float ends_y = std::min(lens.project(line.from).y, lens.project(line.to).y);
  const Point mast = lens.project(in_world(ship.motion.position, type.height_m + type.beam_m / 2));
  return {mast.x, std::min(mast.y, ends_y) - lift};
}

std::string caption(const Hud& hud, const SceneShip& ship) {
  const Battle& battle = hud.battle;
  const bool hovered = !battle.helm && hud.bridge.hovered() && hud.bridge.hovered()->ship == ship.id;
  if (is_base(ship.id)) return hovered ? battle.commander_of(ship.id) : "";
  if (hovered)
    return fmt::format("{} · {}", battle.commander_of(ship.id), battle.rules()[ship.ship_class].name);
  const bool other_human = is_commanded(ship.id) && !battle.is_mine(ship.id) &&
                           battle.roster.commanders[index(seat_of(ship.id))].human;
  return other_human ? battle.commander_of(ship.id) : "";
}

void ship_label(const Hud& hud, const SceneShip& ship) {
  constexpr float least_width = 22;
  constexpr float width_per_m = 0.3F;
  const Battle& battle = hud.battle;
  const ShipClass& type = battle.rules()[ship.ship_class];
  const Point at = perch(ship, type, hud.bridge.lens());
  if (!hud.bridge.lens().shows(at)) return;

  const bool mine = battle.is_mine(ship.id);
  const float width = (least_width + type.length_m * width_per_m) * (is_base(ship.id) ? 1.6F : 1);
  const Box gauge = Box::around(at, {width, bar_height});
  const Colour colour = hud.colour(ship.id);
  fill(gauge.inset(-1), faded(ink::dark, 0.8F), 2);
  fill(Box(gauge).cut_left(width * ship.health), mine ? ink::good : colour, 0);
  if (ship.shielded) stroke(gauge.inset(-2), ink::text, 3);

  if (battle.latest.view[ship.id].dived) {
    floating_text(gauge.point(anchor::right) + Point(bar_height, 0), "dived", Font::small, ink::air,
                  anchor::left);
  }

  const Point side = gauge.point(anchor::left) - Point(badge_radius * 2 + 1, 0);
  if (mine) {
    const std::size_t slot = slot_of(ship.id);
    keycap(side + Point(badge_radius, 0), std::to_string(slot + 1), anchor::right,
           hud.bridge.command().selection().has(slot));
  } else {
    team_badge(side, badge_radius + 1, team_of(ship.id), ink::dark);
    team_badge(side, badge_radius, team_of(ship.id), colour);
  }
  floating_text(at - Point(0, mine ? lift - bar_height : bar_height), caption(hud, ship), Font::small,
                ink::text, anchor::bottom);
}

}  // namespace

void ship_labels(const Hud& hud) {
  // The player's own go last, on top.
  for (const bool mine : {false, true}) {
    for (const SceneShip& ship : hud.battle.scene.ships) {
      if (is_present(ship) && hud.battle.is_mine(ship.id) == mine) ship_label(hud, ship);
    }
  }
}

}  // namespace ironwake::ui
