// Starts the game that the player has asked for, from their preferences and the command line.
#pragma once

#include "client/app/game.hpp"
#include "client/app/options.hpp"

namespace ironwake {

/// What the command line asks for in place of the menu.
std::optional<ui::Wish> first_wish(const LaunchOptions& options);

/// `wish` is one that starts a game. Throws a std::runtime_error whose message can be shown to the player.
std::unique_ptr<Game> launch(Network& network, ui::Wish wish, const Preferences& chosen,
                             const LaunchOptions& options);

/// The bot battle behind the menu.
std::unique_ptr<Game> launch_backdrop(Network& network, const LaunchOptions& options);

}  // namespace ironwake
