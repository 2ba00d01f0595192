// Works out whom an operator means by the text after `kick` or `ban`: an id, a name or an address.
#pragma once

#include "server/ops/address_range.hpp"
#include "server/rooms/server_listing.hpp"

namespace ironwake::server {

struct Subject {
  std::string text;
  std::string kind;  ///< "id", "name" or "address". Empty when the operator did not say.
};

// Both throw InputError when it means nobody, or more than one; the message then says how to choose.

PlayerEntry player_to_kick(const ServerListing& listing, const Subject& subject);

/// Players who have left count too.
AddressRange range_to_ban(const std::function<ServerListing()>& take_census, const Subject& subject);

}  // namespace ironwake::server
