// A card for each of the player's ships: its task, hull, energy and batteries.
#include <fmt/core.h>

#include "client/input/arms.hpp"
#include "client/match/dangers.hpp"
#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float card_gap = 6;
constexpr float card_padding = 7;
constexpr float batteries_height = 36;
constexpr float critical_health = 0.3F;

std::string_view task_name(const ShipStatus& status, float health) {
  switch (status.task) {
    case Verb::move: return "Moving";
    case Verb::attack: return "Attacking";
    case Verb::attack_move: return "Advancing";
    case Verb::patrol: return "Patrolling";
    case Verb::follow: return "Following";
    case Verb::orbit: return status.route.empty() ? "Orbiting" : "Moving";
    case Verb::evade: return "Evading";
    case Verb::warp: return "Spooling";
    case Verb::helm: return "Helm";
    default: return status.in_harbour && health < 1 ? "Repairing" : "Idle";
  }
}

/// The key that works a battery just now, if one does.
std::string_view battery_key(const Hud& hud, std::size_t slot, std::size_t battery) {
  const auto specials = arms_layout(hud.match.rules(), hud.match.own_class(slot)).specials;
  const auto at = static_cast<std::size_t>(std::ranges::find(specials, battery) - specials.begin());
  if (hud.battle_input.orders().lead_slot() != slot ||
      at >= std::min(specials.size(), special_actions.size()))
    return {};
  return hud.context.key_name(special_actions[at]);
}

/// A small mouse with the button lit that fires a battery, if one does.
void mouse_mark(const Hud& hud, Point at, std::size_t slot, std::size_t battery) {
  const auto on_mouse = arms_layout(hud.match.rules(), hud.match.own_class(slot)).on_mouse;
  const auto* button = std::ranges::find(on_mouse, battery);
  if (hud.battle_input.orders().helm_slot() != slot || button == on_mouse.end()) return;
  const Box body = Box::at(at, {10, 13});
  fill(body, faded(ink::muted, 0.55F), 4);
  fill(Box::at(body.point({button == on_mouse.begin() ? 0 : 0.5F, 0}), body.size() / 2.0F), ink::brass, 2);
}

std::string weapon_details(const Weapon& weapon) {
  std::string details = weapon.hint;
  const auto add = [&](const std::string& fact) { details += (details.empty() ? "" : "\n") + fact; };
  if (weapon.damage > 0) {
    add(fmt::format("Damage {:.0f}{}", weapon.damage,
                    weapon.traits().flight == Flight::beam ? " a second" : ""));
  }
  if (weapon.range_m > 0) add(fmt::format("Range {:.0f} m", weapon.range_m));
  if (weapon.reload_ticks > 0) add(fmt::format("Reload {:.1f} s", seconds(weapon.reload_ticks)));
  if (weapon.ammo > 0) add(fmt::format("Carries {}, refilled at your base", weapon.ammo));
  return details;
}

void battery_button(Hud& hud, Box box, std::size_t slot, std::uint8_t battery, const Weapon& weapon) {
  OrderController& orders = hud.battle_input.orders();
  const BatteryStatus& status = hud.match.latest.fleet[slot].batteries[battery];
  const Tick now = hud.match.latest.view.tick;
  const Order* waiting = orders.intent() ? std::get_if<Order>(&*orders.intent()) : nullptr;
  const bool lit = (waiting != nullptr && waiting->verb == Verb::fire && waiting->ships.has(slot) &&
                    waiting->battery == battery) ||
                   (weapon.traits().support == Support::dive && hud.match.own(slot).dived());
  const bool automatic = weapon.traits().operation == Operation::automatic;
  const bool loaded = is_loaded(status, weapon, now);

  const Numbered number(battery);
  const Face face = button_face("battery", box, lit ? Look::lit : (automatic ? Look::disabled : Look::plain));
  if (face.clicked) orders.work_battery(slot, battery);
  const std::string_view key = battery_key(hud, slot, battery);
  tooltip(weapon.name, key, weapon_details(weapon));

  Box inside = box.inset(3);
  const Box reload = inside.cut_bottom(3);
  if (weapon.reload_ticks > 0 && (weapon.ammo == 0 || status.ammo > 0)) {
    bar(reload, 1 - seconds(status.ready - now) / seconds(weapon.reload_ticks),
        loaded ? ink::good : ink::brass);
  }
  const Colour colour = automatic ? ink::muted : faded(face.ink, loaded ? 1 : 0.35F);
  text(inside.centre(), icon::of(weapon.kind), Font::icon, colour, anchor::centre);
  if (weapon.ammo > 0) {
    floating_text(inside.max + Point(1, 1), std::to_string(status.ammo), Font::small,
                  status.ammo > 0 ? ink::text : ink::danger, anchor::bottom_right);
  }
  if (key.size() == 1) text(box.min + Point(3, 0), key, Font::small, lit ? face.ink : ink::brass);
  mouse_mark(hud, box.min + 2.0F, slot, battery);
}

void battery_row(Hud& hud, Box box, std::size_t slot, const ShipClass& type) {
  constexpr std::size_t usual_count = 3;
  const auto count = static_cast<float>(std::max(usual_count, type.batteries.size()));
  const float width = (box.width() + tool_gap) / count - tool_gap;
  for (std::size_t battery = 0; battery < type.batteries.size(); ++battery) {
    battery_button(hud, box.cut_left(width, tool_gap), slot, static_cast<std::uint8_t>(battery),
                   hud.match.rules()[type.batteries[battery].weapon]);
  }
}

void gauges(const Hud& hud, Box box, std::size_t slot, const ShipClass& type) {
  const Contact& ship = hud.match.own(slot);
  const ShipStatus& status = hud.match.latest.fleet[slot];
  const float health = ship.hull / type.hull;
  const Colour hull_colour = health < critical_health ? ink::danger : ink::good;
  Box words = box.cut_top(size_of(Font::small), 1);
  words.cut_right(
      text(words, fmt::format("{:.0f}", std::ceil(ship.hull)), Font::small, hull_colour, anchor::right));
  text(words, task_name(status, health), Font::small, ink::muted);
  bar(box.cut_top(7, 2), health, hull_colour);
  Box stores = box.cut_top(4);
  if (find_battery(hud.match.rules(), type, weapon_kind("dive"))) {
    bar(stores.cut_right(stores.width() / 2, 2), status.air, ink::air);
  }
  bar(stores, type.energy > 0 ? status.energy / type.energy : 0, ink::energy);
}

void warp_gauge(const ClientMatch& match, Box box, Box foot, const WarpStatus& trip) {
  const Tick now = match.latest.view.tick;
  text(box.cut_top(size_of(Font::small), 3),
       fmt::format("Due in {:.0f} s", std::ceil(seconds(std::max(0, trip.ends - now)))), Font::small,
       ink::text);
  bar(box.cut_top(7), trip_share(trip, now), ink::energy);
  text(foot,
       fmt::format("In warp to {}", quadrant_name(match.map(), quadrant_centre(match.map(), trip.to)).data()),
       Font::bold, ink::energy, anchor::centre);
}

void ship_card(Hud& hud, Box box, std::size_t slot) {
  constexpr float picture_width = 54;
  const ClientMatch& match = hud.match;
  const ShipStatus& status = match.latest.fleet[slot];
  const ShipClass& type = match.rules()[match.own_class(slot)];
  const bool afloat = match.own(slot).afloat();
  const bool selected = hud.battle_input.orders().selection().has(slot);
  const Numbered number(slot);

  panel(box);
  if (hud.context.preferences.flashing) fill(box, faded(ink::danger, 0.35F * square(sting(match, slot))));
  if (selected) stroke(box.inset(0.5F), ink::brass, corner, 2);
  Box inside = box.inset(card_padding);
  const Box foot = inside.cut_bottom(batteries_height, card_padding);
  if (touch("card", {box.min, {box.max.x, foot.min.y}}).clicked) hud.perform(ship_actions[slot]);
  const std::string_view key = hud.context.key_name(ship_actions[slot]);
  tooltip(
      type.name, key,
      fmt::format("{}\nGreen is hull, and violet is energy. Click twice to follow it.\nPassengers: {} of {}",
                  type.role, status.passengers, type.passengers));

  Box head = inside.cut_top(18, 2);
  head.cut_left(keycap(head.point(anchor::left), key, anchor::left, selected), card_padding);
  if (afloat && status.holding_fire)
    text(head.cut_right(18), icon::hold, Font::icon, ink::danger, anchor::right);
  if (status.passengers > 0) {
    const Colour colour = match.is_full(slot) ? ink::brass : ink::air;
    const std::string aboard = match.is_full(slot) ? "Full" : std::to_string(status.passengers);
    head.cut_right(text(head, aboard, Font::small, colour, anchor::right), 3);
    head.cut_right(text(head, icon::human, Font::icon, colour, anchor::right), 3);
  }
  text(head, type.name, Font::bold, afloat ? ink::text : ink::muted);
  silhouette(inside.cut_left(picture_width, card_padding), type,
             afloat ? ink::text : faded(ink::muted, 0.4F));
  if (afloat) {
    gauges(hud, inside, slot, type);
    battery_row(hud, foot, slot, type);
    return;
  }
  if (match.in_warp().has(slot)) {
    warp_gauge(match, inside, foot, status.warp);
    if (hud.battle_input.orders().voyagers().has(slot)) stroke(box.inset(0.5F), ink::energy, corner, 2);
    return;
  }
  const float wait_s = std::max(0.0F, seconds(status.returns - match.latest.view.tick));
  text(inside.cut_top(size_of(Font::small), 3), fmt::format("Back in {:.0f} s", std::ceil(wait_s)),
       Font::small, ink::text);
  const Tick longest =
      match.rules().match.respawn_ticks + late_respawn_ticks(match.rules(), match.latest.view.tick);
  bar(inside.cut_top(7), 1 - wait_s / seconds(std::max(1, longest)), ink::muted);
  if (const std::optional<Vec2> rally = match.rally_point(slot)) {
    text(head, fmt::format("to {}", quadrant_name(match.map(), match.map().clamp(*rally)).data()),
         Font::small, ink::good, anchor::right);
  }
  if (button(foot, icon::ship, "Change class")) hud.perform(Action::fleet);
}

}  // namespace

void ship_cards(Hud& hud, Box box) {
  const Region region("cards", box);
  const float width = (box.width() + card_gap) / ships_per_seat - card_gap;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot)
    ship_card(hud, box.cut_left(width, card_gap), slot);
}

}  // namespace ironwake::client::ui
