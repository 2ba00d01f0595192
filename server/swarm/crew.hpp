// A bot at the far end of a Session.
#pragma once

#include "server/ai/bot.hpp"
#include "shared/net/session.hpp"

namespace ironwake {

/// Pass it what the session's handlers are given, and it sends its orders through that session.
class Crew {
 public:
  Crew(Session& session, std::uint64_t seed) : session_(&session), random_(seed) {}

  void see(const Snapshot& snapshot);
  void hear(const Notice& notice);

 private:
  Session* session_;
  Random random_;
  std::shared_ptr<const Briefing> briefing_;
  std::optional<Bot> bot_;
  Tick stirred_ = 0;
};

}  // namespace ironwake
