// Asks servers how they are, without joining: by name, or by calling out on a local network.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/core/clock.hpp"
#include "shared/transport/address.hpp"

namespace ironwake {

struct ServerStatus {
  std::string name;
  std::string version;
  std::uint32_t protocol = 0;
  std::uint32_t players = 0;
  std::uint32_t matches = 0;
  std::uint32_t team_size = 0;
  std::string mission;  ///< Empty for Assault.
  bool has_password = false;
  bool can_be_watched = false;
  std::uint64_t instance = 0;  ///< The same at each of a server's addresses.
  Duration round_trip{};
  std::string mode;
};

struct Listing {
  Address address;
  bool on_lan = false;                 ///< It was found by search(), not asked for.
  std::optional<ServerStatus> status;  ///< The newest.
  std::string failure;                 ///< Why there is none, in words for a user; empty while there is hope.
};

/// Works inside Network::run_until(). Each question takes about 3 s at most.
class ServerQuery {
 public:
  ServerQuery() = default;
  virtual ~ServerQuery() = default;
  ServerQuery(const ServerQuery&) = delete;
  ServerQuery& operator=(const ServerQuery&) = delete;

  /// Adds a listing, or brings it up to date.
  virtual void ask(const Address& server) = 0;

  /// Adds a listing for each server that answers at these IPv4 broadcast addresses, and drops those of an
  /// earlier search that no longer do.
  virtual void search(std::span<const Address> broadcasts) = 0;

  [[nodiscard]] virtual const std::vector<Listing>& listings() const = 0;
};

}  // namespace ironwake
