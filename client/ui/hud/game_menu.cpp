// The menu of a match, and its pages for changing ships or sides and for inviting friends.
#include <fmt/core.h>

#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

/// What friends need in order to follow the player here.
void whereabouts(const HudMemory& memory) {
  const auto fact = [](std::string_view label, std::string_view value) {
    Box box = row(size_of(Font::bold) + 2);
    box.cut_left(text(box, label, Font::small, ink::muted), margin);
    text(box, value, Font::bold, ink::brass, anchor::right);
  };
  if (!memory.server_address.empty()) fact("Server", memory.server_address);
  if (!memory.room_code.empty()) fact("Room code", memory.room_code);
}

}  // namespace

void game_menu(Hud& hud) {
  constexpr float page_width = 340;
  UiContext& context = hud.context;
  const Dialog dialog("game menu", page_width);
  context.title(icon::anchor, hud.match.roster.paused ? "Paused" : "Menu");
  whereabouts(hud.memory);
  const auto item = [](std::string_view glyph, const char* label, Look look = Look::plain) {
    return button(row(control_height + 6), glyph, label, look);
  };
  const bool replay = hud.memory.playback != nullptr;
  if (item(icon::play, replay ? "Back to the replay" : "Back to the battle", Look::lit))
    context.page = Page::none;
  if (hud.match.seat() && item(icon::ship, "Fleet and side")) context.page = Page::fleet;
  if (hud.memory.invitation && item(icon::crew, "Invite friends")) context.page = Page::host;
  if (item(icon::keyboard, "Controls")) context.page = Page::help;
  if (item(icon::settings, "Settings")) context.page = Page::settings;
  const char* leave = replay ? "Leave the replay" : "Leave the match";
  if (item(icon::leave, hud.memory.invitation ? "End the match for all" : leave))
    context.command = AppCommand::leave;
  if (item(icon::quit, "Quit")) context.command = AppCommand::quit;
}

void invitation_page(Hud& hud) {
  constexpr float page_width = 600;
  constexpr float copy_width = 96;
  const Invitation& invitation = *hud.memory.invitation;
  const Dialog dialog("invitation", page_width);
  hud.context.title(icon::crew, "Invite friends");
  paragraph(invitation.addresses.empty()
                ? "This machine is not on any network just now."
                : "Friends on your network choose Join a server, and pick this one or type:",
            ink::text);
  for (std::size_t at = 0; at < invitation.addresses.size(); ++at) {
    const Numbered number(at);
    Box box = row();
    if (button(box.cut_right(copy_width, margin), icon::copy, "Copy"))
      copy_to_clipboard(invitation.addresses[at]);
    fill(box, ink::well);
    text(box.inset(margin), invitation.addresses[at], Font::bold, ink::brass);
  }
  paragraph(
      fmt::format("For friends elsewhere, forward UDP port {} on your router to this machine, and give them "
                  "the router's public address.",
                  invitation.port));
  key_rows(invitation.has_password ? "Your key. Friends are shown it before they give the password."
                                   : "Your key. Friends are warned if it ever changes.",
           invitation.key);
  if (button(row(control_height + margin), icon::play, "To the battle", Look::lit))
    hud.context.page = Page::none;
}

void shipyard_page(Hud& hud) {
  ClientMatch& match = hud.match;
  if (!match.seat()) return;
  const Dialog dialog("shipyard", fleet_page_width);
  hud.context.title(icon::ship, "Fleet and side");
  const std::size_t side = index(team_of(*match.seat()));
  if (!match.mode().co_op) {
    const auto clicked =
        choose("side", labelled("Side"), std::span(side_names).subspan(1), std::optional(side));
    // A click on one's own side takes back a change that was put off.
    if (clicked) {
      match.requests.emplace_back(ChooseSide{static_cast<Team>(*clicked)});
      hud.memory.talk.answer = clicked != side ? std::optional<std::string>("") : std::nullopt;
    }
  }

  ShipChoice fleet{};
  std::ranges::transform(match.latest.fleet, fleet.begin(), &ShipStatus::next_class);
  if (const std::optional<std::size_t> slot = fleet_picker(match.rules(), fleet)) {
    match.requests.emplace_back(
        Order{.verb = Verb::choose_class, .ships = Slots::only(*slot), .ship_class = fleet[*slot]});
  }
  if (const std::optional<std::string>& answer = hud.memory.talk.answer; answer && !answer->empty())
    return paragraph(*answer, ink::brass);
  paragraph(
      "An undamaged ship in harbour changes at once. Any other returns as its new class when it is sunk.");
}

}  // namespace ironwake::client::ui
