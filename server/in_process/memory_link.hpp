// A room's end of a link whose packets never leave this process, and so need no handshake.
#pragma once

#include "server/rooms/room.hpp"

namespace ironwake::server {

struct MemoryLink {
  /// Takes a packet from the player. Their Hello seats them, if there is a place. Throws what Room::admit()
  /// does.
  void receive(Room& room, std::string_view packet, Time now);

  /// Is given each packet for the player, in the middle of the room's tick.
  std::function<void(std::string_view)> transmit;

  // Where the player counts as coming from.
  std::string address_group;
  bool is_local = true;

  std::shared_ptr<Player> player;  ///< Null until they are seated.
};

}  // namespace ironwake::server
