// Carries one thread's packets between the socket and its players' sessions, over their secure links.
#pragma once

#include <map>

#include "server/net/loss_counter.hpp"
#include "server/net/udp_socket.hpp"
#include "server/rooms/player.hpp"
#include "shared/udp/dtls.hpp"

namespace ironwake::server {

/// A new path that a link's packets have come from, which has yet to prove that it receives (RFC 9146, 6).
struct PathProbe {
  Path path;
  std::uint64_t challenge = 0;
  std::size_t credit_bytes = 0;  ///< It is sent no more than it has sent.
};

/// A secure link, and the path that it runs over.
struct DtlsPeer {
  DtlsPeer(const DtlsContext& context, const UdpSocket& socket) : dtls(context) {
    dtls.transmit = [this, &socket](std::string_view datagram) { socket.send(path, datagram); };
  }

  DtlsLink dtls;
  Path path;
  Time heard;  ///< On that path.
  std::optional<PathProbe> probe;
  LossCounter losses;
  Inbox inbox;
};

struct PlayerLink {
  Player* player = nullptr;
  std::shared_ptr<DtlsPeer> peer;
};

/// Those of one room. A player who is cut off has none.
using PlayerLinks = std::vector<PlayerLink>;

class PacketRouter {
 public:
  PacketRouter(UdpSocket& socket, ServerMetrics& metrics) : socket_(&socket), metrics_(&metrics) {}

  /// Replaces any link that the player had. A player must be disconnected before they are destroyed.
  void connect(PlayerLinks& links, Player& player, std::shared_ptr<DtlsPeer> peer);
  void disconnect(PlayerLinks& links, Player& player);

  /// Gives each player's session what has come for it, and drops links that have long been silent. It is
  /// called just before their room's tick, so that the links are still in the cache when the snapshots go
  /// out.
  void listen(PlayerLinks& links, Time now);

  /// Sends what the sessions have transmitted.
  void flush();

  /// Any thread may offer a packet from an unknown port: it may be a player's, whose NAT has moved them.
  void offer_stray(const Datagrams::Item& item, std::string_view datagram);

  /// Takes the strays that have been offered, for each player's next listen(). Call once a tick.
  void gather_strays();

 private:
  /// Returns whether the datagram is a new and genuine one of that player's link.
  bool take(const PlayerLink& link, std::string_view datagram, Time arrived);
  void follow_strays(const PlayerLink& link);
  void challenge_path(DtlsPeer& peer, const Datagrams::Item& stray);

  UdpSocket* socket_;
  ServerMetrics* metrics_;
  Datagrams outgoing_;
  Inbox strays_;
  std::multimap<asio::ip::address, const Datagrams::Item*> strays_by_address_;
};

}  // namespace ironwake::server
