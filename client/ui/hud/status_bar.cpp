// The top of the screen: the buttons that open panels, the bases' health, the clock, and the rates.
#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

void draw_gauge(const Hud& hud, Box box, Box gauge, Team team, float share, std::string_view label,
                std::string_view reading) {
  constexpr float badge_radius = 5;
  const Colour colour = hud.context.colour(team);
  bar(gauge, share, colour);
  team_badge(box.cut_left(2 * badge_radius + 2, 6).centre(), badge_radius, team, colour);
  text(box, label, Font::small, ink::text);
  text(box, reading, Font::bold, colour, anchor::right);
}

void base_health(Hud& hud, Box box, const Contact& base, Team team) {
  const ClientMatch& match = hud.match;
  const float share = base.hull / full_hull(match.rules(), base_class, match.match_info->team_size);
  const Numbered number(index(team));
  if (touch("base", box).clicked) hud.battle_input.look_at(base.position());
  const auto held = std::ranges::count(match.latest.view.sites, std::optional(team), &Site::owner);
  const float armour =
      match.mode().attrition ? match.rules().settlement.base_armour * static_cast<float>(held) : 0;
  tooltip(match.name_of(Owner{team}), {},
          fmt::format("{:.0f} hull, at {}. Click to look.{}", std::max(0.0F, base.hull),
                      quadrant_name(match.map(), base.position()).data(),
                      armour > 0 ? fmt::format("\nThe settlements seen to be its own give it {:.0f}% armour.",
                                               armour * 100)
                                 : ""));

  Box gauge = box.cut_bottom(8, 3);
  if (match.mode().attrition) {
    Box count = gauge.cut_right(30, 2);
    const Colour strength = held > 0 ? ink::text : ink::muted;
    text(count.cut_right(14).centre(), std::to_string(held), Font::small, strength, anchor::centre);
    site_badge(hud, count.centre() + Point(2, 0), 4.5F,
               Site{.owner = held > 0 ? std::optional(team) : std::nullopt});
  }
  const std::string label = !match.seat()             ? match.name_of(Owner{team})
                            : match.is_enemy(base.id) ? "Enemy base"
                                                      : "Your base";
  draw_gauge(hud, box, gauge, team, share, label,
             fmt::format("{:.0f}%", std::ceil(std::max(0.0F, share) * 100)));
}

/// What is shown in place of a side that has no gauge.
void settlement_count(const Hud& hud, Box box) {
  const std::vector<Site>& sites = hud.match.latest.view.sites;
  const auto held = std::ranges::count(sites, std::optional(Team::blue), &Site::owner);
  const auto razed = std::ranges::count(sites, true, &Site::razed);
  touch("settlements", box);
  tooltip("Settlements", {}, fmt::format("Of {}, {} won over and {} razed.", sites.size(), held, razed));
  Box row_of_houses = box.cut_bottom(12, 1);
  const float pitch =
      std::min(18.0F, box.width() / static_cast<float>(std::max<std::size_t>(1, sites.size())));
  for (const Site& site : sites) site_badge(hud, row_of_houses.cut_left(pitch).centre(), pitch * 0.28F, site);
  text(box, fmt::format("{} won over · {} razed", held, razed), Font::small, ink::text);
}

/// How a side stands, by the mode's objective for it.
void side_gauge(Hud& hud, Box box, Team side) {
  const std::vector<Objective>& objectives = hud.match.objectives;
  const auto gauge = std::ranges::find(objectives, std::optional(side), &Objective::side);
  if (gauge == objectives.end()) {
    if (!objectives.empty()) settlement_count(hud, box);
  } else if (gauge->unit) {
    base_health(hud, box, hud.match.latest.view[*gauge->unit], side);
  } else {
    const Box foot = box.cut_bottom(8, 3);
    draw_gauge(hud, box, foot, side,
               static_cast<float>(gauge->count) / static_cast<float>(std::max(1, gauge->goal)), gauge->text,
               fmt::format("{} of {}", gauge->count, gauge->goal));
  }
}

void countdown(const ClientMatch& match, Box box) {
  constexpr Tick last_minute = ticks(60);
  const Tick left = match.match_info->time_limit_ticks - match.latest.view.tick;
  text(box.centre(), clock_text(left), Font::heading, left < last_minute ? ink::danger : ink::text,
       anchor::centre);
  touch("clock", box);
  tooltip("Time left", {},
          match.mode().co_op ? "When it runs out, the mission fails."
                             : "When it runs out, the side that is ahead wins.");
}

void wear_figure(const ClientMatch& match, Box foot) {
  const float wear = base_wear(match.rules(), match.latest.view.tick);
  text(foot, fmt::format("Wear ×{:.1f}", wear), Font::small, wear < 2 ? ink::muted : ink::brass,
       anchor::centre);
  touch("wear", foot);
  tooltip("The bases wear", {},
          fmt::format("A hit on either base now does {:.1f} times its usual damage. That keeps "
                      "growing, but even a worn base holds out long enough for you to warp home.\nEach "
                      "settlement that a team holds gives its base {:.0f}% armour.",
                      wear, match.rules().settlement.base_armour * 100));
}

}  // namespace

void action_button(Hud& hud, Box box, Action action, std::string_view glyph, bool lit) {
  const Numbered number(index(action));
  if (icon_button("action", box, glyph, lit ? Look::lit : Look::plain)) hud.perform(action);
  tooltip(about(action).label, hud.context.key_name(action), about(action).hint);
}

void tool_bar(Hud& hud, Box box) {
  const ClientMatch& match = hud.match;
  const float tools =
      3.0F + (match.seat() ? 1.0F : 0.0F) + (hud.can_chat() || match.roster.can_pause ? 1.0F : 0.0F);
  box = box.cut_left(tools * (tool_size + tool_gap));
  const Region region("tools", box);
  const auto next = [&] { return box.cut_left(tool_size, tool_gap); };
  if (icon_button("menu", next(), icon::menu)) hud.context.page = Page::menu;
  tooltip("Menu", "Esc", {});
  action_button(hud, next(), Action::help, icon::help);
  action_button(hud, next(), Action::scoreboard, icon::scores);
  if (match.seat()) action_button(hud, next(), Action::fleet, icon::ship);
  if (hud.can_chat()) action_button(hud, next(), Action::chat, icon::chat, hud.memory.talk.draft.has_value());
  if (match.roster.can_pause) action_button(hud, next(), Action::pause, icon::pause, match.roster.paused);
}

void status_bar(Hud& hud, Box box) {
  constexpr float clock_width = 104;
  const Region region("status", box);
  panel(box);
  box = box.inset(margin - 2);
  const float gauge_width = (box.width() - clock_width) / 2;
  side_gauge(hud, box.cut_left(gauge_width), Team::blue);
  side_gauge(hud, box.cut_right(gauge_width), Team::red);
  box = box.inset(-4);
  const Box foot = box.cut_bottom(size_of(Font::small));
  countdown(hud.match, box);
  if (!hud.match.mode().attrition) {
    text(foot, "Time left", Font::small, ink::muted, anchor::centre);
  } else {
    wear_figure(hud.match, foot);
  }
}

void rates_panel(const Hud& hud, Box box) {
  using Readings = std::vector<std::pair<std::string_view, std::string>>;
  const NetStats& net_stats = hud.net_stats;
  const auto hertz = [](float rate) { return fmt::format("{:.0f} Hz", rate); };
  Readings layers{{"World", hertz(net_stats.world_hz)}};
  for (std::size_t layer = 0; layer < layer_count; ++layer)
    layers.emplace_back(layer_names[layer].label, hertz(net_stats.layer_hz[layer]));
  const Readings others{
      {"Interface", hertz(net_stats.ui_hz)},
      {"Scale", fmt::format("{:.0f}%", net_stats.render_scale * 100)},
      {"Snapshots", hertz(net_stats.snapshot_hz)},
      {"Ping", fmt::format("{:.0f} ms", to_seconds(hud.match.round_trip) * 1000)},
      {"Loss", fmt::format("{:.1f}%", net_stats.loss * 100)},
      {"Delay", fmt::format("{:.0f} ms", hud.match.snapshots.delay_s() * 1000)},
  };
  const auto list = [](Box column, const Readings& readings) {
    const float height = column.height() / static_cast<float>(readings.size());
    for (const auto& [label, reading] : readings) {
      const Box entry = column.cut_top(height);
      text(entry, label, Font::small, ink::muted);
      text(entry, reading, Font::small, ink::text, anchor::right);
    }
  };
  panel(box);
  box = box.inset(margin - 2);
  list(box.cut_left(box.width() / 2 - 4, margin + 4), layers);
  list(box, others);
}

}  // namespace ironwake::client::ui
