// The pages that set up a match on this machine, or name a server to join.
#include <charconv>

#include <fmt/core.h>

#include "client/ui/menu.hpp"
#include "shared/core/names.hpp"

namespace ironwake::ui {
namespace {

constexpr float page_width = 620;
constexpr std::size_t longest_path = 1024;
constexpr std::size_t longest_address = 260;

/// Any number of this many digits fits in 64 bits.
constexpr std::size_t seed_digits = 19;
constexpr std::size_t port_digits = 5;

bool start_button(std::string_view glyph, const char* label) {
  constexpr float width = 190;
  row(0);
  return button(row(control_height + margin).cut_right(width), glyph, label, Look::lit);
}

void name_row(Preferences& chosen) {
  text_field("name", labelled("Your name"), chosen.name, "What other players see", max_name_letters);
}

void team_size_row(int& team_size) {
  // The scale is stretched at its low end, where most matches are.
  constexpr float span = max_team_size - 1;
  float share = std::sqrt(static_cast<float>(team_size - 1) / span);
  slider("team size", labelled("Commanders"), share, fmt::format("{0} v {0}", team_size));
  team_size = 1 + static_cast<int>(std::lround(square(share) * span));
}

}  // namespace

void port_row(int& port) {
  std::string digits = port > 0 ? std::to_string(port) : "";
  text_field("port", labelled("UDP port"), digits, "Any free one", port_digits, Typing::digits);
  port = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), port);
  port = std::min<int>(port, UINT16_MAX);
}

void setup_page(Desk& desk) {
  const bool hosting = desk.page == Page::host;
  BattleSetup& setup = desk.preferences.setup;
  const Dialog dialog("setup", page_width);
  desk.title(hosting ? icon::crew : icon::sliders, hosting ? "Host for friends" : "Custom battle");
  if (hosting) name_row(desk.preferences);
  team_size_row(setup.team_size);
  choose("bots", labelled("Bots"), level_names, setup.bot_level);
  choose("side", labelled("Your side"), side_names, desk.preferences.side);
  choose("map", labelled("Map"), map_size_names, setup.map_size);
  if (setup.map_size == MapSize::file) {
    text_field("file", labelled("Map file"), setup.map_file, "A Moving AI .map, or a PNG where light is land",
               longest_path);
  } else {
    text_field("seed", labelled("Seed"), setup.seed, "Empty for a new sea each time", seed_digits,
               Typing::digits);
  }
  if (hosting) {
    port_row(setup.port);
    paragraph(
        "This opens the port to the network: anyone who can reach this machine can join, and takes a bot's "
        "seat. The next page shows the address to give them.",
        ink::muted, Font::small);
  }
  if (start_button(icon::play, hosting ? "Open the port" : "Set sail")) {
    desk.wish = hosting ? Wish::host : Wish::play_custom;
  }
}

void join_page(Desk& desk) {
  Preferences& chosen = desk.preferences;
  const Dialog dialog("join", page_width);
  desk.title(icon::globe, "Join a server");
  const Box address = labelled("Address");
  focus_next_field();
  const bool entered =
      text_field("address", address, chosen.last_server, "HOST or HOST:PORT", longest_address);
  name_row(chosen);
  choose("side", labelled("Your side"), side_names, chosen.side);
  if (start_button(icon::play, "Join") || entered) desk.wish = Wish::join;
}

}  // namespace ironwake::ui
