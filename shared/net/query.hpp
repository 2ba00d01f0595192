// Asks a server how it is, without joining.
#pragma once

#include "shared/net/address.hpp"

namespace ironwake {

struct ServerStatus {
  std::string name;
  std::string version;
  std::uint32_t protocol = 0;
  std::uint32_t players = 0;
  std::uint32_t matches = 0;
  std::uint32_t team_size = 0;
};

/// Waits a few seconds at most. Throws std::runtime_error, in words for a user, when there is no answer.
ServerStatus query_server(const Address& server);

}  // namespace ironwake
