#include "server/host/switchboard.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;

/// A link this silent is dropped. Its player keeps the seat, and can come back on another.
constexpr Duration link_patience = 5s;

/// Only a link this silent is looked for at another port, so a copy of a packet cannot move a busy one.
/// A copy can move a quiet one only if the packet itself was lost, and the player's next moves it back.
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
    link.heard = arrived;
    if (const std::uint64_t lost = link.gaps.note(record_number(datagram))) vitals_->lost_packets.add(lost);
    player.line.receive(packet, arrived);
  };
  link.dtls.receive(datagram, std::cref(deliver));
  return genuine;
}

/// The address stays the one that the handshake proved, so nobody can aim snapshots at a stranger.
void Switchboard::follow_strays(Player& player) {
  Link& link = *player.link;
  int tried = 0;
  for (auto [at, end] = strays_by_address_.equal_range(link.path.peer.address()); at != end; ++at) {
    const Datagrams::Item& stray = *at->second;
    const std::string_view datagram = strays_.collected.bytes(stray);
    if (!link.gaps.is_ahead(record_number(datagram))) continue;
    if (take(player, datagram, stray.arrived)) {
      port_->unroute(std::exchange(link.path, stray.path).peer, link.inbox);
      return port_->route(link.path.peer, link.inbox);
    }
    if (++tried == most_strays_a_link) return;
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
    for (const Datagrams::Item& item : collected.items()) take(*player, collected.bytes(item), item.arrived);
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
