#include "tests/support/virtual_network.hpp"

#include "shared/udp/dtls.hpp"

namespace ironwake::server {

VirtualNetwork::VirtualNetwork(const ServerSettings& settings, std::uint64_t seed)
    : assets_(settings), room_(assets_, seed), random_(seed, 1) {}

VirtualNetwork::Client& VirtualNetwork::join(const JoinOptions& joining, LinkFaults quality) {
  Client& client = clients_.emplace_back(joining, quality);
  client.transmit = [this, &client](std::string_view bytes) { post({&client, true, std::string(bytes)}); };
  speak(client);
  return client;
}

void VirtualNetwork::post(const Packet& packet) {
  Client& client = *packet.client;
  if (packet.down) client.bytes_down += packet.bytes.size() + dtls_overhead_bytes;
  client.largest_datagram = std::max(client.largest_datagram, packet.bytes.size() + dtls_overhead_bytes);
  for (const Duration delay : client.quality.delays(random_)) in_flight_.emplace(now_ + delay, packet);
}

void VirtualNetwork::send_up(Client& client, std::string_view packet) {
  post({&client, false, std::string(packet)});
}

void VirtualNetwork::speak(Client& client) {
  std::string packet(client.session.next_packet(now_));
  client.on_speaking(packet);
  send_up(client, packet);
}

void VirtualNetwork::arrive(const Packet& packet) {
  Client& client = *packet.client;
  if (packet.down) {
    if (client.session.receive(packet.bytes, now_)) speak(client);
  } else {
    client.is_local = client.address_group == "home";
    client.receive(room_, packet.bytes, now_);
  }
}

void VirtualNetwork::run_for(Duration span) {
  const Time end = now_ + span;
  while (true) {
    const bool packet_next = !in_flight_.empty() && in_flight_.begin()->first <= next_tick_;
    const Time next = packet_next ? in_flight_.begin()->first : next_tick_;
    if (next > end) break;
    now_ = next;
    if (packet_next) {
      arrive(in_flight_.extract(in_flight_.begin()).mapped());
      continue;
    }
    next_tick_ += tick_period;
    room_.tick(now_);
    for (Client& client : clients_) {
      if (client.session.is_overdue(now_)) speak(client);
    }
  }
  now_ = end;
}

}  // namespace ironwake::server
