// Bots that play on a server over real sockets, through the same session code as the game.
#pragma once

#include <limits>
#include <list>

#include "shared/core/random.hpp"
#include "shared/transport/connection.hpp"
#include "shared/udp/udp_network.hpp"

namespace ironwake::server {

struct SwarmSettings {
  int clients = 8;
  std::string name = "Swarm";
  std::string room_code;
  Credentials credentials;
  double stay_s = 0;  ///< After about this long, each client leaves and a new one joins. 0 is for good.
  int most_connecting = std::numeric_limits<int>::max();  ///< The others wait their turn.
};

struct SwarmReport {
  int connected = 0;  ///< Those that have had a snapshot, with any that have since left.
  int left = 0;
  int dropped = 0;  ///< Those of them that were then lost for good.
  std::uint64_t snapshots = 0;
  std::uint64_t ships_seen = 0;  ///< Summed over the snapshots, without bases.
  std::uint64_t shots_seen = 0;
  Duration longest_gap{};
  Traffic traffic;
  std::string failure;  ///< Why the first client that failed did.
};

/// Each client has a socket, and the usual limit is 1,024 of them.
void allow_many_sockets();

class Swarm {
 public:
  Swarm(Address server, SwarmSettings settings);
  ~Swarm();
  Swarm(const Swarm&) = delete;
  Swarm& operator=(const Swarm&) = delete;

  /// Returns early if every client has failed.
  void play_for(Duration span);

  [[nodiscard]] bool has_failed() const;

  [[nodiscard]] SwarmReport report() const;

 private:
  struct Client;

  [[nodiscard]] bool has_room() const;
  void add_client();

  Address server_;
  SwarmSettings settings_;
  UdpNetwork network_;
  std::list<Client> clients_;
  std::size_t joined_ = 0;
  Random random_;
  SwarmReport departed_;
};

}  // namespace ironwake::server
