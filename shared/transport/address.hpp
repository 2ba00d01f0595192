// Where a server is, as a user writes it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ironwake {

inline constexpr std::uint16_t default_port = 7777;

struct Address {
  std::string host;
  std::uint16_t port = default_port;

  friend bool operator==(const Address&, const Address&) = default;
};

/// Reads HOST, HOST:PORT, a bare IPv6 address or [IPV6]:PORT. Throws InputError.
Address parse_address(std::string_view text);

/// What to ask the system's resolver for. `localhost` needs no hosts file, and is never sent to a name
/// server.
std::string name_to_resolve(const Address& address);

/// The form that parse_address() reads.
std::string to_string(const Address& address);

}  // namespace ironwake
