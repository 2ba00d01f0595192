// The game as a whole: the menu, a match, and the loop that draws them.
#pragma once

#include "client/app/options.hpp"

namespace ironwake::client {

/// Runs until the player quits, and returns the exit code. Throws InputError for a bad data folder or replay,
/// and std::runtime_error when no window can be opened.
int run_game(const LaunchOptions& options);

}  // namespace ironwake::client
