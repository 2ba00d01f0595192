// A button for every order or, at the helm, the throttle and the rudder.
#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

struct OrderButton {
  Action action;
  std::string_view glyph;
  std::string_view label;
};

constexpr std::size_t order_columns = 5;

/// At the helm, the gauges take the place of this many columns.
constexpr std::size_t gauge_columns = 3;
constexpr std::array buttons{
    OrderButton{Action::attack_move, icon::attack, "Attack"},
    OrderButton{Action::patrol, icon::patrol, "Patrol"},
    OrderButton{Action::follow, icon::follow, "Follow"},
    OrderButton{Action::scan, icon::scan, "Scan"},
    OrderButton{Action::stop, icon::stop, "Stop"},
    OrderButton{Action::orbit, icon::orbit, "Orbit"},
    OrderButton{Action::evade, icon::evade, "Evade"},
    OrderButton{Action::hold_fire, icon::hold, "Hold"},
    OrderButton{Action::warp, icon::warp, "Warp"},
    OrderButton{Action::helm, icon::helm, "Helm"},
};

Box cell_of(Box box, std::size_t at) {
  const Point step = (box.size() + tool_gap) / Point(order_columns, buttons.size() / order_columns);
  return Box::at(box.min + step * Point(at % order_columns, at / order_columns), step - tool_gap);
}

void order_button(Hud& hud, Box box, const OrderButton& order) {
  const OrderController& orders = hud.battle_input.orders();
  const bool possible = !(order.action == Action::helm ? hud.match.afloat() : orders.selection()).empty() ||
                        (order.action == Action::stop && !orders.voyagers().empty());
  const bool lit =
      orders.is_active(order.action) || (order.action == Action::warp && hud.context.page == Page::warp);
  const Look look = lit ? Look::lit : (possible ? Look::plain : Look::disabled);
  const Numbered number(index(order.action));
  const Face face = button_face("order", box, look);
  if (face.clicked) hud.perform(order.action);
  const std::string_view key = hud.context.key_name(order.action);
  tooltip(about(order.action).label, key, about(order.action).hint);

  Box inside = box.inset(3);
  text(inside.cut_bottom(size_of(Font::small)), order.label, Font::small, face.ink, anchor::centre);
  text(inside.centre(), order.glyph, Font::icon, face.ink, anchor::centre);
  // A longer name would cover the icon; the tooltip has it.
  if (key.size() == 1)
    text(box.min + Point(4, 2), key, Font::small, look == Look::plain ? ink::brass : face.ink);
}

/// A scale that fills from its middle towards `value`, which runs from -1 to 1, with a needle at `actual`.
void dial(Box box, std::string_view label, const std::string& reading, float value, float actual) {
  const Box words = box.cut_top(size_of(Font::bold), 4);
  text(words, label, Font::small, ink::muted);
  text(words, reading, Font::bold, ink::text, anchor::right);
  const Box track = box.cut_top(12);
  const auto x_of = [&](float at) { return track.point({(1 + std::clamp(at, -1.0F, 1.0F)) / 2, 0}).x; };
  fill(track, ink::well, corner / 2);
  fill({{x_of(std::min(0.0F, value)), track.min.y}, {x_of(std::max(0.0F, value)), track.max.y}}, ink::brass,
       2);
  line({x_of(0), track.min.y}, {x_of(0), track.max.y}, ink::muted);
  arrowhead({x_of(actual), track.max.y + 2}, {0, -1}, 6, ink::text);
}

void helm_gauges(const Hud& hud, Box box) {
  const Prediction& helm = *hud.match.helm;
  const Contact& ship = hud.match.latest.view[helm.ship()];
  const ShipClass& type = hud.match.rules()[ship.ship_class];
  const Motion motion = helm.motion();
  const Controls controls = helm.helm().controls;
  const auto keys = [&](std::string_view label, Action first, Action second) {
    return fmt::format("{}  {} {}", label, hud.context.key_name(first), hud.context.key_name(second));
  };
  box = box.inset(3);
  dial(box.cut_top(box.height() / 2, 2), keys("Throttle", Action::ahead, Action::astern),
       fmt::format("{:.0f} m/s", std::abs(motion.speed_mps)), controls.throttle,
       motion.speed_mps / top_speed_mps(type, ship.layer));
  const long compass_deg = (std::lround((motion.heading - Camera::north).radians() / radians(1)) + 360) % 360;
  dial(box, keys("Rudder", Action::port, Action::starboard), fmt::format("{:03}°", compass_deg),
       controls.rudder, motion.turn_rps / type.turn_rps);
}

}  // namespace

void order_panel(Hud& hud, Box box) {
  const Region region("orders", box);
  panel(box);
  box = box.inset(5);
  for (std::size_t at = 0; at < buttons.size(); ++at) {
    if (!hud.match.helm || at % order_columns >= gauge_columns)
      order_button(hud, cell_of(box, at), buttons[at]);
  }
  if (hud.match.helm) helm_gauges(hud, {box.min, {cell_of(box, gauge_columns).min.x - tool_gap, box.max.y}});
}

}  // namespace ironwake::client::ui
