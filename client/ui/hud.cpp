#include "client/ui/gui.hpp"
#include "client/ui/panels.hpp"

namespace ironwake::ui {
namespace {

/// Whether the page is one that the battle goes on under, with its keys working.
bool leaves_keys(Page page) { return page == Page::none || page == Page::chart || page == Page::scoreboard; }

std::optional<Page> page_of(Action action) {
  switch (action) {
    case Action::chart: return Page::chart;
    case Action::scoreboard: return Page::scoreboard;
    case Action::fleet: return Page::fleet;
    case Action::help: return Page::help;
    default: return std::nullopt;
  }
}

void escape(Hud& hud) {
  Desk& desk = hud.desk;
  if (hud.memory.talk.draft) {
    hud.memory.talk.draft.reset();
  } else if (hud.bridge.command().intent()) {
    hud.bridge.command().cancel();
  } else {
    desk.page = desk.page == Page::none ? Page::menu : Page::none;
  }
}

void handle_keys(Hud& hud) {
  const Input& input = hud.desk.input;
  if (hud.desk.rebinding) return;
  if (input.pressed == Key::Escape) escape(hud);
  if (hud.memory.talk.draft) return;
  const std::optional<Action> action = hud.desk.preferences.keys.action(input.pressed);
  if (action >= Action::chart) hud.perform(*action);
  if (input.pad.pressed == PadButton::back) hud.perform(Action::chart);
  if (input.pad.pressed == PadButton::start) hud.perform(Action::pause);
}

/// Alone, nobody should be sunk while reading a page.
void pause_for_pages(Hud& hud) {
  const Roster& roster = hud.battle.roster;
  const bool reading = !leaves_keys(hud.desk.page) && hud.desk.page != Page::fleet && !hud.memory.invitation;
  bool& paused = hud.memory.paused_by_menu;
  if (reading == paused || (reading && (roster.paused || !roster.can_pause))) return;
  paused = reading;
  hud.battle.requests.emplace_back(Pause{reading});
}

void battle_panels(Hud& hud) {
  const Point screen = screen_box().size();
  if (hud.battle.outcome) {
    if (!hud.battle.finale()) end_screen(hud);
    chat_panel(hud, end_chat_box(screen));
    return;
  }
  const HudLayout layout = hud_layout(screen, hud.desk.preferences.show_rates);
  ship_labels(hud);
  if (hud.desk.page == Page::chart) {
    big_chart(hud, layout.middle);
  } else {
    sea_marks(hud, {{margin, layout.middle.min.y}, {screen.x - margin, layout.middle.max.y}});
    aim_marks(hud);
    alerts(hud, layout.middle);
  }
  hint_line(hud, layout.hint);
  tool_bar(hud, layout.tools);
  if (hud.desk.preferences.show_rates) rates_panel(hud, layout.rates);
  chat_panel(hud, layout.chat);
  minimap(hud, layout.minimap);
  status_bar(hud, layout.status);
  kill_feed(hud, layout.feed);
  if (!hud.battle.seat()) return;
  recap_panel(hud, layout.recap);
  ship_cards(hud, layout.cards);
  order_panel(hud, layout.orders);
}

}  // namespace

void Hud::perform(Action action) {
  if (const std::optional<Page> page = page_of(action)) {
    if (*page != Page::fleet || battle.seat()) desk.page = desk.page == page ? Page::none : *page;
  } else if (action == Action::chat) {
    if (desk.page != Page::chart) desk.page = Page::none;
    memory.talk.draft = Chat{.team_only = battle.seat() && !battle.outcome && !desk.input.shift()};
  } else if (action == Action::pause) {
    if (battle.roster.can_pause && !memory.paused_by_menu)
      battle.requests.emplace_back(Pause{!battle.roster.paused});
  } else {
    bridge.perform(action, desk.input.shift());
  }
}

Attention attention(const Desk& desk, const HudMemory& memory) {
  const bool open = leaves_keys(desk.page) && !desk.problem;
  return {open && !memory.talk.draft, open && !mouse_on_panel(),
          open && desk.preferences.edge_scroll && desk.preferences.fullscreen};
}

void draw_hud(Hud& hud) {
  handle_keys(hud);
  pause_for_pages(hud);
  switch (hud.desk.page) {
    case Page::menu: game_menu(hud); break;
    case Page::host: invitation_page(hud); break;
    case Page::fleet: shipyard_page(hud); break;
    case Page::settings: settings_page(hud.desk); break;
    case Page::help: help_page(hud.desk); break;
    case Page::scoreboard: scoreboard_page(hud); break;
    default: battle_panels(hud);
  }
}

}  // namespace ironwake::ui
