#include "shared/transport/connection.hpp"

#include <cstdio>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/steady_timer.hpp>
#include <fmt/format.h>

#include "shared/protocol/protocol.hpp"
#include "shared/protocol/secrets.hpp"
#include "shared/transport/dtls.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;
using asio::ip::udp;

constexpr Duration first_patience = 8s;
constexpr Duration rejoin_patience = 60s;

/// A server that has shaken hands is there. If it is too busy to seat us, more handshakes would not help it.
constexpr Duration seating_patience = 30s;
constexpr Duration call_busy_server_after = 6s;

/// After this long with no packet, the server is called again from a fresh socket. That takes four round
/// trips, so a distant server is called sooner.
Duration silence_borne(Duration round_trip) {
  return std::clamp<Duration>(900ms - 5 * round_trip, 320ms, 700ms);
}

/// A call that is still unanswered is joined by another, to the host's next address if it has several.
constexpr Duration next_address_after = 300ms;
constexpr Duration call_again_after = 2s;
constexpr std::size_t most_calls = 4;

const DtlsContext& client_context() {
  static const DtlsContext context = DtlsContext::for_client();
  return context;
}

/// One socket, and the DTLS link on it.
struct Call {
  explicit Call(asio::io_context& context) : socket(context) {}
  udp::socket socket;
  DtlsLink dtls{client_context()};
  std::error_code error;
};

}  // namespace

Network::Network() : context_(std::make_unique<asio::io_context>(1)) {}
Network::~Network() = default;

void Network::run_until(Time deadline) {
  // The timer also keeps the loop from returning early when there are no connections.
  const auto due = std::make_shared<bool>(false);
  asio::steady_timer timer(*context_, deadline);
  timer.async_wait([due](std::error_code) { *due = true; });
  context_->restart();
  while (!*due) context_->run_one();
}

class Connection::Impl : public std::enable_shared_from_this<Impl> {
 public:
  Impl(asio::io_context& context, Address server, const JoinOptions& joining, Credentials credentials)
      : session(joining),
        context_(context),
        server_(std::move(server)),
        credentials_(std::move(credentials)),
        resolver_(context),
        timer_(context) {
    if (joining.watch)
      credentials_.secret.clear();  // A watcher must not come back as the commander they were.
  }

  void start() {
    resolver_.async_resolve(
        name_to_resolve(server_), std::to_string(server_.port), udp::resolver::numeric_service,
        [self = shared_from_this()](std::error_code error, const udp::resolver::results_type& found) {
          if (self->state != LinkState::failed) self->resolved(error, found);
        });
  }

  void leave() {
    for (int repeat = 0; current_ && repeat < last_word_repeats; ++repeat)
      current_->dtls.send(session.farewell());
    fail("You left the server.");
  }

  ClientSession session;
  LinkState state = LinkState::connecting;
  std::string failure;
  Obstacle obstacle = Obstacle::none;
  std::string server_key;
  Traffic traffic;

 private:
  void fail(std::string why) {
    if (state != LinkState::failed) failure = std::move(why);
    state = LinkState::failed;
    if (current_) calls_.push_back(std::exchange(current_, nullptr));
    hang_up();
    timer_.cancel();
    resolver_.cancel();
  }

  void hang_up() {
    for (const std::shared_ptr<Call>& call : calls_) call->socket.close(call->error);
    calls_.clear();
  }

  void resolved(std::error_code error, const udp::resolver::results_type& found) {
    if (error)
      return fail(fmt::format(R"(The address "{}" cannot be found. Check its spelling.)", server_.host));
    endpoints_.assign(found.begin(), found.end());
    heard_ = Clock::now();
    tick();
  }

  void place_call(Time now) {
    const auto call = std::make_shared<Call>(context_);
    if (calls_.size() == std::max(most_calls, endpoints_.size())) {
      calls_.front()->socket.close(calls_.front()->error);
      calls_.erase(calls_.begin());
    }
    calls_.push_back(call);
    called_ = now;
    call->socket.connect(endpoints_[calls_placed_++ % endpoints_.size()], call->error);
    if (call->error) return;
    call->socket.non_blocking(true);
    call->dtls.transmit = [this, &line = *call](std::string_view datagram) {
      std::error_code error;
      traffic.bytes_up += line.socket.send(asio::buffer(datagram), 0, error);
      if (error && error != asio::error::would_block) line.error = error;
    };
    call->dtls.call();
    await(call);
  }

  void await(const std::shared_ptr<Call>& call) {
    call->socket.async_wait(udp::socket::wait_read, [self = shared_from_this(), call](std::error_code error) {
      if (error) return;
      self->drain(call);
      if (call->socket.is_open()) self->await(call);
    });
  }

  void drain(const std::shared_ptr<Call>& call) {
    std::array<char, max_datagram_bytes + 1> datagram;
    bool answer = false;
    const DtlsLink::Sink deliver = [&](std::string_view packet) {
      if (call == current_) answer = hear(packet) || answer;
    };
    while (call->socket.is_open()) {
      std::error_code error;
      const std::size_t size = call->socket.receive(asio::buffer(datagram), 0, error);
      if (error && error != asio::error::would_block) call->error = error;
      if (error) break;
      traffic.bytes_down += size;
      if (size <= max_datagram_bytes) call->dtls.receive({datagram.data(), size}, deliver);
      if (call != current_ && call->dtls.established()) adopt(call);
    }
    if (session.refusal_id() == PhraseId::password_needed || session.refusal_id() == PhraseId::wrong_password)
      obstacle = Obstacle::password;
    if (!session.refusal().empty()) return fail(session.refusal());
    if (answer) speak(Clock::now());
  }

  bool hear(std::string_view packet) {
    heard_ = Clock::now();
    state = LinkState::connected;
    hang_up();
    return session.receive(packet, heard_);
  }

  /// Moves the session to a call whose handshake is done.
  void adopt(const std::shared_ptr<Call>& call) {
    const std::string known = server_key.empty() ? credentials_.server_key : server_key;
    server_key = call->dtls.server_fingerprint();
    if (!known.empty() && known != server_key) {
      obstacle = Obstacle::changed_key;
      return fail(fmt::format("The server at {} has another key than it had before.", to_string(server_)));
    }
    if (!credentials_.secret.empty())
      session.set_token(derive_secret(credentials_.secret, server_key).substr(0, token_bytes));
    if (!credentials_.server_key.empty()) session.set_password(credentials_.password);
    std::erase(calls_, call);
    if (current_) {
      calls_.push_back(current_);
      ++traffic.rejoins;
    }
    hang_up();
    current_ = call;
    called_ = Clock::now();
    session.greet();
    speak(called_);
  }

  void speak(Time now) {
    if (current_) current_->dtls.send(session.next_packet(now));
  }

  /// Gives up when there is no hope, and otherwise keeps calls to the server going.
  void seek(Time now) {
    const bool first = state == LinkState::connecting;
    const std::string where = to_string(server_);
    if (!first) state = LinkState::reconnecting;
    if (now - heard_ > (!first ? rejoin_patience : current_ ? seating_patience : first_patience)) {
      return fail(
          first ? fmt::format("No answer from {}. Check the address, and that UDP port {} is open there.",
                              where, server_.port)
                : fmt::format("The connection to {} was lost.", where));
    }
    const bool all_failed = std::ranges::all_of(calls_, [](const auto& call) { return bool(call->error); });
    const bool untried = calls_placed_ < endpoints_.size();
    if (first && !current_ && all_failed && !untried) {
      const bool refused = std::ranges::any_of(
          calls_, [](const auto& call) { return call->error == asio::error::connection_refused; });
      return fail(refused ? fmt::format("No server is running at {}.", where)
                          : fmt::format("{} cannot be reached: {}.", where, calls_.back()->error.message()));
    }
    Duration wait = untried ? (all_failed ? 0ms : next_address_after) : call_again_after;
    if (first && current_) wait = call_busy_server_after;
    if (now - called_ >= wait || (calls_.empty() && called_ < heard_)) place_call(now);
    for (const std::shared_ptr<Call>& call : calls_) {
      if (call->socket.is_open() && call->dtls.transmit) call->dtls.retry();
    }
  }

  void tick() {
    const Duration silence = silence_borne(session.round_trip());
    // After a stall of this program's own, the packets that it missed are waiting in the socket.
    if (const std::shared_ptr<Call> call = current_; call && Clock::now() - heard_ > silence) drain(call);
    const Time now = Clock::now();
    if (state != LinkState::failed && (state == LinkState::connecting || now - heard_ > silence)) seek(now);
    if (state == LinkState::failed) return;
    if (state != LinkState::connected || session.is_overdue(now)) speak(now);
    timer_.expires_after(tick_period);
    timer_.async_wait([self = shared_from_this()](std::error_code error) {
      if (!error) self->tick();
    });
  }

  asio::io_context& context_;
  Address server_;
  Credentials credentials_;
  udp::resolver resolver_;
  asio::steady_timer timer_;
  std::vector<udp::endpoint> endpoints_;
  std::shared_ptr<Call> current_;             ///< The one that carries the session.
  std::vector<std::shared_ptr<Call>> calls_;  ///< Those that are still shaking hands.
  std::size_t calls_placed_ = 0;
  Time heard_;
  Time called_;
};

Connection::Connection(Network& network, const Address& server, const JoinOptions& joining,
                       Credentials credentials)
    : impl_(std::make_shared<Impl>(network.context(), server, joining, std::move(credentials))) {
  impl_->start();
}

Connection::~Connection() {
  try {
    impl_->leave();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "Could not leave the server cleanly: %s\n", error.what());
  }
}

ClientSession& Connection::session() { return impl_->session; }
LinkState Connection::state() const { return impl_->state; }
const std::string& Connection::failure() const { return impl_->failure; }
Obstacle Connection::obstacle() const { return impl_->obstacle; }
const std::string& Connection::server_key() const { return impl_->server_key; }
const Traffic& Connection::traffic() const { return impl_->traffic; }

}  // namespace ironwake
