// Asks servers how they are, without joining: by name, or by calling out on a local network.
#pragma once

#include <span>

#include "shared/transport/connection.hpp"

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

/// Works inside Network::run_until(), and must not outlive that Network. Each question takes about 3 s at
/// most.
class ServerQuery {
 public:
  explicit ServerQuery(Network& network);
  ~ServerQuery();
  ServerQuery(const ServerQuery&) = delete;
  ServerQuery& operator=(const ServerQuery&) = delete;

  /// Adds a listing, or brings it up to date.
  void ask(const Address& server);

  /// Adds a listing for each server that answers at these IPv4 broadcast addresses, and drops those of an
  /// earlier search that no longer do.
  void search(std::span<const Address> broadcasts);

  [[nodiscard]] const std::vector<Listing>& listings() const { return listings_; }

 private:
  class Probe;

  Network* network_;
  std::vector<Listing> listings_;
  std::vector<std::shared_ptr<Probe>> probes_;
};

/// The first few ports from the default, on this machine and on each network that it is part of.
std::vector<Address> lan_broadcasts();

/// Waits for the answer. Throws std::runtime_error, in words for a user, when there is none.
ServerStatus query_server(const Address& server);

}  // namespace ironwake
