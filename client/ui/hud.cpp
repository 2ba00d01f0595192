#include "client/ui/gui.hpp"
#include "client/ui/panels.hpp"

namespace ironwake::ui {
namespace {

constexpr float status_width = 440;
constexpr float status_height = 48;
constexpr float side_width = 272;
constexpr float minimap_width = 5 * tool_size + 4 * tool_gap;
constexpr float cards_width = 570;
constexpr float cards_height = 106;
constexpr float orders_width = 238;
constexpr float hint_height = 28;
constexpr float rates_height = 132;
constexpr float feed_height = 168;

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
  Box room = screen_box().inset(margin);
  const float middle = room.centre().x;
  const auto centred = [&](Box strip, float width) {
    return Box::around({middle, strip.centre().y}, {width, strip.height()});
  };
  Box left = room.cut_left(side_width, margin);
  Box right = room.cut_right(side_width, margin);
  const Box status = centred(room.cut_top(status_height, margin), status_width);
  const Box orders = right.cut_bottom(cards_height, margin).cut_right(orders_width);
  Box cards = centred(room.cut_bottom(cards_height, margin), cards_width);
  cards = Box::at({std::min(cards.min.x, orders.min.x - margin - cards_width), cards.min.y}, cards.size());
  const Box map = left.cut_bottom(minimap_width + tool_gap + tool_size, margin).cut_left(minimap_width);

  ship_labels(hud);
  if (hud.desk.page != Page::chart) {
    sea_marks(hud, {{margin, room.min.y}, {screen_box().max.x - margin, room.max.y - hint_height}});
    aim_marks(hud);
  }
  tool_bar(hud, left.cut_top(tool_size, margin));
  if (hud.desk.preferences.show_rates)
    rates_panel(hud, left.cut_top(rates_height, margin).cut_left(minimap_width));
  chat_panel(hud, left);
  minimap(hud, map);
  status_bar(hud, status);
  kill_feed(hud, right.cut_top(feed_height, margin));
  if (hud.battle.seat()) {
    recap_panel(hud, right.cut_right(orders_width));
    ship_cards(hud, cards);
    order_panel(hud, orders);
  }
  if (hud.desk.page == Page::chart) {
    big_chart(hud, room);
  } else {
    hint_line(hud, {{cards.min.x, room.max.y - hint_height}, {cards.max.x, room.max.y}});
    alerts(hud, room);
  }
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
    default:
      if (!hud.battle.outcome) {
        battle_panels(hud);
        break;
      }
      end_screen(hud);
      Box room = screen_box().inset(margin);
      chat_panel(hud, room.cut_left(std::min(side_width, (room.width() - end_screen_width) / 2 - margin)));
  }
}

}  // namespace ironwake::ui
