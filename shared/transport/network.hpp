// How a program reaches servers at an address, and the event loop that drives all its dealings with them.
#pragma once

#include <memory>

#include "shared/transport/server_query.hpp"
#include "shared/transport/transport.hpp"

namespace ironwake {

/// What it makes must not outlive it.
class Network {
 public:
  Network() = default;
  virtual ~Network() = default;
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  /// Handles packets as they come, and sleeps between them. With a deadline that has passed, it handles
  /// what is waiting and returns.
  virtual void run_until(Time deadline) = 0;

  virtual std::shared_ptr<Transport> make_transport(const Address& server) = 0;
  virtual std::unique_ptr<ServerQuery> make_query() = 0;

  /// Where to search for servers: the first few ports from the default, on this machine and on each network
  /// that it is part of.
  [[nodiscard]] virtual std::vector<Address> lan_broadcasts() const = 0;
};

}  // namespace ironwake
