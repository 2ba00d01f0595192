// The warp chart, on which a quadrant and a speed are picked, and the panel that shows a trip under way.
#include <fmt/core.h>

#include "client/ui/chart/map_painter.hpp"
#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float side_width = 264;
constexpr float line_height = 20;
constexpr float tallest = 720;
constexpr std::array<std::string_view, max_warp_speed> speed_names{"1", "2", "3", "4", "5",
                                                                   "6", "7", "8", "9"};

Box box_of(const MapPainter& painter, Quadrant quadrant) {
  const Point size = painter.box.size() / static_cast<float>(quadrants_across);
  return Box::at(painter.box.min + size * Point(quadrant.x, quadrant.y), size);
}

void hatch(Box box) {
  constexpr int hatches = 4;
  const Clip clip(box);
  fill(box, rgb(0x30060a, 0.55F), 0);
  for (int step = 0; step < 2 * hatches; ++step) {
    const float share = static_cast<float>(step) / hatches;
    line(box.point({share, 0}), box.point({share - 1, 1}), faded(ink::danger, 0.4F));
  }
}

/// Marks the quadrants that are jammed or have no beacon, and returns the words that explain the marks.
std::string_view draw_hazards(const Hud& hud, const MapPainter& painter) {
  bool any_blind = false;
  for (int at = 0; at < quadrants_across * quadrants_across; ++at) {
    const Quadrant quadrant{at % quadrants_across, at / quadrants_across};
    if (is_jammed(hud.match.map(), team_of(*hud.match.seat()), quadrant)) {
      hatch(box_of(painter, quadrant));
    } else if (is_blind(hud.match, quadrant)) {
      fill(box_of(painter, quadrant), faded(ink::dark, 0.62F), 0);
      any_blind = true;
    }
  }
  if (any_blind) return "Bright: a beacon · Dark: no beacon · Hatched: jammed";
  return far_third_obstacle(hud.match) == WarpObstacle::jammed
             ? "Hatched: jammed by the enemy's base"
             : "Hatched: too far out for your base to guide a warp";
}

void blind_warning(const WarpRules& rules, Box box) {
  wrapped_text(
      Box::around(box.centre(), {box.width(), 2 * size_of(Font::small)}),
      fmt::format("No beacon: each ship loses {:.0f}% of its hull, and {:.0f}% of its energy and ammunition.",
                  rules.blind_hull_share * 100, rules.blind_stores_share * 100),
      Font::small, ink::danger);
}

void draw_course(const Hud& hud, const MapPainter& painter, const WarpPlan& plan) {
  const Box goal = box_of(painter, quadrant_at(hud.match.map(), plan.point));
  const Colour colour = plan.obstacle == WarpObstacle::none && !plan.blind ? ink::brass : ink::danger;
  fill(goal, faded(colour, 0.22F), 0);
  stroke(goal, colour, 0, 2);
  if (plan.obstacle == far_third_obstacle(hud.match)) return;
  for (const std::size_t slot : slots_in(plan.ships))
    line(painter.at(hud.match.own(slot).position()), painter.at(plan.point), colour, 1.5F);
  ring(painter.at(plan.point), 5, colour, 2);
}

void ship_line(Hud& hud, Box box, std::size_t slot) {
  const ClientMatch& match = hud.match;
  const bool selected = hud.battle_input.orders().selection().has(slot);
  const Numbered number(slot);
  if (button_face("ship", box, Look::quiet).clicked)
    hud.battle_input.orders().select(Slots::only(slot), true);
  tooltip(match.name_of(slot), {}, "Click to take it along, or to leave it behind.");
  std::string state = fmt::format("{:.0f} energy", std::floor(match.latest.fleet[slot].energy));
  Colour colour = ink::energy;
  if (!match.afloat().has(slot)) {
    state = match.in_warp().has(slot) ? "In warp" : "Sunk";
    colour = ink::muted;
  } else if (const int wait_s = drive_wait_s(match, slot); wait_s > 0) {
    state = fmt::format("Ready in {} s", wait_s);
    colour = ink::brass;
  }
  box.cut_left(
      keycap(box.point(anchor::left), hud.context.key_name(ship_actions[slot]), anchor::left, selected), 6);
  box.cut_right(text(box, state, Font::small, colour, anchor::right), 4);
  text(box, match.rules()[match.own_class(slot)].name, Font::small, selected ? ink::text : ink::muted);
}

void figures(Box& room, const std::optional<WarpPlan>& plan) {
  const auto figure = [&](std::string_view label, const std::string& value, bool alarming = false) {
    const Box box = room.cut_top(line_height);
    text(box, label, Font::body, ink::muted);
    text(box, plan ? value : "–", Font::bold, alarming ? ink::danger : ink::text, anchor::right);
  };
  const WarpPlan shown = plan.value_or(WarpPlan{});
  figure("Distance", fmt::format("{} quadrant{}", shown.distance, shown.distance == 1 ? "" : "s"));
  figure("Energy", std::to_string(shown.energy), shown.obstacle == WarpObstacle::too_little_energy);
  figure("Time", fmt::format("{} days · {:.0f} s", shown.days, seconds(shown.trip_ticks)));
  figure("Chance of a mishap", fmt::format("{:.0f}%", shown.mishap * 100));
}

/// The button that commits to the chosen quadrant, or to a speed that can be afforded.
void commit_button(Hud& hud, Box box, const std::optional<WarpPlan>& plan) {
  WarpChoice& choice = hud.memory.warp;
  const bool entered = hud.context.input.pressed == Key::Enter && !hud.memory.talk.draft;
  if (choice.goal && plan && plan->obstacle == WarpObstacle::too_little_energy) {
    const std::string offer = fmt::format("Slow to warp {}", plan->fastest);
    if (button(box, {}, offer.c_str()) || entered) choice.speed = plan->fastest;
    return;
  }
  const bool ready = choice.goal && plan && plan->obstacle == WarpObstacle::none;
  const bool rash = ready && plan->blind;
  const Look look = rash ? Look::plain : Look::lit;
  if (button(box, icon::warp, rash ? "Engage anyway" : "Engage", ready ? look : Look::disabled) ||
      (ready && entered)) {
    hud.battle_input.warp(*plan);
    hud.context.page = Page::none;
  }
  tooltip("Engage", "Enter", "The drive takes a few seconds to spool up, and a hit stops it.");
}

void side_panel(Hud& hud, Box box, const std::optional<WarpPlan>& plan) {
  WarpChoice& choice = hud.memory.warp;
  panel(box);
  box = box.inset(margin + 2);
  Box head = box.cut_top(control_height - 4, 6);
  if (icon_button("close", head.cut_right(head.height()), icon::close, Look::quiet))
    hud.context.page = Page::none;
  text(head, plan ? fmt::format("Warp to {}", quadrant_name(hud.match.map(), plan->point).data()) : "Warp",
       Font::heading, ink::text);
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) ship_line(hud, box.cut_top(line_height, 2), slot);

  box.cut_top(6);
  const Box caption = box.cut_top(size_of(Font::small), 3);
  text(caption, "Warp speed", Font::small, ink::muted);
  text(caption, "Mouse wheel", Font::small, faded(ink::muted, 0.7F), anchor::right);
  const std::optional<std::size_t> chosen = static_cast<std::size_t>(choice.speed - 1);
  if (const auto clicked = choose("speed", box.cut_top(control_height, 8), speed_names, chosen))
    choice.speed = static_cast<int>(*clicked) + 1;
  figures(box, plan);

  commit_button(hud, box.cut_bottom(control_height + 4), plan);
  if (plan && plan->obstacle != WarpObstacle::none) {
    text(box, explain(plan->obstacle), Font::small, ink::danger, anchor::centre);
  } else if (plan && plan->blind) {
    blind_warning(hud.match.rules().warp, box);
  } else if (!choice.goal) {
    text(box, "Click a quadrant.", Font::small, ink::brass, anchor::centre);
  } else if (plan && plan->ships != hud.battle_input.orders().selection()) {
    text(box, "Not every selected ship will go.", Font::small, ink::brass, anchor::centre);
  }
}

}  // namespace

Box warp_chart_box(Box middle) {
  const float height = std::min(tallest, middle.height());
  const float width = height + margin + side_width;
  const float left = std::max(middle.min.x, middle.centre().x - width / 2);
  return {{left, middle.centre().y - height / 2},
          {std::min(left + width, screen_box().max.x - margin), middle.centre().y + height / 2}};
}

void warp_chart(Hud& hud, Box box) {
  constexpr float mark_size = 4;
  constexpr float side_height = 346;
  const Input& input = hud.context.input;
  WarpChoice& choice = hud.memory.warp;
  const Box column = box.cut_right(side_width, margin);
  const Box side = Box::around(column.centre(), {side_width, side_height});
  const Region region(
      "warp", {{box.min.x, std::min(box.min.y, side.min.y)}, {side.max.x, std::max(box.max.y, side.max.y)}});
  const MapPainter painter(hud.match.map(), box.inset(MapPainter::border), mark_size);
  const Touch mouse = touch("sea", painter.box);
  const Vec2 pointed = hud.match.map().clamp(painter.place(input.mouse));
  if (mouse.clicked) choice.goal = pointed;
  choice.speed = std::clamp(choice.speed + static_cast<int>(input.wheel), 1, max_warp_speed);

  std::optional<WarpPlan> plan;
  if (choice.goal || mouse.hovered) {
    plan = plan_warp(hud.match, hud.battle_input.orders().selection(), choice.goal.value_or(pointed),
                     choice.speed);
  }
  // Bright stars behind the chart would pass for contacts.
  fill(painter.box.inset(-MapPainter::border), faded(ink::dark, 0.6F));
  hud.chart.draw(painter.box, rgb(0xa4b2d2, 0.8F));
  const std::string_view legend = draw_hazards(hud, painter);
  draw_quadrants(hud, painter);
  stroke(painter.box, faded(ink::brass, 0.5F), 0);
  if (mouse.hovered) stroke(box_of(painter, quadrant_at(hud.match.map(), pointed)), ink::text, 0, 1.5F);
  if (plan) draw_course(hud, painter, *plan);
  draw_marks(hud, painter, true);
  text(painter.box.inset(-MapPainter::border).cut_bottom(MapPainter::border), legend, Font::small, ink::muted,
       anchor::centre);
  side_panel(hud, side, plan);
}

void voyage_panel(Hud& hud, Box& room, std::size_t slot) {
  constexpr Point size{420, 84};
  constexpr float button_width = 116;
  const ClientMatch& match = hud.match;
  const WarpStatus& trip = match.latest.fleet[slot].warp;
  const Tick day = std::max(1, match.rules().warp.day_ticks);
  const Tick whole = std::max(1, trip.ends - trip.began);
  const Tick gone = std::clamp(match.latest.view.tick - trip.began, 0, whole - 1);
  const auto name_of = [&](Quadrant quadrant) {
    return quadrant_name(match.map(), quadrant_centre(match.map(), quadrant));
  };
  Box box = Box::around(room.cut_top(size.y, margin).centre(), size);
  const Region region("voyage", box);
  panel(box);
  box = box.inset(margin + 2);

  Box track = box.cut_bottom(size_of(Font::bold), 6);
  text(track.cut_left(28), name_of(trip.from).data(), Font::bold, ink::muted);
  text(track.cut_right(28), name_of(trip.to).data(), Font::bold, ink::brass, anchor::right);
  bar(Box::around(track.centre(), {track.width(), 6}), trip_share(trip, match.latest.view.tick), ink::energy);

  const bool arriving = match.own(slot).presence != Presence::absent;
  if (button(box.cut_right(button_width, margin), {}, "Break off", arriving ? Look::disabled : Look::plain))
    hud.perform(Action::stop);
  tooltip("Break off", hud.context.key_name(Action::stop),
          "Come out of warp in the quadrant reached so far.");
  text(box, fmt::format("Day {} of {}", gone / day + 1, (whole + day - 1) / day), Font::heading, ink::text);
  text(box, fmt::format("{:.0f} s to go", std::ceil(seconds(whole - gone))), Font::small, ink::muted,
       anchor::right);
}

}  // namespace ironwake::client::ui
