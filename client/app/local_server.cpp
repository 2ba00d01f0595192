#include "client/app/local_server.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>

#include "client/platform/storage.hpp"
#include "client/replay/replay_folder.hpp"
#include "server/ai/vocabulary.hpp"
#include "server/net/server.hpp"
#include "shared/core/number.hpp"
#include "shared/files/files.hpp"

namespace ironwake::client {
namespace {

constexpr const char* loopback = "127.0.0.1";

/// By MapSize.
constexpr std::array<int, map_size_names.size()> map_cells{0, 256, 512, 1024, 0};

std::optional<std::uint64_t> seed_of(std::string_view digits) {
  const auto seed = number_in<std::uint64_t>(digits);
  if (!seed && !digits.empty())
    throw InputError(fmt::format(R"(The seed "{}" is not a whole number.)", digits));
  return seed;
}

server::ServerSettings settings_for(const LocalMatch& match) {
  const BattleSetup& setup = match.setup;
  server::ServerSettings settings{.name = match.name,
                                  .bind = loopback,
                                  .port = 0,
                                  .data_dir = match.data_dir,
                                  .modes = {match.mission},
                                  .team_size = setup.team_size,
                                  .bot_level = setup.bot_level,
                                  .map_cells = map_cells[index(setup.map_size)],
                                  .head_start = match.head_start,
                                  .password = match.password,
                                  .replay_dir = match.replay_dir,
                                  .replay_cap_mb = replay_cap_mb,
                                  .max_matches = 1,
                                  .embedded = true};
  if (setup.map_size != MapSize::file) {
    settings.seed = seed_of(setup.seed);
  } else if (setup.map_file.empty()) {
    throw InputError("Type the path of a map file, or choose a size of map.");
  } else {
    settings.maps = {setup.map_file};
  }
  if (match.for_friends) {
    settings.bind.clear();
    settings.port = static_cast<std::uint16_t>(setup.port);
    settings.key_file = inside(state_folder(), server::key_file_name);
  }
  return settings;
}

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

const TreeVocabulary& bots_vocabulary() { return server::captains_vocabulary(); }

LocalServer::LocalServer(const LocalMatch& match)
    : server_(std::make_unique<server::Server>(settings_for(match))) {}
LocalServer::~LocalServer() = default;

Address LocalServer::address() const { return {loopback, server_->port()}; }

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
