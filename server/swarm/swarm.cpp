#include "server/swarm/swarm.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include "server/swarm/remote_bot.hpp"
#include "shared/rules/data_folder.hpp"

namespace ironwake::server {
namespace {

/// Clients join a few at a time, so that the swarm's own handshakes do not hold up those that are playing.
constexpr Duration joining_period = std::chrono::milliseconds(20);
constexpr int joining_together = 8;

JoinOptions joining_as(const SwarmSettings& settings, std::size_t number) {
  static const Rules stock = load_rules();
  Random random(number);
  JoinOptions joining{.name = fmt::format("{} {}", settings.name, number), .room_code = settings.room_code};
  for (const ClassId id : choose_fleet(stock, random)) joining.fleet.push_back(stock[id].id);
  return joining;
}

}  // namespace

struct Swarm::Client {
  Client(Network& network, const Address& server, const SwarmSettings& settings, std::size_t number)
      : connection(network, server, joining_as(settings, number), settings.credentials),
        bot(connection.session(), number) {
    connection.session().on_notice = [this](const Notice& notice) { bot.hear(notice); };
    connection.session().on_snapshot = [this](const Snapshot& snapshot, Time arrived) {
      if (snapshots++ > 0) longest_gap = std::max(longest_gap, arrived - last_snapshot);
      last_snapshot = arrived;
      for (const Contact& ship : snapshot.view.units)
        ships_seen += ship.presence != Presence::absent && ship.ship_class != base_class ? 1 : 0;
      shots_seen +=
          static_cast<std::uint64_t>(std::ranges::count(snapshot.view.shots, Fate::live, &Shot::fate));
      bot.see(snapshot);
    };
  }

  void add_to(SwarmReport& sum) const {
    const bool failed = connection.state() == LinkState::failed;
    if (failed && sum.failure.empty()) {
      sum.failure = connection.failure();
      if (connection.obstacle() != Obstacle::none)
        sum.failure += " Its key is " + connection.server_key() + ".";
    }
    sum.traffic.bytes_down += connection.traffic().bytes_down;
    sum.traffic.bytes_up += connection.traffic().bytes_up;
    sum.traffic.rejoins += connection.traffic().rejoins;
    if (snapshots == 0) return;
    ++sum.connected;
    sum.dropped += failed ? 1 : 0;
    sum.snapshots += snapshots;
    sum.ships_seen += ships_seen;
    sum.shots_seen += shots_seen;
    sum.longest_gap = std::max({sum.longest_gap, longest_gap, Clock::now() - last_snapshot});
  }

  Connection connection;
  Time leaves = Time::max();
  RemoteBot bot;
  std::uint64_t snapshots = 0;
  std::uint64_t ships_seen = 0;
  std::uint64_t shots_seen = 0;
  Time last_snapshot;
  Duration longest_gap{};
};

void allow_many_sockets() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

Swarm::Swarm(Address server, SwarmSettings settings)
    : server_(std::move(server)), settings_(std::move(settings)) {
  allow_many_sockets();
}

Swarm::~Swarm() = default;

bool Swarm::has_room() const {
  const auto state = [](const Client& client) { return client.connection.state(); };
  return std::ssize(clients_) < settings_.clients &&
         std::ranges::count(clients_, LinkState::connecting, state) < settings_.most_connecting;
}

void Swarm::add_client() {
  Client& client = clients_.emplace_back(network_, server_, settings_, ++joined_);
  if (settings_.stay_s > 0)
    client.leaves = Clock::now() + from_seconds(settings_.stay_s * random_.between(0.1F, 1.9F));
}

void Swarm::play_for(Duration span) {
  const Time end = Clock::now() + span;
  for (Time now = Clock::now(); now < end; now = Clock::now()) {
    clients_.remove_if([&](const Client& client) {
      if (now < client.leaves || client.snapshots == 0) return false;
      client.add_to(departed_);
      ++departed_.left;
      return true;
    });
    for (int added = 0; added < joining_together && has_room(); ++added) add_client();
    network_.run_until(std::min(end, now + joining_period));
    if (has_failed()) return;
  }
}

bool Swarm::has_failed() const {
  return std::ranges::all_of(
      clients_, [](const Client& client) { return client.connection.state() == LinkState::failed; });
}

SwarmReport Swarm::report() const {
  SwarmReport sum = departed_;
  for (const Client& client : clients_) client.add_to(sum);
  return sum;
}

}  // namespace ironwake::server
