#include "client/ui/gui.hpp"
#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

/// Whether the page is one that the battle goes on under, with its keys working.
bool leaves_keys(Page page) {
  return page == Page::none || page == Page::chart || page == Page::warp || page == Page::scoreboard;
}

std::optional<Page> page_of(Action action) {
  switch (action) {
    case Action::chart: return Page::chart;
    case Action::warp: return Page::warp;
    case Action::scoreboard: return Page::scoreboard;
    case Action::fleet: return Page::fleet;
    case Action::help: return Page::help;
    default: return std::nullopt;
  }
}

void escape(Hud& hud) {
  UiContext& context = hud.context;
  if (hud.memory.talk.draft) {
    hud.memory.talk.draft.reset();
  } else if (hud.battle_input.orders().intent()) {
    hud.battle_input.orders().cancel();
  } else {
    context.page = context.page == Page::none ? Page::menu : Page::none;
  }
}

void handle_keys(Hud& hud) {
  const Input& input = hud.context.input;
  if (hud.context.rebinding) return;
  const bool reading = hud.match.listening() && leaves_keys(hud.context.page);
  const bool pad_reads =
      reading && (input.pad.pressed == PadButton::a || input.pad.pressed == PadButton::start);
  // Where the battle has the keys, B is one of a ship's abilities.
  const bool leaves = leaves_keys(hud.context.page) ? input.pressed == Key::Escape : input.backs_out();
  if (leaves || (input.pad.pressed == PadButton::start && !reading)) escape(hud);
  if (hud.memory.talk.draft) return;
  if (pad_reads || (hud.match.listening() && input.pressed == Key::Enter)) {
    if (reading) hud.match.conversation.skip();
    // The same press must not also engage the warp chart that the dialogue uncovers.
    hud.context.input.pressed = Key::Unknown;
    return;
  }
  if (hud.context.page == Page::warp && input.pressed == Key::Enter) return;
  const std::optional<Action> action = hud.context.preferences.keys.action(input.pressed);
  // A chart that opened under dialogue would not be seen.
  const bool hidden = hud.match.listening() && action <= Action::warp;
  if (action >= Action::chart && !hidden) hud.perform(*action);
  if (action && hud.memory.playback != nullptr && leaves_keys(hud.context.page))
    work_replay(*hud.memory.playback, *action);
  if (input.pad.pressed == PadButton::back) hud.perform(Action::chart);
}

/// Alone, nobody should be sunk while reading a page or a line of dialogue.
void pause_for_reading(Hud& hud) {
  const bool at_page =
      !leaves_keys(hud.context.page) && hud.context.page != Page::fleet && !hud.memory.invitation;
  hud.match.pause_for_reading(at_page || hud.match.listening());
}

/// Draws the marks on the sea and whatever lies in the middle. Returns how far to the right that reaches.
float middle_panels(Hud& hud, Box middle) {
  // A chart waits for dialogue that has paused the game, and any other dialogue waits for the chart.
  const Page page = hud.match.listening() ? Page::none : hud.context.page;
  if (!hud.battle_input.sea_hidden()) {
    const Box clear{{margin, middle.min.y}, {screen_box().max.x - margin, middle.max.y}};
    if (hud.memory.playback != nullptr) replay_plans(hud);
    // What moves least is placed first, so that it does not jump about as ships pass.
    LabelPlacer labels;
    site_labels(hud, clear, labels);
    if (page == Page::none) sea_marks(hud, clear, labels);
    ship_labels(hud, labels);
    if (page == Page::none) aim_marks(hud);
  }
  hud.memory.covered.clear();
  if (page == Page::warp) {
    const Box box = warp_chart_box(middle);
    warp_chart(hud, box);
    return box.max.x;
  }
  if (page == Page::chart) {
    big_chart(hud, middle);
  } else {
    if (const std::optional<std::size_t> slot = hud.battle_input.voyager()) voyage_panel(hud, middle, *slot);
    if (hud.memory.playback == nullptr) alerts(hud, middle);
    dialogue_box(hud, middle);
  }
  return middle.max.x;
}

void battle_panels(Hud& hud) {
  const Point screen = screen_box().size();
  HudLayout layout = hud_layout(screen, hud.context.preferences.show_rates, listed_objectives(hud.match) > 0);
  const Box foot{{layout.minimap.max.x + margin, layout.orders.min.y}, layout.orders.max};
  if (!hud.match.outcome) hud.memory.result_read = false;
  if (hud.match.outcome && !hud.memory.result_read) {
    hud.memory.covered.clear();
    if (hud.match.conversation.line() != nullptr) {
      dialogue_box(hud, layout.middle);
    } else if (!hud.match.finale()) {
      end_screen(hud);
    } else if (hud.memory.playback != nullptr) {
      replay_bar(hud, foot);
    }
    chat_panel(hud, end_chat_box(screen));
    return;
  }
  const bool right_is_clear = middle_panels(hud, layout.middle) <= layout.feed.min.x;
  hud.memory.covered.push_back(layout.minimap);
  hint_line(hud, layout.hint);
  tool_bar(hud, layout.tools);
  if (hud.context.preferences.show_rates) rates_panel(hud, layout.rates);
  objectives_panel(hud, layout.objectives);
  chat_panel(hud, layout.chat);
  minimap(hud, layout.minimap);
  status_bar(hud, layout.status);
  if (right_is_clear) {
    kill_feed(hud, layout.feed);
    inbox_panel(hud, layout.inbox);
    recap_panel(hud, layout.recap);
  }
  if (hud.match.seat()) {
    ship_cards(hud, layout.cards);
    order_panel(hud, layout.orders);
  } else if (hud.memory.playback != nullptr) {
    replay_bar(hud, foot);
  } else if (!hud.memory.server_address.empty()) {
    watch_bar(hud, layout.cards);
  }
}

}  // namespace

void Hud::perform(Action action) {
  if (const std::optional<Page> page = page_of(action)) {
    if (*page == Page::warp) memory.warp = {};
    if (match.seat() || (*page != Page::fleet && *page != Page::warp))
      context.page = context.page == page ? Page::none : *page;
  } else if (action == Action::chat) {
    if (!can_chat()) return;
    if (context.page != Page::chart) context.page = Page::none;
    memory.talk.draft = Chat{.team_only = !match.outcome && !context.input.shift()};
  } else if (action == Action::pause) {
    if (match.roster.can_pause && !match.paused_for_reading())
      match.requests.emplace_back(Pause{!match.roster.paused});
  } else {
    battle_input.perform(action, context.input.shift());
  }
}

UnclaimedInput unclaimed(const UiContext& context, const HudMemory& memory) {
  const bool open = leaves_keys(context.page) && !context.problem;
  return {open && !memory.talk.draft, open && !mouse_on_panel(),
          open && context.preferences.edge_scroll && context.preferences.fullscreen,
          context.page == Page::warp};
}

void draw_hud(Hud& hud) {
  hud.battle_input.set_signposts({});
  handle_keys(hud);
  if (hud.context.page == Page::warp && (hud.match.outcome || !hud.match.seat()))
    hud.context.page = Page::none;
  if (hud.context.page != Page::fleet) hud.memory.talk.answer.reset();
  pause_for_reading(hud);
  switch (hud.context.page) {
    case Page::menu: game_menu(hud); break;
    case Page::host: invitation_page(hud); break;
    case Page::fleet: shipyard_page(hud); break;
    case Page::settings: settings_page(hud.context); break;
    case Page::help: (hud.memory.playback != nullptr ? replay_help_page : help_page)(hud.context); break;
    case Page::scoreboard: scoreboard_page(hud); break;
    default: battle_panels(hud);
  }
}

}  // namespace ironwake::client::ui
