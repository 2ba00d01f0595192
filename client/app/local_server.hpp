// The game's use of UDP: the network on which it calls servers, and the server that it hosts for friends.
#pragma once

#include "client/app/local_match.hpp"
#include "shared/transport/network.hpp"

namespace ironwake::server {
class Server;
}

namespace ironwake::client {

std::unique_ptr<Network> open_network();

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
