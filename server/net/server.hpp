// A running server: one UDP port, and the threads that play matches behind it.
#pragma once

#include <memory>

#include "server/rooms/server_listing.hpp"
#include "server/rooms/settings.hpp"

namespace ironwake::server {

class ServerMetrics;

struct ServerHooks {
  BanCheck ban_check;

  /// Is called, on a thread of the server's, after the occupancy in its metrics has changed.
  std::function<void()> on_occupancy;
};

class Server {
 public:
  /// Returns once it is listening. Throws InputError for a bad setting, map or data file, and
  /// std::runtime_error when the port cannot be had; either message can be shown to a user as it is.
  explicit Server(const ServerSettings& settings, ServerHooks hooks = {});

  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Tells the players, finishes the replays, and ends its threads, as the destructor does. Other threads may
  /// still be calling its other methods.
  void stop();

  [[nodiscard]] std::uint16_t port() const;

  /// The fingerprint by which players know it.
  [[nodiscard]] std::string key() const;

  [[nodiscard]] std::shared_ptr<const ServerMetrics> metrics() const;

  /// In order of id. Throws std::runtime_error when a thread does not answer.
  [[nodiscard]] ServerListing listing() const;

  /// `reason` may be empty.
  void kick(std::uint64_t player, const std::string& reason);

  /// Replaces the ban check, and removes the players whom it refuses. Returns how many it saw go.
  std::size_t set_ban_check(const BanCheck& ban_check);

  void say(const std::string& text);

  /// Takes no new players from now on, and closes each room when its match is over.
  void drain();

  /// Takes up a new name, message, password, rotation, level of bots and limits on players. The other
  /// settings must be as they were. Throws InputError, and then changes nothing.
  void reload(const ServerSettings& settings);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ironwake::server
