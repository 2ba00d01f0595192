// Starts the game that the player has asked for, from their preferences and the command line.
#pragma once

#include "client/app/live_match.hpp"
#include "client/app/options.hpp"

namespace ironwake::client {

/// What the command line asks for in place of the menu.
std::optional<ui::AppCommand> first_command(const LaunchOptions& options);

/// The data folder of matches on this machine: the command line's, or else the player's own if that exists.
std::filesystem::path data_in_use(const LaunchOptions& options);

/// Where the editor keeps trees, so that those matches use them. Empty when the player has no home.
std::filesystem::path tree_folder(const LaunchOptions& options);

/// That of the data folder on the command line if it has one, or else the player's own.
std::filesystem::path model_folder(const LaunchOptions& options);

/// Where matches on this machine are recorded. Empty when the player has no home.
std::filesystem::path replay_folder();

/// What a server is told for that command.
JoinOptions joining_for(ui::AppCommand command, const ui::UiContext& context, const LaunchOptions& options);

/// `command` is one that starts a match on this machine. Throws a std::runtime_error whose message can be
/// shown to the player. `port` is one to open in place of the preferences'.
std::unique_ptr<LiveMatch> launch(Network& network, ui::AppCommand command, const ui::UiContext& context,
                                  const LaunchOptions& options, std::optional<int> port = {});

/// The bot battle behind the menu, or beside the editor. No broken file keeps it from starting.
std::unique_ptr<LiveMatch> launch_backdrop(const LaunchOptions& options);

}  // namespace ironwake::client
