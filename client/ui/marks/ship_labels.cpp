// The health bar, team badge and name that float over each ship.
#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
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
  return !hud.match.helm && hud.battle_input.hovered() && hud.battle_input.hovered()->ship == ship.id;
}

std::string caption(const Hud& hud, const SceneShip& ship) {
  const ClientMatch& match = hud.match;
  const bool hovered = is_hovered(hud, ship);
  if (ship.fixed) return hovered ? match.name_of(ship.owner) : "";
  if (hovered) {
    return fmt::format("{} · {}{}", match.name_of(ship.owner), match.rules()[ship.ship_class].name,
                       match.latest.view[ship.id].dived() ? ", dived" : "");
  }
  const bool other_human = ship.owner.commander && !match.is_mine(ship.id) &&
                           match.roster.commanders[index(*ship.owner.commander)].human;
  return other_human ? match.name_of(ship.owner) : "";
}

/// A chevron that points down, under the badge or the key of a dived submarine.
void dive_mark(Point under) {
  const std::array chevron{under + Point(-4, 0), under + Point(0, 3.5F), under + Point(4, 0)};
  path(chevron, faded(ink::dark, 0.6F), 3.5F);
  path(chevron, ink::air, 1.5F);
}

float gauge_width(const Hud& hud, const SceneShip& ship) {
  constexpr float least_width = 20;
  constexpr float width_per_m = 0.25F;
  const float length_m = hud.match.rules()[ship.ship_class].length_m;
  return std::round((least_width + length_m * width_per_m) * (ship.fixed ? 1.8F : 1));
}

/// Returns the place for the badge, beside it.
Point health_gauge(const Hud& hud, const SceneShip& ship, Point at) {
  const float width = gauge_width(hud, ship);
  const Box gauge = Box::around(at, {width, bar_height});
  fill(gauge.inset(-1), faded(ink::dark, 0.8F), 2);
  fill(Box(gauge).cut_left(width * ship.health), hud.match.is_mine(ship.id) ? ink::good : hud.colour(ship.id),
       0);
  if (ship.shielded) stroke(gauge.inset(-2), ink::text, 3);
  return gauge.point(anchor::left) - Point(badge_radius * 2 + 1, 0);
}

/// A bystander's full bar says nothing, and in a crowd it would hide the bars that do.
bool is_gauged(const Hud& hud, const SceneShip& ship) {
  return hud.match.is_mine(ship.id) || hud.match.is_enemy(ship.id) || ship.fixed || ship.health < 1 ||
         ship.shielded || is_hovered(hud, ship);
}

/// The room that a gauge at `at` takes, with the badge or the key beside it.
Box gauge_extent(const Hud& hud, const SceneShip& ship, Point at) {
  constexpr float key_height = 18;
  const bool mine = hud.match.is_mine(ship.id);
  Box box = Box::around(at, {gauge_width(hud, ship) + 2, mine ? key_height : 2 * badge_radius + 2});
  box.min.x -= badge_radius + (mine ? keycap_width("3") : 2 * badge_radius + 1);
  return box;
}

void ship_label(const Hud& hud, const SceneShip& ship, LabelPlacer& labels) {
  // Any farther from its ship, a gauge would be taken for another's.
  constexpr float reach = 40;
  const ClientMatch& match = hud.match;
  Point at = perch(ship, match.rules()[ship.ship_class], hud.battle_input.lens());
  if (!hud.battle_input.lens().shows(at)) return;

  const bool mine = match.is_mine(ship.id);
  const bool gauged = is_gauged(hud, ship);
  if (gauged) {
    const Box wanted = gauge_extent(hud, ship, at);
    at += labels.place(wanted, reach).value_or(wanted).min - wanted.min;
  }
  const Point side = gauged ? health_gauge(hud, ship, at) : at;
  const bool dived = match.latest.view[ship.id].dived();
  if (mine) {
    const std::size_t slot = slot_of(ship.id);
    const Point right = side + Point(badge_radius, 0);
    const float width = keycap(right, std::to_string(slot + 1), anchor::right,
                               hud.battle_input.orders().selection().has(slot));
    if (dived) dive_mark(right + Point(-width / 2, lift));
  } else {
    team_badge(side, badge_radius + 1, ship.owner.team, ink::dark);
    team_badge(side, badge_radius, ship.owner.team, hud.colour(ship.id));
    if (dived) dive_mark(side + Point(0, badge_radius + 2));
  }
  const std::string words = caption(hud, ship);
  if (words.empty()) return;
  const Point size = measure(words, Font::small);
  const Box wanted = Box::at(at - Point(0, mine ? lift - 2 : bar_height + 1) - size * anchor::bottom, size);
  // In a crowd a name is left out, unless the player points at its ship.
  if (const std::optional<Box> box = labels.place(wanted, reach); box || is_hovered(hud, ship))
    floating_text(box.value_or(wanted).centre(), words, Font::small, ink::text);
}

}  // namespace

void ship_labels(const Hud& hud, LabelPlacer& labels) {
  // The player's own have the first choice of place.
  for (const bool mine : {true, false}) {
    for (const SceneShip& ship : hud.match.scene.ships) {
      if (is_present(ship) && hud.match.is_mine(ship.id) == mine) ship_label(hud, ship, labels);
    }
  }
}

}  // namespace ironwake::client::ui
