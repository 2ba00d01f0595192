// A running server: one UDP port, and the threads that play matches behind it.
#pragma once

#include <memory>

#include "server/host/settings.hpp"

namespace ironwake {

class Server {
 public:
  /// Returns once it is listening. Throws InputError for a bad setting, map or data file, and
  /// std::runtime_error when the port cannot be had; either message can be shown to a user as it is.
  explicit Server(const ServerSettings& settings);

  /// Tells the players, finishes the replays, and stops.
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  [[nodiscard]] std::uint16_t port() const;

  /// The fingerprint by which players know it.
  [[nodiscard]] std::string key() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ironwake
