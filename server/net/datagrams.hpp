// Datagrams on their way between the socket and one thread, packed end to end.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include <asio/ip/udp.hpp>

#include "shared/core/clock.hpp"

namespace ironwake::server {

/// Where a datagram came from, and which of this machine's addresses it was sent to. Replies come from that
/// one.
struct Path {
  asio::ip::udp::endpoint peer;
  std::array<unsigned char, 16> local{};
};

class Datagrams {
 public:
  struct Item {
    Path path;
    Time arrived;
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  void add(const Path& path, std::string_view datagram, Time arrived = {}) {
    items_.push_back({path, arrived, bytes_.size(), datagram.size()});
    bytes_ += datagram;
  }

  void clear() {
    items_.clear();
    bytes_.clear();
  }

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] std::string_view bytes(const Item& item) const {
    return std::string_view(bytes_).substr(item.offset, item.size);
  }

 private:
  std::vector<Item> items_;
  std::string bytes_;
};

/// Datagrams for one reader. Each inbox has its own lock, which is held for one datagram or one swap.
class Inbox {
 public:
  /// Any thread may call it. It drops the datagram if `most` are waiting. Returns whether none was.
  bool add(const Datagrams::Item& item, std::string_view datagram, std::size_t most) {
    const std::lock_guard lock(mutex_);
    const std::size_t waiting = waiting_.items().size();
    if (waiting < most) waiting_.add(item.path, datagram, item.arrived);
    return waiting == 0;
  }

  /// Replaces `collected` with what has come since.
  void collect() {
    collected.clear();
    const std::lock_guard lock(mutex_);
    std::swap(collected, waiting_);
  }

  Datagrams collected;

 private:
  std::mutex mutex_;
  Datagrams waiting_;
};

}  // namespace ironwake::server
