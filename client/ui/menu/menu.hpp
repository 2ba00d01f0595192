// The main menu, and the pages that lead into a match.
#pragma once

#include "client/ui/ui_context.hpp"
#include "shared/story/mission.hpp"

namespace ironwake::client {
class ServerBrowser;
class ReplayFolder;
struct JoinPrompt;
struct UnfinishedMatch;
}  // namespace ironwake::client

namespace ironwake::client::ui {

namespace icon {
inline constexpr std::string_view append_frame = "\uf008";
inline constexpr std::string_view lock = "\uf023";
inline constexpr std::string_view tree = "\uf0e8";
}  // namespace icon

/// What the menu has to choose from.
struct MenuChoices {
  const Rules& rules;  ///< The built-in ones, from which a fleet is picked before any server is known.
  std::span<const MissionHeading> missions;  ///< At least one, and the first is the tutorial.
  ServerBrowser* browser = nullptr;          ///< Set while its page is open, like the next.
  ReplayFolder* replays = nullptr;
  const UnfinishedMatch* unfinished = nullptr;
};

void main_menu(UiContext& context, const MenuChoices& choices);

/// Shown in place of the menu while a server is called. Its button asks to leave.
void connecting_dialog(UiContext& context, std::string_view server);

/// Likewise while one that has stopped is waited for.
void reconnect_dialog(UiContext& context, const Address& server, double left_s);

/// Likewise. It asks to accept, or to leave.
void join_prompt_dialog(UiContext& context, const Address& server, JoinPrompt& prompt);

/// For Page::solo and Page::host.
void setup_page(UiContext& context);
void join_page(UiContext& context, ServerBrowser& browser, std::span<const MissionHeading> missions);
void missions_page(UiContext& context, std::span<const MissionHeading> missions);
void replays_page(UiContext& context, ReplayFolder& replays, std::span<const MissionHeading> missions);

/// A card in a corner of the front page, which offers one thing.
struct Offer {
  std::string_view title;
  std::string_view detail;
  std::string_view glyph;
  const char* label;
};

/// Returns true when it is taken, and false when it is turned down.
std::optional<bool> offer_card(const Gamepad& pad, const Offer& offer);

/// A name typed here replaces the command line's, and is saved. Returns whether Enter was pressed in it.
bool name_field(UiContext& context, Box box);

/// The row in which a host types the port to open, and a password.
void port_row(UiContext& context);

/// Such as "Assault, 4 v 4".
std::string mode_text(std::string_view mode, std::string_view mission, int team_size,
                      std::span<const MissionHeading> missions);

}  // namespace ironwake::client::ui
