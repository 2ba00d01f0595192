#include "client/ui/menu/menu.hpp"

#include <fmt/core.h>

#include "client/online/identity.hpp"
#include "shared/core/version.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float column_width = 300;
constexpr float column_left = 48;
constexpr float column_height = 560;

bool menu_item(Box box, std::string_view glyph, const char* label, Look look = Look::quiet) {
  constexpr float icon_width = 48;
  const Face face = button_face(label, box, look);
  const bool lit = look == Look::lit;
  text(box.cut_left(icon_width), glyph, Font::icon, lit ? face.ink : ink::brass, anchor::centre);
  text(box, label, lit ? Font::heading : Font::bold, lit ? face.ink : ink::text);
  if (lit) text(box.inset(margin + 4), "against bots", Font::small, face.ink, anchor::right);
  return face.clicked;
}

/// The name of the game, over the two lines of a wake.
void masthead(Box box) {
  text(box.cut_top(size_of(Font::title)), "IRONWAKE", Font::title, ink::text);
  Box wake = box.cut_top(12, 4);
  fade_across(wake.cut_top(3, 3), ink::brass, faded(ink::brass, 0));
  fade_across(wake.cut_top(2).cut_left(wake.width() / 2), faded(ink::brass, 0.6F), faded(ink::brass, 0));
  text(box.cut_top(control_height), "Three ships. One sea. Sink their base.", Font::body, ink::muted);
}

void front_page(UiContext& context) {
  constexpr float item_height = 30;
  constexpr float play_height = 54;
  constexpr float masthead_height = 126;
  Box shade = screen_box();
  const Colour navy = faded(ink::dark, 0.84F);
  fill(shade.cut_left(column_left + column_width + margin), navy, 0);
  fade_across(shade.cut_left(column_width / 2), navy, faded(navy, 0));

  Box box = Box::at({column_left, std::round((screen_box().height() - column_height) / 2)},
                    {column_width, column_height});
  const Region region("menu", box, Region::Pad::taken);
  masthead(box.cut_top(masthead_height));
  if (menu_item(box.cut_top(play_height, margin), icon::play, "Play", Look::lit))
    context.command = AppCommand::play;
  const auto item = [&](std::string_view glyph, const char* label) {
    return menu_item(box.cut_top(item_height, 1), glyph, label);
  };
  if (item(icon::flag, "Patrol")) context.page = Page::missions;
  if (item(icon::sliders, "Custom battle")) context.page = Page::solo;
  if (item(icon::globe, "Join a server")) context.page = Page::join;
  if (item(icon::crew, "Host for friends")) context.page = Page::host;
  if (item(icon::watch, "Watch bots")) context.command = AppCommand::watch;
  if (item(icon::append_frame, "Replays")) context.page = Page::replays;
  if (item(icon::tree, "Edit bot trees")) context.command = AppCommand::edit_trees;
  if (item(icon::ship, "Name and fleet")) context.page = Page::fleet;
  if (item(icon::keyboard, "Controls")) context.page = Page::help;
  if (item(icon::settings, "Settings")) context.page = Page::settings;
  if (item(icon::quit, "Quit")) context.command = AppCommand::quit;

  const std::string credits = fmt::format("Version {} · Credits", version());
  const Box foot =
      box.cut_bottom(control_height - 6).cut_left(measure(credits, Font::small).x + control_height);
  const Face face = button_face("credits", foot, Look::quiet);
  text(foot, credits, Font::small, face.ink, anchor::centre);
  if (face.clicked) context.page = Page::credits;
}

void make_offer(UiContext& context, const MenuChoices& choices) {
  PatrolRecord& record = context.preferences.patrol;
  if (const UnfinishedMatch* match = choices.unfinished) {
    const std::string detail =
        fmt::format("You were playing on {}:\n{}\nIf that match is still on, a bot has your ships.",
                    match->server_name, to_string(match->address));
    if (const auto taken =
            offer_card(context.input.pad, {"Back to your ships?", detail, icon::ship, "Rejoin the match"}))
      context.command = *taken ? AppCommand::rejoin : AppCommand::forget_match;
  } else if (record.offer_tutorial) {
    const MissionHeading& tutorial = choices.missions.front();
    const auto taken = offer_card(context.input.pad,
                                  {"New to command?", tutorial.summary, icon::helm, "Start the tutorial"});
    record.offer_tutorial = !taken.has_value();
    if (!taken.value_or(false)) return;
    record.mission = tutorial.id;
    context.command = AppCommand::mission;
  }
}

void fleet_page(UiContext& context, const Rules& rules) {
  Preferences& chosen = context.preferences;
  const Dialog dialog("fleet", fleet_page_width);
  context.title(icon::ship, "Name and fleet");
  name_field(context, labelled("Name"));
  choose("side", labelled("Side"), side_names, chosen.side);

  ShipChoice fleet = rules.match.fleet;
  for (std::size_t slot = 0; slot < std::min(fleet.size(), chosen.fleet.size()); ++slot) {
    fleet[slot] = find_class(rules, chosen.fleet[slot]).value_or(fleet[slot]);
  }
  if (fleet_picker(rules, fleet)) chosen.fleet = class_ids(rules, fleet);
}

}  // namespace

void main_menu(UiContext& context, const MenuChoices& choices) {
  if (context.input.backs_out() && !context.rebinding) context.page = Page::none;
  switch (context.page) {
    case Page::solo:
    case Page::host: setup_page(context); break;
    case Page::join: join_page(context, *choices.browser, choices.missions); break;
    case Page::replays: replays_page(context, *choices.replays, choices.missions); break;
    case Page::missions: missions_page(context, choices.missions); break;
    case Page::fleet: fleet_page(context, choices.rules); break;
    case Page::settings: settings_page(context); break;
    case Page::help: help_page(context); break;
    case Page::credits: credits_page(context); break;
    default:
      front_page(context);
      make_offer(context, choices);
      if (context.input.pad.pressed == PadButton::start) context.command = AppCommand::play;
  }
}

void connecting_dialog(UiContext& context, std::string_view server) {
  constexpr float page_width = 460;
  const Dialog dialog("connecting", page_width);
  const bool closed = title_row(icon::anchor, "Weighing anchor");
  paragraph(server, faded(ink::text, mix(0.6F, 1, context.beat())));
  if (closed || context.input.backs_out()) context.command = AppCommand::leave;
}

void reconnect_dialog(UiContext& context, const Address& server, double left_s) {
  constexpr float page_width = 520;
  constexpr float button_width = 150;
  const Dialog dialog("vigil", page_width);
  bool closed = title_row(icon::signal, "Waiting for the server");
  paragraph(fmt::format("The server at {} has stopped, restarted or given up your seat. You will join it "
                        "again as soon as it answers.",
                        to_string(server)),
            ink::text);
  Box foot = row();
  closed |= button(foot.cut_right(button_width), {}, "Stop waiting");
  text(foot, fmt::format("Calling for {:.0f} s more", std::max(0.0, std::ceil(left_s))), Font::body,
       ink::muted);
  if (closed || context.input.backs_out()) context.command = AppCommand::leave;
}

}  // namespace ironwake::client::ui
