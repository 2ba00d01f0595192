// A bot at the far end of a ClientSession.
#pragma once

#include "server/ai/bot.hpp"
#include "shared/protocol/client_session.hpp"

namespace ironwake::server {

/// Pass it what the session's handlers are given, and it sends its orders through that session.
class RemoteBot {
 public:
  RemoteBot(ClientSession& session, std::uint64_t seed) : session_(&session), random_(seed) {}

  void see(const Snapshot& snapshot);
  void hear(const Notice& notice);

 private:
  ClientSession* session_;
  Random random_;
  std::shared_ptr<const MatchInfo> match_info_;
  std::optional<Bot> bot_;
  Tick stirred_ = 0;
};

}  // namespace ironwake::server
