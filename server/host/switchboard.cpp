#include "server/host/switchboard.hpp"

#include "shared/net/secrets.hpp"

namespace ironwake {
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

void Switchboard::connect(Player& player, std::shared_ptr<Link> link) {
  disconnect(player);
  Link& joined = *(player.link = std::move(link));
  joined.dtls.transmit = [this, &joined](std::string_view datagram) { outgoing_.add(joined.path, datagram); };
  player.line.transmit = [&joined](std::string_view packet) { joined.dtls.send(packet); };
  joined.heard = Clock::now();
  vitals_->connected += player.seat ? 1 : 0;
  port_->route(joined.path.peer, joined.inbox);
}

void Switchboard::disconnect(Player& player) {
  if (!player.link) return;
  port_->unroute(player.link->path.peer, player.link->inbox);
  vitals_->connected -= player.seat ? 1 : 0;
  player.line.transmit = nullptr;
  player.link.reset();
}

bool Switchboard::take(Player& player, std::string_view datagram, Time arrived) {
  Link& link = *player.link;
  bool genuine = false;
  const auto deliver = [&](std::string_view packet) {
    genuine = true;
    if (const std::uint64_t lost = link.gaps.note(record_number(datagram))) vitals_->lost_packets.add(lost);
    player.line.receive(packet, arrived);
  };
  link.dtls.receive(datagram, std::cref(deliver));
  return genuine;
}

void Switchboard::challenge_path(Link& link, const Datagrams::Item& stray) {
  if (!link.probe || link.probe->path.peer != stray.path.peer) link.probe = {stray.path, secret_number()};
  const std::string packet = path_challenge_packet(link.probe->challenge);
  link.probe->credit_bytes += stray.size;
  if (link.probe->credit_bytes < packet.size() + dtls_overhead_bytes) return;
  link.probe->credit_bytes -= packet.size() + dtls_overhead_bytes;
  const Path proven = std::exchange(link.path, stray.path);
  link.dtls.send(packet);
  link.path = proven;
}

/// The address stays the one that the handshake proved, and the port must answer a challenge, so nobody can
/// aim snapshots at a stranger.
void Switchboard::follow_strays(Player& player) {
  Link& link = *player.link;
  int tried = 0;
  for (auto [at, end] = strays_by_address_.equal_range(link.path.peer.address());
       at != end && tried < most_strays_a_link; ++at) {
    const Datagrams::Item& stray = *at->second;
    const std::string_view datagram = strays_.collected.bytes(stray);
    if (!link.gaps.is_ahead(record_number(datagram))) continue;
    ++tried;
    if (!take(player, datagram, stray.arrived)) continue;
    if (link.probe && link.probe->path.peer == stray.path.peer &&
        player.line.path_response() == link.probe->challenge) {
      link.probe.reset();
      link.heard = stray.arrived;
      port_->unroute(std::exchange(link.path, stray.path).peer, link.inbox);
      return port_->route(link.path.peer, link.inbox);
    }
    challenge_path(link, stray);
  }
}

void Switchboard::listen(Players players, Time now) {
  inboxes_.clear();
  for (const std::shared_ptr<Player>& player : players) {
    if (!player->link) continue;
    warm_object(player->link->dtls);
    inboxes_.push_back(&player->link->inbox);
  }
  port_->collect(inboxes_);
  for (const Inbox* inbox : inboxes_) inbox->collected.warm();

  for (const std::shared_ptr<Player>& player : players) {
    if (!player->link) continue;
    const Datagrams& collected = player->link->inbox.collected;
    for (const Datagrams::Item& item : collected.items()) {
      if (take(*player, collected.bytes(item), item.arrived)) player->link->heard = item.arrived;
    }
    if (now - player->link->heard > silent_before_moving) follow_strays(*player);
    if (now - player->link->heard > link_patience) disconnect(*player);
  }
}

void Switchboard::flush() {
  port_->send(outgoing_);
  outgoing_.clear();
}

void Switchboard::gather_strays() {
  port_->collect(strays_);
  strays_by_address_.clear();
  for (const Datagrams::Item& stray : strays_.collected.items())
    strays_by_address_.emplace(stray.path.peer.address(), &stray);
}

void Switchboard::offer_stray(const Datagrams::Item& item, std::string_view datagram) {
  port_->forward(item, datagram, strays_);
}

}  // namespace ironwake
