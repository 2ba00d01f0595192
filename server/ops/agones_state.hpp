// What a server should be telling Agones. It takes news and the time, and has no socket or clock.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "server/net/server_metrics.hpp"

namespace ironwake::server {

/// The GameServer's counter "players".
struct PlayerCounter {
  std::int64_t count = 0;
  std::int64_t capacity = 0;

  bool operator==(const PlayerCounter&) const = default;
};

/// What matters of the GameServer resource.
struct GameServerNews {
  std::string state;
  std::string last_allocated;  ///< Changes with each allocation.
  std::optional<PlayerCounter> counter;
};

class AgonesState {
 public:
  enum class State { ready, allocated };

  /// What Agones has yet to be told.
  struct Duty {
    std::optional<State> state;
    std::optional<PlayerCounter> counter;
  };

  /// A place that was allocated counts as taken until somebody joins, or for this long.
  static constexpr Duration place_held = std::chrono::seconds(60);

  void observe(const GameServerNews& news, Time now);

  /// Takes it that the caller will tell Agones all of it.
  Duty take_duty(const Occupancy& occupancy, Time now);

  /// Hands back what could not be told.
  void failed(const Duty& duty);

 private:
  GameServerNews seen_;
  std::optional<State> state_;
  std::optional<PlayerCounter> counter_;
  std::deque<Time> promises_;  ///< When each held place lapses.
  std::uint64_t joins_ = 0;
  bool own_allocation_ = false;  ///< Our own call comes back as news, and promises nobody a place.
};

}  // namespace ironwake::server
