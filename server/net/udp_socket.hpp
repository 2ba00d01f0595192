// The server's one UDP socket, and the sorting of its datagrams by sender. It has no thread of its own: each
// thread drains it when it wakes for a tick, so a packet never costs a wake-up.
#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <unordered_map>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/steady_timer.hpp>

#include "server/net/datagrams.hpp"
#include "server/net/server_metrics.hpp"

namespace ironwake::server {

/// Any thread may use it, except where noted.
class UdpSocket {
 public:
  /// An empty `address` is all of them. Throws InputError or std::runtime_error, in words for a user.
  UdpSocket(asio::io_context& context, const std::string& address, std::uint16_t number,
            ServerMetrics& metrics);
  ~UdpSocket();
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;

  [[nodiscard]] std::uint16_t number() const { return number_; }

  /// Where datagrams from unknown senders go.
  Inbox unknown_senders;

  /// Is called, on any thread, when `unknown_senders` stops being empty.
  std::function<void()> on_unknown_sender;

  /// Puts a peer's datagrams in `inbox` until unroute(), or until they are routed to another.
  void route(const asio::ip::udp::endpoint& peer, Inbox& inbox);
  void unroute(const asio::ip::udp::endpoint& peer, const Inbox& inbox);

  /// Sorts the datagrams that have come into their inboxes. Returns false if it had to leave some.
  /// One thread reads at a time, which keeps each peer's datagrams in order. Meanwhile the others return at
  /// once, since it fills their inboxes too.
  /// For a while after the socket has overflowed, the context's thread also drains it between ticks.
  bool drain();

  /// One that cannot be sent is lost, like any datagram.
  void send(const Datagrams& datagrams) const;
  void send(const Path& path, std::string_view datagram) const;

  /// While no match ticks, the context's thread drains the socket as packets come. Call from that thread.
  void set_idle(bool idle);

 private:
  struct Batch;

  void await();
  void check_for_overflow();
  void drain_on_timer(Duration period);
  void find_inboxes(std::size_t count);
  void sort(std::size_t count);

  ServerMetrics* metrics_;
  asio::ip::udp::socket watcher_;
  asio::steady_timer drain_timer_;
  Time timed_drain_ends_;
  asio::ip::udp protocol_ = asio::ip::udp::v4();
  int descriptor_ = -1;
  std::uint16_t number_ = 0;

  std::mutex reading_;  ///< Guards the next two. Nobody waits for it.
  std::unique_ptr<Batch> batch_;
  std::uint32_t overflows_ = 0;

  std::mutex routing_;  ///< Is held while one batch is sorted, so that no inbox goes away meanwhile.
  std::unordered_map<asio::ip::udp::endpoint, Inbox*> routes_;
};

}  // namespace ironwake::server
