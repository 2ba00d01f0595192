// A Session carried to a server over UDP and DTLS, and the event loop that drives any number of them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "shared/net/address.hpp"
#include "shared/net/session.hpp"

namespace asio {
class io_context;
}

namespace ironwake {

/// Connections work, and call their sessions' handlers, only inside run_until().
class Network {
 public:
  Network();
  ~Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  /// Handles packets as they come, and sleeps between them. With a deadline that has passed, it handles
  /// what is waiting and returns.
  void run_until(Time deadline);

  asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<asio::io_context> context_;
};

enum class LinkState : std::uint8_t {
  connecting,
  connected,
  reconnecting,  ///< Nothing has come for a while, so it is calling again from a fresh socket.
  failed,
};

struct Traffic {
  std::uint64_t bytes_down = 0;  ///< UDP payload.
  std::uint64_t bytes_up = 0;
  int rejoins = 0;
};

/// Must not outlive its Network. Destroying it gives up the seat.
class Connection {
 public:
  Connection(Network& network, const Address& server, const Joining& joining);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  Session& session();
  [[nodiscard]] LinkState state() const;

  /// Why it failed, in words for the player.
  [[nodiscard]] const std::string& failure() const;

  [[nodiscard]] const Traffic& traffic() const;

 private:
  class Link;
  std::shared_ptr<Link> link_;
};

}  // namespace ironwake
