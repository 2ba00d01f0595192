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

bool is_hovered(const Hud& hud, const SceneShip& ship) {
  return !hud.battle.helm && hud.bridge.hovered() && hud.bridge.hovered()->ship == ship.id;
}

std::string caption(const Hud& hud, const SceneShip& ship) {
  const Battle& battle = hud.battle;
  const bool hovered = is_hovered(hud, ship);
  if (is_base(ship.id)) return hovered ? battle.commander_of(ship.id) : "";
  if (hovered) {
    return fmt::format("{} · {}{}", battle.commander_of(ship.id), battle.rules()[ship.ship_class].name,
                       battle.latest.view[ship.id].dived ? ", dived" : "");
  }
  const bool other_human = is_commanded(ship.id) && !battle.is_mine(ship.id) &&
                           battle.roster.commanders[index(seat_of(ship.id))].human;
  return other_human ? battle.commander_of(ship.id) : "";
}

/// A chevron that points down, under the badge or the key of a dived submarine.
void dive_mark(Point under) {
  const std::array chevron{under + Point(-4, 0), under + Point(0, 3.5F), under + Point(4, 0)};
  path(chevron, faded(ink::dark, 0.6F), 3.5F);
  path(chevron, ink::air, 1.5F);
}

/// Returns the place for the badge, beside it.
Point health_gauge(const Hud& hud, const SceneShip& ship, Point at) {
  constexpr float least_width = 20;
  constexpr float width_per_m = 0.25F;
  const float length_m = hud.battle.rules()[ship.ship_class].length_m;
  const float width = std::round((least_width + length_m * width_per_m) * (is_base(ship.id) ? 1.8F : 1));
  const Box gauge = Box::around(at, {width, bar_height});
  fill(gauge.inset(-1), faded(ink::dark, 0.8F), 2);
  fill(Box(gauge).cut_left(width * ship.health),
       hud.battle.is_mine(ship.id) ? ink::good : hud.colour(ship.id), 0);
  if (ship.shielded) stroke(gauge.inset(-2), ink::text, 3);
  return gauge.point(anchor::left) - Point(badge_radius * 2 + 1, 0);
}

void ship_label(const Hud& hud, const SceneShip& ship) {
  const Battle& battle = hud.battle;
  const Point at = perch(ship, battle.rules()[ship.ship_class], hud.bridge.lens());
  if (!hud.bridge.lens().shows(at)) return;

  // A bystander's full bar says nothing, and in a crowd it would hide the bars that do.
  const bool mine = battle.is_mine(ship.id);
  const bool gauged = mine || battle.is_enemy(ship.id) || is_base(ship.id) || ship.health < 1 ||
                      ship.shielded || is_hovered(hud, ship);
  const Point side = gauged ? health_gauge(hud, ship, at) : at;
  const bool dived = battle.latest.view[ship.id].dived;
  if (mine) {
    const std::size_t slot = slot_of(ship.id);
    const Point right = side + Point(badge_radius, 0);
    const float width =
        keycap(right, std::to_string(slot + 1), anchor::right, hud.bridge.command().selection().has(slot));
    if (dived) dive_mark(right + Point(-width / 2, lift));
  } else {
    team_badge(side, badge_radius + 1, team_of(ship.id), ink::dark);
    team_badge(side, badge_radius, team_of(ship.id), hud.colour(ship.id));
    if (dived) dive_mark(side + Point(0, badge_radius + 2));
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
