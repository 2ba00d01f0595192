// The line over the cards, which says what the player can do next.
#include <fmt/core.h>

#include "client/input/arms.hpp"
#include "client/ui/hud/hints.hpp"
#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

std::string_view intent_hint(const Intent& intent) {
  const Order* order = std::get_if<Order>(&intent);
  if (order == nullptr) return "Click a place to ping, on the sea or the chart";
  switch (order->verb) {
    case Verb::attack_move: return "Click a place to advance on";
    case Verb::patrol: return "Click the far end of the patrol";
    case Verb::follow: return "Click a ship to follow, or the sea to follow the cursor";
    case Verb::orbit: return "Click a ship, a settlement or a place to circle";
    case Verb::evade: return "Click a ship or a place to run from";
    default: return "Click a place to fire at";
  }
}

/// What the state of the controls calls for, which may be silence. None leaves the line free for advice.
std::optional<std::string> control_hint(const Hud& hud) {
  const ClientMatch& match = hud.match;
  const OrderController& orders = hud.battle_input.orders();
  const bool pad = hud.context.input.pad.in_hand;
  const auto named = [&](PadButton button) { return hud.context.input.pad.name(button); };
  if (match.listening())
    return fmt::format("Paused · {} goes on", pad ? named(PadButton::a) : "Enter or a click");
  if (hud.context.page == Page::warp) return "";
  if (hud.battle_input.voyager()) {
    return match.afloat().empty()
               ? ""
               : fmt::format("{} goes to your other ships", hud.context.key_name(Action::all_ships));
  }
  if (orders.intent()) return fmt::format("{} · right-click cancels", intent_hint(*orders.intent()));
  if (!match.seat()) {
    if (pad && !hud.battle_input.following())
      return fmt::format("{} or {} follows the fighting", named(PadButton::left_shoulder),
                         named(PadButton::right_shoulder));
    return hud.battle_input.following()
               ? ""
               : fmt::format("Press {} to follow the fighting", hud.context.key_name(Action::centre));
  }
  if (const std::optional<std::size_t> slot = orders.helm_slot()) {
    const auto clicks = pad ? std::array{named(PadButton::right_trigger), named(PadButton::left_trigger)}
                            : std::array<std::string_view, 2>{"Click", "Right-click"};
    const ClassId ship_class = match.own_class(*slot);
    const auto on_mouse = arms_layout(match.rules(), ship_class).on_mouse;
    std::string words;
    for (std::size_t at = 0; at < on_mouse.size(); ++at) {
      const WeaponId weapon = match.rules()[ship_class].batteries[on_mouse[at]].weapon;
      words += fmt::format("{}: {} · ", clicks[at], match.rules()[weapon].name);
    }
    return fmt::format("{}{} leaves the helm", words,
                       pad ? named(PadButton::y) : hud.context.key_name(Action::helm));
  }
  if (pad) return std::nullopt;
  if (match.afloat().empty() && match.in_warp().empty())
    return fmt::format("Right-click where your ships should go when they return · {} changes them",
                       hud.context.key_name(Action::fleet));
  if (orders.selection().empty() && !match.afloat().empty()) {
    return fmt::format("No ship is selected · {} selects all", hud.context.key_name(Action::all_ships));
  }
  if (!hud.battle_input.following() && !orders.selection().empty() && !hud.battle_input.shows(match.afloat()))
    return fmt::format("{} takes you back to your ships", hud.context.key_name(Action::centre));
  return std::nullopt;
}

/// Draws words with room after them, and returns that room.
Box pill(Box box, std::string_view words, Colour colour, float room = 0) {
  box = Box::around(box.centre(),
                    {std::min(box.width(), measure(words, Font::small).x + 2 * margin + room), box.height()});
  fill(box, ink::panel, box.height() / 2);
  const Box after = box.cut_right(room);
  text(box, words, Font::small, colour, anchor::centre);
  return after;
}

void offer(Hud& hud, Box box, const Hint& advice) {
  constexpr float button_width = 64;
  const Gamepad& pad = hud.context.input.pad;
  const Box end = pill(box, advice.words + (pad.in_hand ? " · D-pad up:" : ""), ink::text, button_width);
  const Region region("counsel", end);
  // A click that began on one kind of counsel must not end on another.
  const Numbered kind(advice.ships.bits);
  const Face face = button_face("follow", end, Look::lit);
  text(end, advice.ships.empty() ? "Watch" : "Send", Font::small, face.ink, anchor::centre);
  if (!face.clicked && pad.pressed != PadButton::up) return;
  if (advice.ships.empty()) hud.battle_input.look_at(advice.mark.point);
  hud.battle_input.orders().send(advice.ships, advice.mark);
}

}  // namespace

void hint_line(Hud& hud, Box box) {
  const ClientMatch& match = hud.match;
  std::optional<std::string> words = control_hint(hud);
  if (!words) {
    const int orders = hud.battle_input.orders().orders_given();
    // A match opens with the controls.
    const bool briefed = orders > 0 || match.latest.view.tick > tip_ticks;
    if (const std::optional<Hint> advice = hint(match); advice && briefed) return offer(hud, box, *advice);
    const Gamepad& pad = hud.context.input.pad;
    words = pad.in_hand ? fmt::format("{} takes the helm · {} and {} choose a ship · {} opens the menu",
                                      pad.name(PadButton::y), pad.name(PadButton::left_shoulder),
                                      pad.name(PadButton::right_shoulder), pad.name(PadButton::start))
                        : opening_tip(match, hud.context.preferences.keys, orders);
  }
  if (!words->empty()) pill(box, *words, hud.battle_input.orders().intent() ? ink::brass : ink::text);
}

}  // namespace ironwake::client::ui
