#include "shared/transport/address.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <strings.h>

#include "shared/core/number.hpp"
#include "shared/files/files.hpp"

namespace ironwake {

Address parse_address(std::string_view text) {
  const auto refuse = [&](std::string_view why) {
    return InputError(fmt::format(R"("{}" is not a server address: {})", text, why));
  };
  const std::vector<std::string_view> parts = words(text);
  if (parts.size() != 1) throw refuse("write HOST or HOST:PORT");

  std::string_view host = parts[0];
  std::string_view rest;
  if (host.starts_with('[')) {
    const std::size_t close = host.find(']');
    if (close == std::string_view::npos) throw refuse("the ] is missing");
    rest = host.substr(close + 1);
    host = host.substr(1, close - 1);
  } else if (std::ranges::count(host, ':') == 1) {
    rest = host.substr(host.find(':'));
    host.remove_suffix(rest.size());
  }
  if (host.empty()) throw refuse("the host is missing");

  Address address{std::string(host)};
  if (rest.empty()) return address;
  address.port = number_in<std::uint16_t>(rest.substr(1)).value_or(0);
  if (rest[0] != ':' || address.port == 0) throw refuse("the port must be a number from 1 to 65535");
  return address;
}

std::string name_to_resolve(const Address& address) {
  // Given no name, the resolver answers with the loopback addresses.
  return strcasecmp(address.host.c_str(), "localhost") == 0 ? "" : address.host;
}

std::string to_string(const Address& address) {
  if (address.host.find(':') != std::string::npos) return fmt::format("[{}]:{}", address.host, address.port);
  return fmt::format("{}:{}", address.host, address.port);
}

}  // namespace ironwake
