// The main menu, and the pages that lead into a match.
#pragma once

#include "client/ui/desk.hpp"
#include "shared/view/mission.hpp"

namespace ironwake::ui {

namespace icon {
inline constexpr std::string_view tree = "\uf0e8";
}  // namespace icon

/// `rules` are the built-in ones, from which a fleet is picked before any server is known. There is at least
/// one mission, and the first is the tutorial.
void main_menu(Desk& desk, const Rules& rules, std::span<const MissionHeading> missions);

/// Shown in place of the menu while a server is called. Its button wishes to leave.
void connecting_dialog(Desk& desk, std::string_view server);

/// For Page::solo and Page::host.
void setup_page(Desk& desk);
void join_page(Desk& desk);
void missions_page(Desk& desk, std::span<const MissionHeading> missions);

/// A card in a corner of the front page.
void tutorial_offer(Desk& desk, const MissionHeading& tutorial);

/// The row in which a host types the port to open.
void port_row(int& port);

}  // namespace ironwake::ui
