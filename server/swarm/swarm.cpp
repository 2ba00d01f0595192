#include "server/swarm/swarm.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include "server/swarm/crew.hpp"
#include "shared/rules/data.hpp"

namespace ironwake {
namespace {

/// Clients join a few at a time, so that the swarm's own handshakes do not hold up those that are playing.
constexpr Duration joining_period = std::chrono::milliseconds(20);
constexpr int joining_together = 8;

Joining joining_as(const SwarmSettings& settings, std::size_t number) {
  static const Rules stock = load_rules();
  Random random(number);
  Joining joining{.name = fmt::format("{} {}", settings.name, number), .room_code = settings.room_code};
  for (const ClassId id : choose_fleet(stock, random)) joining.fleet.push_back(stock[id].id);
  return joining;
}

}  // namespace

struct Swarm::Client {
  Client(Network& network, const Address& server, const SwarmSettings& settings, std::size_t number)
      : connection(network, server, joining_as(settings, number), settings.credentials),
        crew(connection.session(), number) {
    connection.session().on_notice = [this](const Notice& notice) { crew.hear(notice); };
    connection.session().on_snapshot = [this](const Snapshot& snapshot, Time arrived) {
      if (snapshots++ > 0) longest_gap = std::max(longest_gap, arrived - last_snapshot);
      last_snapshot = arrived;
      for (const Contact& ship : snapshot.view.ships)
        ships_seen += ship.presence != Presence::absent && !is_base(ship.id) ? 1 : 0;
      shots_seen +=
          static_cast<std::uint64_t>(std::ranges::count(snapshot.view.shots, Fate::live, &Shot::fate));
      crew.see(snapshot);
    };
  }

  Connection connection;
  Crew crew;
  std::uint64_t snapshots = 0;
  std::uint64_t ships_seen = 0;
  std::uint64_t shots_seen = 0;
  Time last_snapshot;
  Duration longest_gap{};
};

Swarm::Swarm(Address server, SwarmSettings settings)
    : server_(std::move(server)), settings_(std::move(settings)) {
  // Each client has a socket, and the usual limit is 1,024 of them.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

Swarm::~Swarm() = default;

void Swarm::play_for(Duration span) {
  const Time end = Clock::now() + span;
  const auto has_failed = [](const Client& client) { return client.connection.state() == LinkState::failed; };
  while (Clock::now() < end) {
    for (int added = 0; added < joining_together && std::ssize(clients_) < settings_.clients; ++added) {
      clients_.emplace_back(network_, server_, settings_, clients_.size() + 1);
    }
    network_.run_until(std::min(end, Clock::now() + joining_period));
    if (std::ranges::all_of(clients_, has_failed)) return;
  }
}

SwarmReport Swarm::report() const {
  SwarmReport sum;
  const Time now = Clock::now();
  for (const Client& client : clients_) {
    const bool failed = client.connection.state() == LinkState::failed;
    if (failed && sum.failure.empty()) {
      sum.failure = client.connection.failure();
      if (client.connection.obstacle() != Obstacle::none)
        sum.failure += " Its key is " + client.connection.server_key() + ".";
    }
    sum.traffic.bytes_down += client.connection.traffic().bytes_down;
    sum.traffic.bytes_up += client.connection.traffic().bytes_up;
    sum.traffic.rejoins += client.connection.traffic().rejoins;
    if (client.snapshots == 0) continue;
    ++sum.connected;
    sum.dropped += failed ? 1 : 0;
    sum.snapshots += client.snapshots;
    sum.ships_seen += client.ships_seen;
    sum.shots_seen += client.shots_seen;
    sum.longest_gap = std::max({sum.longest_gap, client.longest_gap, now - client.last_snapshot});
  }
  return sum;
}

}  // namespace ironwake
