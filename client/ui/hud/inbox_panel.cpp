// The inbox: a card for each bulletin, with buttons to look there, send a ship, warp there, or dismiss it.
#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float card_height = 56;
constexpr float bulletin_gap = 4;
constexpr float bulletin_padding = 6;
constexpr Point button_size{30, 24};

std::string_view icon_of(Topic topic) {
  switch (topic) {
    case Topic::siege:
    case Topic::wear:
    case Topic::base: return icon::anchor;
    case Topic::distress: return icon::warning;
    case Topic::arrival:
    case Topic::drive: return icon::warp;
    case Topic::contact: return icon::attack;
    case Topic::settlement: return icon::settlement;
    case Topic::full:
    case Topic::landing: break;
  }
  return icon::crew;
}

/// Warps the selected ships as fast as they can afford. A trip that would cripple them is shown on the chart
/// first.
bool warp_button(Hud& hud, Box box, const Mark& mark) {
  const Vec2 place = mark.point;
  const Slots ships = hud.battle_input.orders().selection();
  const int speed = plan_warp(hud.match, ships, place, 1).fastest;
  const WarpPlan plan = plan_warp(hud.match, ships, place, speed);
  const bool possible = plan.obstacle == WarpObstacle::none;
  const bool clicked = icon_button("warp", box, icon::warp, possible ? Look::plain : Look::disabled);
  tooltip("Warp there", {},
          possible
              ? fmt::format("The selected ships go at warp {}: {} energy, {:.0f} s, and a {:.0f}% chance "
                            "of a mishap.{}",
                            speed, plan.energy, seconds(plan.trip_ticks), plan.mishap * 100,
                            plan.blind ? "\nNo beacon is there, so the chart shows the cost first." : "")
              : std::string(explain(plan.obstacle)));
  if (!clicked) return false;
  if (plan.blind) {
    hud.memory.warp = {place, speed};
    hud.context.page = Page::warp;
  } else {
    hud.battle_input.warp(plan, mark);
  }
  return !plan.blind;
}

/// Cuts its buttons from the end of `box`. Returns whether the bulletin has been answered.
bool answers(Hud& hud, Box& box, const Bulletin& bulletin, Vec2 place) {
  const auto next = [&] { return box.cut_right(button_size.x, tool_gap); };
  bool answered = false;
  if (bulletin.calls_for_ships) {
    const Mark mark{place, std::nullopt, bulletin.site};
    answered = warp_button(hud, next(), mark);
    if (icon_button("send", next(), icon::ship, hud.match.afloat().empty() ? Look::disabled : Look::plain)) {
      hud.battle_input.orders().send_nearest(mark);
      answered = true;
    }
    tooltip("Send a ship", {}, "The nearest of your ships sails there.");
  }
  if (icon_button("look", next(), icon::watch, hud.match.helm ? Look::disabled : Look::plain)) {
    hud.battle_input.look_at(place);
    hud.battle_input.orders().select_site(bulletin.site);
  }
  tooltip("Look there", {}, {});
  return answered;
}

/// Returns whether the player is done with it.
bool card(Hud& hud, Box box, const Bulletin& bulletin) {
  panel(box);
  if (bulletin.urgent) {
    fill(box, faded(ink::danger, 0.2F));
    stroke(box.inset(0.5F), faded(ink::danger, mix(0.5F, 1, hud.context.beat())), corner, 2);
  }
  box = box.inset(bulletin_padding);
  Box foot = box.cut_bottom(button_size.y);
  bool done = icon_button("dismiss", box.cut_right(box.height()), icon::close, Look::quiet);
  text(box.cut_left(22, 4), icon_of(bulletin.topic), Font::icon, bulletin.urgent ? ink::danger : ink::brass,
       anchor::centre);
  text(box, bulletin.title, Font::bold, ink::text);
  foot.cut_left(3);
  if (bulletin.place) {
    done = answers(hud, foot, bulletin, *bulletin.place) || done;
    text(foot.cut_left(23), quadrant_name(hud.match.map(), *bulletin.place).data(), Font::small, ink::brass);
  } else {
    foot.cut_left(23);
  }
  text(foot, bulletin.detail, Font::small, ink::muted);
  return done;
}

}  // namespace

void inbox_panel(Hud& hud, Box box) {
  PlayerInbox& inbox = hud.match.inbox;
  const auto fitting = static_cast<std::size_t>((box.height() + bulletin_gap) / (card_height + bulletin_gap));
  const std::size_t count = std::min(fitting, inbox.bulletins().size());
  if (count == 0) return;
  box = box.cut_top(static_cast<float>(count) * (card_height + bulletin_gap) - bulletin_gap);
  const Region region("inbox", box);
  hud.memory.covered.push_back(box);
  // A card may come up over the very place that the player was about to click.
  const Input& input = hud.context.input;
  if (input.clicked == MouseButton::Right && !hud.battle_input.hovered() &&
      box.overlaps({input.mouse, input.mouse}))
    hud.battle_input.right_click(input);
  std::optional<std::size_t> done;
  for (std::size_t at = 0; at < count; ++at) {
    const Bulletin& bulletin = inbox.bulletins()[at];
    // A click that began on one bulletin must not end on another that has taken its place.
    const Numbered topic(index(bulletin.topic));
    const Numbered subject(bulletin.subject);
    if (card(hud, box.cut_top(card_height, bulletin_gap), bulletin)) done = at;
  }
  if (done) inbox.dismiss(*done);
}

}  // namespace ironwake::client::ui
