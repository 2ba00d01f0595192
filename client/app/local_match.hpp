// A match on the player's own machine: alone, watching bots, or hosting friends.
#pragma once

#include "client/ui/preferences.hpp"
#include "server/rooms/settings.hpp"

namespace ironwake {
struct TreeVocabulary;
}

namespace ironwake::client {

/// The words that the server's bots understand.
const TreeVocabulary& bots_vocabulary();

struct LocalMatch {
  BattleSetup setup;
  std::filesystem::path data_dir;
  std::string name = "Solo battle";
  std::string mission;  ///< Empty for Assault.
  Tick head_start = 0;
  bool for_friends = false;  ///< The only case in which it has a socket or a thread.
  std::string password;
  std::filesystem::path replay_dir;  ///< Empty records nothing.
};

/// Throws InputError.
server::ServerSettings settings_for(const LocalMatch& match);

}  // namespace ironwake::client
