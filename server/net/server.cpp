#include "server/net/server.hpp"

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <asio/use_future.hpp>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/acceptor.hpp"
#include "server/net/heartbeat.hpp"

namespace ironwake::server {
namespace {

constexpr Duration answer_patience = std::chrono::seconds(2);

/// Matches that began together cut their chunks together, and on a shared core packing those must not hold up
/// a tick. Linux gives each thread its own niceness.
constexpr int writer_niceness = 15;

Executor executor_of(asio::thread_pool& thread) {
  return [&thread](std::function<void()> job) { asio::post(thread, std::move(job)); };
}

template <class Answer>
bool comes_by(Time deadline, const std::future<Answer>& answer) {
  return answer.wait_until(deadline) == std::future_status::ready;
}

}  // namespace

class Server::Parts {
 public:
  Parts(const ServerSettings& chosen, ServerHooks hooks)
      : metrics(std::make_shared<ServerMetrics>(chosen.threads)),
        socket(context, chosen.bind, chosen.port, *metrics),
        assets(chosen, {.maps = executor_of(map_maker), .replays = executor_of(replay_writer)}),
        settings(assets.rotation()->settings()),
        dtls(DtlsContext::for_server(chosen.key_file)),
        lobby(context, settings, assets, socket, *metrics, std::move(hooks)),
        acceptor(context, settings, dtls, socket, lobby, *metrics),
        heartbeat(context, metrics->next_beats.back()),
        thread([this] {
          const auto work = asio::make_work_guard(context);
          context.run();
        }) {
    asio::post(replay_writer,
               [] { setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), writer_niceness); });
  }

  ~Parts() { stop(); }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  void stop() {
    if (!thread.joinable()) return;
    context.stop();
    thread.join();
    for (const std::unique_ptr<Shard>& shard : lobby.shards()) shard->stop();
    replay_writer.join();
  }

  std::shared_ptr<ServerMetrics> metrics;
  asio::io_context context{1};
  UdpSocket socket;
  asio::thread_pool map_maker{1};
  asio::thread_pool replay_writer{1};
  ServerAssets assets;
  ServerSettings settings;  ///< The newest. They belong to the acceptor's thread.
  DtlsContext dtls;
  Lobby lobby;
  Acceptor acceptor;
  Heartbeat heartbeat;
  std::thread thread;
};

Server::Server(const ServerSettings& settings, ServerHooks hooks)
    : parts_(std::make_unique<Parts>(settings, std::move(hooks))) {}
Server::~Server() = default;

void Server::stop() { parts_->stop(); }

std::uint16_t Server::port() const { return parts_->socket.number(); }
std::string Server::key() const { return parts_->dtls.fingerprint(); }
std::shared_ptr<const ServerMetrics> Server::metrics() const { return parts_->metrics; }

ServerListing Server::listing() const {
  const Time deadline = Clock::now() + answer_patience;
  ServerListing all;
  for (const std::unique_ptr<Shard>& shard : parts_->lobby.shards()) {
    std::future<ServerListing> answer = shard->listing();
    if (!comes_by(deadline, answer)) throw std::runtime_error("a thread that plays matches does not answer");
    ServerListing part = answer.get();
    std::ranges::move(part.matches, std::back_inserter(all.matches));
    std::ranges::move(part.players, std::back_inserter(all.players));
    std::ranges::move(part.recent, std::back_inserter(all.recent));
  }
  std::ranges::sort(all.matches, {}, &MatchEntry::id);
  std::ranges::sort(all.players, {}, &PlayerEntry::id);
  std::ranges::stable_sort(all.recent, std::greater{}, &PlayerEntry::left);
  all.recent.resize(std::min(all.recent.size(), max_recent_players));
  return all;
}

void Server::kick(std::uint64_t player, const std::string& reason) {
  const Phrase why{PhraseId::kicked, {reason}};
  for (const std::unique_ptr<Shard>& shard : parts_->lobby.shards())
    shard->remove([player, why](const Ticket& who) { return who.player == player ? why : Phrase{}; });
}

std::size_t Server::set_ban_check(const BanCheck& ban_check) {
  // The lobby is told first, so that nobody whom it has just let in can slip past the sweep.
  const auto ban_and_sweep = [&lobby = parts_->lobby, ban_check] {
    lobby.set_ban_check(ban_check);
    std::vector<std::future<std::size_t>> counts;
    for (const std::unique_ptr<Shard>& shard : lobby.shards())
      counts.push_back(shard->remove([ban_check](const Ticket& who) { return ban_check(who.address); }));
    return counts;
  };
  auto sweeps = asio::post(parts_->context, asio::use_future(ban_and_sweep));
  const Time deadline = Clock::now() + answer_patience;
  std::size_t removed = 0;
  if (!comes_by(deadline, sweeps)) return removed;
  for (std::future<std::size_t>& count : sweeps.get()) removed += comes_by(deadline, count) ? count.get() : 0;
  return removed;
}

void Server::say(const std::string& text) {
  for (const std::unique_ptr<Shard>& shard : parts_->lobby.shards())
    shard->for_each_room([text](Room& room) { room.say(text); });
}

void Server::drain() {
  asio::post(parts_->context, [&lobby = parts_->lobby] { lobby.drain(); });
}

void Server::reload(const ServerSettings& settings) {
  parts_->assets.reload(settings);
  asio::post(parts_->context, [&parts = *parts_] {
    parts.settings = parts.assets.rotation()->settings();
    parts.lobby.publish();
  });
}

}  // namespace ironwake::server
