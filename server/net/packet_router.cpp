#include "server/net/packet_router.hpp"

#include "shared/protocol/secrets.hpp"

namespace ironwake::server {
namespace {

using namespace std::chrono_literals;

/// A link this silent is dropped. Its player keeps the seat, and can come back on another.
constexpr Duration link_patience = 5s;

/// Only a link this silent is looked for at another port.
constexpr Duration silent_before_moving = 3 * tick_period;

/// Bounds what strays can cost: those of one address are tried on each of its silent links.
constexpr int most_strays_a_link = 4;
constexpr std::size_t most_strays = 256;

/// The sequence number in a DTLS record's header.
std::uint64_t record_number(std::string_view datagram) {
  std::uint64_t number = 0;
  for (const char byte : datagram.substr(5, 6)) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace

void PacketRouter::connect(PlayerLinks& links, Player& player, std::shared_ptr<DtlsPeer> peer) {
  disconnect(links, player);
  DtlsPeer& joined = *peer;
  links.push_back({&player, std::move(peer)});
  joined.dtls.transmit = [this, &joined](std::string_view datagram) { outgoing_.add(joined.path, datagram); };
  player.session.transmit = [&joined](std::string_view packet) { joined.dtls.send(packet); };
  joined.heard = Clock::now();
  metrics_->connected += player.seat ? 1 : 0;
  socket_->route(joined.path.peer, joined.inbox);
}

void PacketRouter::disconnect(PlayerLinks& links, Player& player) {
  const auto link = std::ranges::find(links, &player, &PlayerLink::player);
  if (link == links.end()) return;
  socket_->unroute(link->peer->path.peer, link->peer->inbox);
  metrics_->connected -= player.seat ? 1 : 0;
  player.session.transmit = nullptr;
  links.erase(link);
}

bool PacketRouter::take(const PlayerLink& link, std::string_view datagram, Time arrived) {
  DtlsPeer& peer = *link.peer;
  bool genuine = false;
  const auto deliver = [&](std::string_view packet) {
    genuine = true;
    if (const std::uint64_t lost = peer.losses.note(record_number(datagram)))
      metrics_->lost_packets.add(lost);
    link.player->session.receive(packet, arrived);
  };
  peer.dtls.receive(datagram, std::cref(deliver));
  return genuine;
}

void PacketRouter::challenge_path(DtlsPeer& peer, const Datagrams::Item& stray) {
  if (!peer.probe || peer.probe->path.peer != stray.path.peer) peer.probe = {stray.path, secret_number()};
  const std::string packet = path_challenge_packet(peer.probe->challenge);
  peer.probe->credit_bytes += stray.size;
  if (peer.probe->credit_bytes < packet.size() + dtls_overhead_bytes) return;
  peer.probe->credit_bytes -= packet.size() + dtls_overhead_bytes;
  const Path proven = std::exchange(peer.path, stray.path);
  peer.dtls.send(packet);
  peer.path = proven;
}

/// The address stays the one that the handshake proved, and the port must answer a challenge, so nobody can
/// aim snapshots at a stranger.
void PacketRouter::follow_strays(const PlayerLink& link) {
  DtlsPeer& peer = *link.peer;
  int tried = 0;
  for (auto [at, end] = strays_by_address_.equal_range(peer.path.peer.address());
       at != end && tried < most_strays_a_link; ++at) {
    const Datagrams::Item& stray = *at->second;
    const std::string_view datagram = strays_.collected.bytes(stray);
    if (!peer.losses.is_ahead(record_number(datagram))) continue;
    ++tried;
    if (!take(link, datagram, stray.arrived)) continue;
    if (peer.probe && peer.probe->path.peer == stray.path.peer &&
        link.player->session.path_response() == peer.probe->challenge) {
      peer.probe.reset();
      peer.heard = stray.arrived;
      socket_->unroute(std::exchange(peer.path, stray.path).peer, peer.inbox);
      return socket_->route(peer.path.peer, peer.inbox);
    }
    challenge_path(peer, stray);
  }
}

void PacketRouter::listen(PlayerLinks& links, Time now) {
  for (const PlayerLink& link : links) link.peer->inbox.collect();

  for (std::size_t at = links.size(); at-- > 0;) {
    DtlsPeer& peer = *links[at].peer;
    for (const Datagrams::Item& item : peer.inbox.collected.items()) {
      if (take(links[at], peer.inbox.collected.bytes(item), item.arrived)) peer.heard = item.arrived;
    }
    if (now - peer.heard > silent_before_moving) follow_strays(links[at]);
    if (now - peer.heard > link_patience) disconnect(links, *links[at].player);
  }
}

void PacketRouter::flush() {
  socket_->send(outgoing_);
  outgoing_.clear();
}

void PacketRouter::gather_strays() {
  strays_.collect();
  strays_by_address_.clear();
  for (const Datagrams::Item& stray : strays_.collected.items())
    strays_by_address_.emplace(stray.path.peer.address(), &stray);
}

void PacketRouter::offer_stray(const Datagrams::Item& item, std::string_view datagram) {
  strays_.add(item, datagram, most_strays);
}

}  // namespace ironwake::server
