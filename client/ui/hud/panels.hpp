// The panels of a match, one to a file. Each is given the box that it may fill.
#pragma once

#include "client/ui/hud/hud.hpp"
#include "client/ui/hud/layout.hpp"
#include "client/ui/widgets/label_placer.hpp"

namespace ironwake::client::ui {

/// An icon that performs an action, and names its key in a tooltip.
void action_button(Hud& hud, Box box, Action action, std::string_view glyph, bool lit = false);

std::string_view ping_icon(PingKind kind);
Colour ping_colour(PingKind kind);

void portrait(Box box, Portrait who);

/// A house in its owner's colour, or a cross where one was.
void site_badge(const Hud& hud, Point centre, float radius, const Site& site);
Colour site_colour(const Hud& hud, const Site& site);

/// The people and stores of a settlement that has been scanned.
std::string site_figures(const Site& site);

// Over the world. `clear` is the part of the screen that no panel covers.
void site_labels(const Hud& hud, Box clear, LabelPlacer& labels);
void ship_labels(const Hud& hud, LabelPlacer& labels);
void sea_marks(const Hud& hud, Box clear, LabelPlacer& labels);
void aim_marks(const Hud& hud);

void tool_bar(Hud& hud, Box box);
void status_bar(Hud& hud, Box box);
void rates_panel(const Hud& hud, Box box);
void alerts(const Hud& hud, Box box);
void hint_line(Hud& hud, Box box);
void kill_feed(const Hud& hud, Box box);
void recap_panel(Hud& hud, Box box);
void chat_panel(Hud& hud, Box box);
void minimap(Hud& hud, Box box);
void big_chart(Hud& hud, Box box);
void ship_cards(Hud& hud, Box box);
void order_panel(Hud& hud, Box box);
void inbox_panel(Hud& hud, Box box);
void objectives_panel(const Hud& hud, Box box);

/// A row of buttons for whose view to watch. Returns the one clicked.
std::optional<Side> choose_view(Box box, const ClientMatch& match);

/// In place of the cards: whose view of someone else's server this is, and the choice of another.
void watch_bar(Hud& hud, Box box);

/// The buttons with which a commander answers a watcher, at the end of a row.
void consent_row(Hud& hud, Box box, const SideWatcher& watcher);

/// Cuts from the foot of `room` a question about the first watcher who waits for the player's side, if any.
void consent_prompt(Hud& hud, Box& room);

/// In place of the cards too: the timeline and controls of a replay, along the foot of `room`.
void replay_bar(Hud& hud, Box room);

/// Does what a key does in a replay, where there are no ships to command.
void work_replay(Playback& playback, Action action);

/// Lays the bots' plans on the sea, if they are wanted.
void replay_plans(Hud& hud);

/// On a narrow screen the warp chart reaches from the middle over the panels on the right.
Box warp_chart_box(Box middle);
void warp_chart(Hud& hud, Box box);

/// Stands at the foot of `room`.
void dialogue_box(Hud& hud, Box room);

/// Cuts what it needs from the top of `room`.
void voyage_panel(Hud& hud, Box& room, std::size_t slot);

// Dialogs.
void game_menu(Hud& hud);
void invitation_page(Hud& hud);
void shipyard_page(Hud& hud);
void replay_help_page(UiContext& context);
void scoreboard_page(Hud& hud);
void end_screen(Hud& hud);

/// The end screen's buttons, in a replay.
void replay_end_row(Hud& hud);

}  // namespace ironwake::client::ui
