#include "client/app/local_server.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include "server/net/server.hpp"
#include "shared/udp/udp_network.hpp"

namespace ironwake::client {
namespace {

/// An interface's address, if it is of that family and another machine could use it.
std::optional<std::string> usable_address(const ifaddrs& entry, int family) {
  if (entry.ifa_addr == nullptr || entry.ifa_addr->sa_family != family) return std::nullopt;
  if ((entry.ifa_flags & IFF_UP) == 0 || (entry.ifa_flags & IFF_LOOPBACK) != 0) return std::nullopt;
  const void* bytes = &reinterpret_cast<const sockaddr_in*>(entry.ifa_addr)->sin_addr;
  if (family == AF_INET6) {
    const in6_addr* six = &reinterpret_cast<const sockaddr_in6*>(entry.ifa_addr)->sin6_addr;
    if (IN6_IS_ADDR_LINKLOCAL(six)) return std::nullopt;
    bytes = six;
  }
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(family, bytes, text.data(), text.size());
  return text.data();
}

}  // namespace

std::unique_ptr<Network> open_network() { return std::make_unique<UdpNetwork>(); }

LocalServer::LocalServer(const LocalMatch& match)
    : server_(std::make_unique<server::Server>(settings_for(match))) {}
LocalServer::~LocalServer() = default;

Address LocalServer::address() const { return {"127.0.0.1", server_->port()}; }

std::string LocalServer::key() const { return server_->key(); }

std::vector<std::string> LocalServer::outside_addresses() const {
  constexpr std::size_t most = 6;
  std::vector<std::string> found;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return found;
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> list(first, freeifaddrs);
  for (const int family : {AF_INET, AF_INET6}) {
    for (const ifaddrs* entry = first; entry != nullptr && found.size() < most; entry = entry->ifa_next) {
      if (const auto host = usable_address(*entry, family))
        found.push_back(to_string({*host, server_->port()}));
    }
  }
  return found;
}

}  // namespace ironwake::client
