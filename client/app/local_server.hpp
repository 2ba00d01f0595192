// The server inside the game, for playing alone, watching bots and hosting friends.
#pragma once

#include <filesystem>
#include <memory>

#include "client/ui/preferences.hpp"

namespace ironwake {
struct TreeVocabulary;
namespace server {
class Server;
}
}  // namespace ironwake

namespace ironwake::client {

/// The words that the server's bots understand.
const TreeVocabulary& bots_vocabulary();

struct LocalMatch {
  BattleSetup setup;
  std::filesystem::path data_dir;
  std::string name = "Solo battle";
  std::string mission;  ///< Empty for Assault.
  Tick head_start = 0;
  bool for_friends = false;  ///< The only case in which it listens beyond loopback.
  std::string password;
  std::filesystem::path replay_dir;  ///< Empty records nothing.
};

class LocalServer {
 public:
  /// Throws a std::runtime_error whose message can be shown to the player.
  explicit LocalServer(const LocalMatch& match);
  ~LocalServer();
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;

  /// Where this machine's own player joins.
  [[nodiscard]] Address address() const;

  [[nodiscard]] std::string key() const;

  /// Where other machines on this one's networks would join, IPv4 first.
  [[nodiscard]] std::vector<std::string> outside_addresses() const;

 private:
  std::unique_ptr<server::Server> server_;
};

}  // namespace ironwake::client
