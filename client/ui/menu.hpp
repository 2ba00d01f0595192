// The main menu, and the pages that lead into a match.
#pragma once

#include "client/ui/desk.hpp"
#include "shared/view/mission.hpp"

namespace ironwake {
class Browser;
class ReplayShelf;
struct Challenge;
struct UnfinishedMatch;
}  // namespace ironwake

namespace ironwake::ui {

namespace icon {
inline constexpr std::string_view film = "\uf008";
inline constexpr std::string_view lock = "\uf023";
inline constexpr std::string_view tree = "\uf0e8";
}  // namespace icon

/// What the menu has to choose from.
struct Offerings {
  const Rules& rules;  ///< The built-in ones, from which a fleet is picked before any server is known.
  std::span<const MissionHeading> missions;  ///< At least one, and the first is the tutorial.
  Browser* browser = nullptr;                ///< Set while its page is open, like the next.
  ReplayShelf* shelf = nullptr;
  const UnfinishedMatch* unfinished = nullptr;
};

void main_menu(Desk& desk, const Offerings& offerings);

/// Shown in place of the menu while a server is called. Its button wishes to leave.
void connecting_dialog(Desk& desk, std::string_view server);

/// Likewise while one that has stopped is waited for.
void vigil_dialog(Desk& desk, const Address& server, double left_s);

/// Likewise. It wishes to accept, or to leave.
void challenge_dialog(Desk& desk, const Address& server, Challenge& challenge);

/// For Page::solo and Page::host.
void setup_page(Desk& desk);
void join_page(Desk& desk, Browser& browser, std::span<const MissionHeading> missions);
void missions_page(Desk& desk, std::span<const MissionHeading> missions);
void replays_page(Desk& desk, ReplayShelf& shelf, std::span<const MissionHeading> missions);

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
bool name_field(Desk& desk, Box box);

/// The row in which a host types the port to open, and a password.
void port_row(Desk& desk);

/// Such as "Assault, 4 v 4".
std::string mode_text(std::string_view mission, int team_size, std::span<const MissionHeading> missions);

}  // namespace ironwake::ui
