// A player's packets over UDP and DTLS. Each call to the server has a fresh socket, and the first to finish
// its handshake carries the packets.
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/steady_timer.hpp>
#include <fmt/format.h>

#include "shared/protocol/protocol.hpp"
#include "shared/udp/dtls.hpp"
#include "shared/udp/udp_network.hpp"

namespace ironwake {
namespace {

using namespace std::chrono_literals;
using asio::ip::udp;

/// If a server that has shaken hands is too busy to seat us, more handshakes would not help it.
constexpr Duration call_busy_server_after = 6s;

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

/// Its handlers keep it alive, so that it can be closed and let go at any time.
class UdpTransport final : public Transport, public std::enable_shared_from_this<UdpTransport> {
 public:
  UdpTransport(asio::io_context& context, Address server)
      : context_(context), server_(std::move(server)), resolver_(context), timer_(context) {}

  void start(Listener& listener) override {
    listener_ = &listener;
    resolver_.async_resolve(
        name_to_resolve(server_), std::to_string(server_.port), udp::resolver::numeric_service,
        [self = shared_from_this()](std::error_code error, const udp::resolver::results_type& found) {
          if (self->listener_ != nullptr) self->resolved(error, found);
        });
  }

  void poll(Time /*now*/) override {
    if (const std::shared_ptr<Call> call = current_) drain(call);
  }

  void send(std::string_view packet) override {
    if (current_) current_->dtls.send(packet);
  }

  void seek(Time now) override {
    const bool all_failed = std::ranges::all_of(calls_, [](const auto& call) { return bool(call->error); });
    const bool untried = calls_placed_ < endpoints_.size();
    if (!current_ && all_failed && !untried) return listener_->fail(why_unreachable());
    Duration wait = untried ? (all_failed ? 0ms : next_address_after) : call_again_after;
    if (current_ && !heard_) wait = call_busy_server_after;
    if (now - called_ >= wait || heard_ > called_) place_call(now);
    for (const std::shared_ptr<Call>& call : calls_) {
      if (call->socket.is_open() && call->dtls.transmit) call->dtls.retry();
    }
  }

  void close() override {
    listener_ = nullptr;
    replace_current(nullptr);
    timer_.cancel();
    resolver_.cancel();
  }

 private:
  void resolved(std::error_code error, const udp::resolver::results_type& found) {
    if (error) {
      return listener_->fail(
          fmt::format(R"(The address "{}" cannot be found. Check its spelling.)", server_.host));
    }
    endpoints_.assign(found.begin(), found.end());
    tick();
  }

  void tick() {
    listener_->tick(Clock::now());
    if (listener_ == nullptr) return;
    timer_.expires_after(tick_period);
    timer_.async_wait([self = shared_from_this()](std::error_code) {
      if (self->listener_ != nullptr) self->tick();
    });
  }

  [[nodiscard]] std::string why_unreachable() const {
    const std::string where = to_string(server_);
    const bool refused = std::ranges::any_of(
        calls_, [](const auto& call) { return call->error == asio::error::connection_refused; });
    return refused ? fmt::format("No server is running at {}.", where)
                   : fmt::format("{} cannot be reached: {}.", where, calls_.back()->error.message());
  }

  void hang_up() {
    for (const std::shared_ptr<Call>& call : calls_) call->socket.close(call->error);
    calls_.clear();
  }

  void replace_current(const std::shared_ptr<Call>& call) {
    std::erase(calls_, call);
    if (current_) calls_.push_back(current_);
    hang_up();
    current_ = call;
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
      if (call != current_) return;
      heard_ = Clock::now();
      hang_up();
      answer = listener_->receive(packet, *heard_) || answer;
    };
    while (call->socket.is_open()) {
      std::error_code error;
      const std::size_t size = call->socket.receive(asio::buffer(datagram), 0, error);
      if (error && error != asio::error::would_block) call->error = error;
      if (error) break;
      traffic.bytes_down += size;
      if (size <= max_datagram_bytes) call->dtls.receive({datagram.data(), size}, deliver);
      if (listener_ == nullptr) return;
      if (call == current_ || !call->dtls.established()) continue;
      replace_current(call);
      called_ = Clock::now();
      listener_->opened(call->dtls.server_fingerprint(), called_);
    }
    if (answer && listener_ != nullptr) listener_->speak(Clock::now());
  }

  asio::io_context& context_;
  Address server_;
  Listener* listener_ = nullptr;  ///< Null once it is closed.
  udp::resolver resolver_;
  asio::steady_timer timer_;
  std::vector<udp::endpoint> endpoints_;
  std::shared_ptr<Call> current_;             ///< The one that carries the packets.
  std::vector<std::shared_ptr<Call>> calls_;  ///< Those that are still shaking hands.
  std::size_t calls_placed_ = 0;
  std::optional<Time> heard_;
  Time called_;
};

}  // namespace

std::shared_ptr<Transport> UdpNetwork::make_transport(const Address& server) {
  return std::make_shared<UdpTransport>(*context_, server);
}

}  // namespace ironwake
