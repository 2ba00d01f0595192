#include "tests/support/relay.hpp"

#include <future>
#include <map>
#include <optional>
#include <thread>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/packaged_task.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

namespace ironwake {

using asio::ip::udp;

class Relay::Parts {
 public:
  using Socket = std::shared_ptr<udp::socket>;

  Parts(std::uint16_t server_port, LinkFaults link, std::uint64_t seed)
      : quality(link), server(asio::ip::address_v4::loopback(), server_port), random_(seed) {
    pass(front, std::nullopt);
    thread_ = std::jthread([this] { context_.run(); });
  }
  ~Parts() { context_.stop(); }
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  /// Does something on the relay's thread, and waits for it.
  template <class Act>
  auto on_thread(Act act) {
    return asio::post(context_, std::packaged_task<decltype(act())()>(std::move(act))).get();
  }

 private:
  asio::io_context context_{1};

 public:
  LinkFaults quality;
  udp::endpoint server;
  asio::ip::address_v4 back_address = asio::ip::address_v4::loopback();
  Socket front = open();
  std::map<udp::endpoint, Socket> backs;  ///< By client.
  Socket last_back;
  std::vector<Datagram> captured;

 private:
  Socket open() {
    auto socket = std::make_shared<udp::socket>(context_, udp::endpoint(back_address, 0));
    socket->non_blocking(true);
    return socket;
  }

  /// `client` is whose back socket this is.
  void pass(const Socket& from, std::optional<udp::endpoint> client) {
    from->async_wait(udp::socket::wait_read, [this, from, client](std::error_code error) {
      while (!error) {
        std::array<char, 4096> bytes;
        udp::endpoint sender;
        const std::size_t size = from->receive_from(asio::buffer(bytes), sender, 0, error);
        if (error) break;
        captured.push_back({!client, {bytes.data(), size}});
        client ? carry(front, *client) : carry(last_back = back_of(sender), server);
      }
      if (from->is_open()) pass(from, client);
    });
  }

  const Socket& back_of(const udp::endpoint& client) {
    Socket& back = backs[client];
    if (!back) pass(back = open(), client);
    return back;
  }

  void carry(const Socket& from, const udp::endpoint& to) {
    for (const Duration delay : quality.delays(random_)) {
      const auto timer = std::make_shared<asio::steady_timer>(context_, delay);
      timer->async_wait([timer, from, to, bytes = captured.back().bytes](std::error_code error) {
        from->send_to(asio::buffer(bytes), to, 0, error);
      });
    }
  }

  Random random_;
  std::jthread thread_;
};

Relay::Relay(std::uint16_t server_port, LinkFaults quality, std::uint64_t seed)
    : parts_(std::make_unique<Parts>(server_port, quality, seed)) {}
Relay::~Relay() = default;

Address Relay::address() const {
  return {"127.0.0.1", parts_->on_thread([&] { return parts_->front->local_endpoint().port(); })};
}

void Relay::set_quality(LinkFaults quality) {
  parts_->on_thread([&] { parts_->quality = quality; });
}

void Relay::change_ports() {
  parts_->on_thread([&] {
    for (const auto& [client, back] : parts_->backs) back->close();
    parts_->backs.clear();
  });
}

void Relay::change_address() {
  parts_->on_thread([&] { parts_->back_address = asio::ip::address_v4(parts_->back_address.to_uint() + 1); });
  change_ports();
}

void Relay::forge(const std::string& datagram) {
  parts_->on_thread([&] { parts_->last_back->send_to(asio::buffer(datagram), parts_->server); });
}

std::vector<Relay::Datagram> Relay::captured() const {
  return parts_->on_thread([&] { return parts_->captured; });
}

}  // namespace ironwake
