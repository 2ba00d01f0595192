// A player on a real server, for tests that use real sockets.
#pragma once

#include "server/net/server.hpp"
#include "shared/transport/connection.hpp"
#include "shared/udp/udp_network.hpp"

namespace ironwake::server {

inline ServerSettings on_loopback(int team_size = 1) {
  return {.bind = "127.0.0.1", .port = 0, .team_size = team_size, .map_cells = 256, .seed = 1};
}

inline Address address_of(const Server& server) { return {"127.0.0.1", server.port()}; }

/// Returns whether `done` came true, given far longer than it should need.
inline bool run_until(Network& network, const std::function<bool()>& done) {
  for (const Time deadline = Clock::now() + std::chrono::seconds(60); !done();) {
    if (Clock::now() > deadline) return false;
    network.run_until(Clock::now() + std::chrono::milliseconds(5));
  }
  return true;
}

struct TestPlayer {
  TestPlayer(Network& network, const Address& server, const JoinOptions& joining = {"Ada"},
             const Credentials& credentials = {})
      : connection(network, server, joining, credentials) {
    connection.session().on_snapshot = [this](const Snapshot& snapshot, Time) { last = snapshot; };
  }

  /// Waits for that many more ticks of snapshots.
  bool plays(Network& network, Tick span = 3) {
    const Tick until = last.view.tick + span;
    return run_until(network,
                     [&] { return last.view.tick >= until || connection.state() == LinkState::failed; }) &&
           connection.state() == LinkState::connected;
  }

  SeatId seat() { return connection.session().match_info()->seat.value(); }

  Connection connection;
  Snapshot last;
};

}  // namespace ironwake::server
