// Stands between clients and a server on loopback, as a NAT on a bad link would. It has a thread of its own.
#pragma once

#include <memory>
#include <vector>

#include "shared/transport/address.hpp"
#include "tests/support/link_faults.hpp"

namespace ironwake {

class Relay {
 public:
  struct Datagram {
    bool up = false;
    std::string bytes;
  };

  explicit Relay(std::uint16_t server_port, LinkFaults quality = {}, std::uint64_t seed = 1);
  ~Relay();
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;

  [[nodiscard]] Address address() const;
  void set_quality(LinkFaults quality);

  /// From now on the server sees each client at another port.
  void change_ports();

  /// From now on the server sees each client at another address.
  void change_address();

  /// Sends the server a datagram from the port of the client that spoke last.
  void forge(const std::string& datagram);

  /// All that has come to it, whether or not it was passed on.
  [[nodiscard]] std::vector<Datagram> captured() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ironwake
