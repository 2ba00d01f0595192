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

/// The sequence number in a DTLS record's header.
std::uint64_t record_number(std::string_view datagram) {
  std::uint64_t number = 0;
  for (const char byte : datagram.substr(5, 6)) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace

void PacketRouter::connect(Player& player, std::shared_ptr<DtlsPeer> peer) {
  disconnect(player);
  DtlsPeer& joined = *(player.peer = std::move(peer));
  joined.dtls.transmit = [this, &joined](std::string_view datagram) { outgoing_.add(joined.path, datagram); };
  player.session.transmit = [&joined](std::string_view packet) { joined.dtls.send(packet); };
  joined.heard = Clock::now();
  metrics_->connected += player.seat ? 1 : 0;
  socket_->route(joined.path.peer, joined.inbox);
}

void PacketRouter::disconnect(Player& player) {
  if (!player.peer) return;
  socket_->unroute(player.peer->path.peer, player.peer->inbox);
  metrics_->connected -= player.seat ? 1 : 0;
  player.session.transmit = nullptr;
  player.peer.reset();
}

bool PacketRouter::take(Player& player, std::string_view datagram, Time arrived) {
  DtlsPeer& peer = *player.peer;
  bool genuine = false;
  const auto deliver = [&](std::string_view packet) {
    genuine = true;
    if (const std::uint64_t lost = peer.losses.note(record_number(datagram)))
      metrics_->lost_packets.add(lost);
    player.session.receive(packet, arrived);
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
void PacketRouter::follow_strays(Player& player) {
  DtlsPeer& peer = *player.peer;
  int tried = 0;
  for (auto [at, end] = strays_by_address_.equal_range(peer.path.peer.address());
       at != end && tried < most_strays_a_link; ++at) {
    const Datagrams::Item& stray = *at->second;
    const std::string_view datagram = strays_.collected.bytes(stray);
    if (!peer.losses.is_ahead(record_number(datagram))) continue;
    ++tried;
    if (!take(player, datagram, stray.arrived)) continue;
    if (peer.probe && peer.probe->path.peer == stray.path.peer &&
        player.session.path_response() == peer.probe->challenge) {
      peer.probe.reset();
      peer.heard = stray.arrived;
      socket_->unroute(std::exchange(peer.path, stray.path).peer, peer.inbox);
      return socket_->route(peer.path.peer, peer.inbox);
    }
    challenge_path(peer, stray);
  }
}

void PacketRouter::listen(Players players, Time now) {
  inboxes_.clear();
  for (const std::shared_ptr<Player>& player : players) {
    if (!player->peer) continue;
    warm_object(player->peer->dtls);
    inboxes_.push_back(&player->peer->inbox);
  }
  socket_->collect(inboxes_);
  for (const Inbox* inbox : inboxes_) inbox->collected.warm();

  for (const std::shared_ptr<Player>& player : players) {
    if (!player->peer) continue;
    const Datagrams& collected = player->peer->inbox.collected;
    for (const Datagrams::Item& item : collected.items()) {
      if (take(*player, collected.bytes(item), item.arrived)) player->peer->heard = item.arrived;
    }
    if (now - player->peer->heard > silent_before_moving) follow_strays(*player);
    if (now - player->peer->heard > link_patience) disconnect(*player);
  }
}

void PacketRouter::flush() {
  socket_->send(outgoing_);
  outgoing_.clear();
}

void PacketRouter::gather_strays() {
  socket_->collect(strays_);
  strays_by_address_.clear();
  for (const Datagrams::Item& stray : strays_.collected.items())
    strays_by_address_.emplace(stray.path.peer.address(), &stray);
}

void PacketRouter::offer_stray(const Datagrams::Item& item, std::string_view datagram) {
  socket_->forward(item, datagram, strays_);
}

}  // namespace ironwake::server
