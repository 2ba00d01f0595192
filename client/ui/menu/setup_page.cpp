// The pages that set up a match on this machine.
#include <charconv>

#include <fmt/core.h>

#include "client/ui/menu/menu.hpp"
#include "shared/core/plain_text.hpp"
#include "shared/protocol/protocol.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float setup_width = 620;
constexpr std::size_t longest_path = 1024;
constexpr float button_width = 190;

/// Any number of this many digits fits in 64 bits.
constexpr std::size_t seed_digits = 19;
constexpr std::size_t port_digits = 5;

void team_size_row(int& team_size) {
  // The scale is stretched at its low end, where most matches are.
  constexpr float span = max_team_size - 1;
  float share = std::sqrt(static_cast<float>(team_size - 1) / span);
  slider("team size", labelled("Commanders"), share, fmt::format("{0} v {0}", team_size));
  team_size = std::clamp(1 + static_cast<int>(std::lround(square(share) * span)) + nudge(), 1, max_team_size);
}

}  // namespace

bool name_field(UiContext& context, Box box) {
  std::string typed = context.name();
  const bool entered = text_field("name", box, typed, "What other players see", max_name_letters);
  if (typed != context.name()) {
    context.preferences.name = typed;
    context.given_name.reset();
  }
  return entered;
}

void port_row(UiContext& context) {
  constexpr float port_width = 120;
  constexpr float label_width = 80;
  // A letter takes up to four bytes.
  constexpr std::size_t password_letters = max_password_bytes / 4;
  int& port = context.preferences.setup.port;
  std::string digits = port > 0 ? std::to_string(port) : "";
  Box box = labelled("UDP port");
  text_field("port", box.cut_left(port_width, 2 * margin), digits, "Any free one", port_digits,
             Typing::digits);
  text(box.cut_left(label_width), "Password", Font::body, ink::muted);
  text_field("password", box, context.host_password, "None", password_letters, Typing::secret);
  port = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), port);
  port = std::min<int>(port, UINT16_MAX);
}

void setup_page(UiContext& context) {
  const bool hosting = context.page == Page::host;
  BattleSetup& setup = context.preferences.setup;
  const Dialog dialog("setup", setup_width);
  context.title(hosting ? icon::crew : icon::sliders, hosting ? "Host for friends" : "Custom battle");
  if (hosting) name_field(context, labelled("Your name"));
  team_size_row(setup.team_size);
  choose("bots", labelled("Bots"), level_names, setup.bot_level);
  choose("side", labelled("Your side"), side_names, context.preferences.side);
  choose("map", labelled("Map"), map_size_names, setup.map_size);
  if (setup.map_size == MapSize::file) {
    text_field("file", labelled("Map file"), setup.map_file,
               "A picture of land and water, or a Moving AI .map", longest_path);
  } else {
    text_field("seed", labelled("Seed"), setup.seed, "Empty for a new sea each time", seed_digits,
               Typing::digits);
  }
  if (hosting) {
    port_row(context);
    paragraph(
        "This opens the port to the network: anyone who can reach this machine, and knows the password if "
        "you set one, can take a bot's seat. The next page shows the address to give them.",
        ink::muted, Font::small);
  }
  row(0);
  if (button(row(control_height + margin).cut_right(button_width), icon::play,
             hosting ? "Open the port" : "Set sail", Look::lit)) {
    context.command = hosting ? AppCommand::host : AppCommand::play_custom;
  }
}

}  // namespace ironwake::client::ui
