// The main menu, and the pages that lead into a match.
#pragma once

#include "client/ui/desk.hpp"

namespace ironwake::ui {

/// `rules` are the built-in ones, from which a fleet is picked before any server is known.
void main_menu(Desk& desk, const Rules& rules);

/// Shown in place of the menu while a server is called. Its button wishes to leave.
void connecting_dialog(Desk& desk, std::string_view server);

/// For Page::solo and Page::host.
void setup_page(Desk& desk);
void join_page(Desk& desk);

}  // namespace ironwake::ui
