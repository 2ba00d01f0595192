// The server's one UDP socket, and the sorting of its datagrams by sender. It has no thread of its own: each
// thread drains it when it wakes for a tick, so a packet never costs a wake-up.
#pragma once

#include <functional>
#include <mutex>
#include <unordered_map>
#include <vector>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/steady_timer.hpp>

#include "server/host/vitals.hpp"

namespace ironwake {

/// Where a datagram came from, and which of this machine's addresses it was sent to. Replies come from that
/// one.
struct Path {
  asio::ip::udp::endpoint peer;
  std::array<unsigned char, 16> local{};
};

/// Datagrams that wait for one thread.
class Inbox {
 public:
  struct Item {
    Path path;
    Time arrived;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] std::string_view bytes(const Item& item) const {
    return std::string_view(bytes_).substr(item.offset, item.size);
  }

 private:
  friend class Port;
  std::vector<Item> items_;
  std::string bytes_;
  std::uint64_t round_ = 0;  ///< How often it has been collected.
};

/// Any thread may use it, except where noted.
class Port {
 public:
  /// An empty `address` is all of them. Throws InputError or std::runtime_error, in words for a user.
  Port(asio::io_context& context, const std::string& address, std::uint16_t number, Vitals& vitals);
  ~Port();
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;

  [[nodiscard]] std::uint16_t number() const { return number_; }

  /// Where datagrams from unknown senders go.
  Inbox strangers;

  /// Is called, on any thread, when `strangers` stops being empty.
  std::function<void()> on_strangers;

  /// Sends a peer's datagrams to `inbox` from now on, or back to `strangers` when it is null.
  void route(const asio::ip::udp::endpoint& peer, Inbox* inbox);

  /// Sorts the datagrams that have come into their inboxes.
  void drain();

  /// Moves what `inbox` holds into `taken`.
  void collect(Inbox& inbox, Inbox& taken);

  void send(const Path& path, std::string_view datagram) const;

  /// While no match ticks, the context's thread drains the socket as packets come. It also does so for a
  /// while after the socket has overflowed between two ticks. Call from that thread.
  void set_idle(bool idle);

 private:
  struct Route {
    Inbox* inbox = nullptr;
    std::uint64_t round = 0;
    int taken = 0;  ///< In that round.
  };
  struct Batch;

  void keep_watch();
  void await();
  void check_for_overflow();
  void sort(const Inbox::Item& item, std::string_view datagram);

  Vitals* vitals_;
  asio::ip::udp::socket watcher_;
  asio::steady_timer watch_ends_;
  bool idle_ = false;
  std::uint32_t overflows_ = 0;
  asio::ip::udp protocol_ = asio::ip::udp::v4();
  int descriptor_ = -1;
  std::uint16_t number_ = 0;
  std::mutex mutex_;
  std::unique_ptr<Batch> batch_;
  std::unordered_map<asio::ip::udp::endpoint, Route> routes_;
};

}  // namespace ironwake
