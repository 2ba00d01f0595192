#include "server/in_process/memory_link.hpp"

namespace ironwake::server {

void MemoryLink::receive(Room& room, std::string_view packet, Time now) {
  if (player) return player->session.receive(packet, now);
  std::optional<JoinRequest> request = read_join_request(packet);
  if (!request) return;
  request->address_group = address_group;
  request->is_local = is_local;
  player = room.admit(*request, now);
  if (player) player->session.transmit = transmit;
}

}  // namespace ironwake::server
