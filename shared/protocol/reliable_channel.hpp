// Messages that arrive exactly once and in order, over packets that may be lost, repeated or reordered.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "shared/core/clock.hpp"

namespace ironwake {

namespace wire {
class Reliable;
}

class ReliableChannel {
 public:
  /// An incoming message may have up to `max_message_bytes`.
  explicit ReliableChannel(std::size_t max_message_bytes) : max_message_bytes_(max_message_bytes) {}

  /// Returns a mark for has_delivered().
  std::uint32_t send(std::string_view message);

  /// Whether the peer has acknowledged everything up to and including that message.
  [[nodiscard]] bool has_delivered(std::uint32_t mark) const { return first_unacknowledged_ >= mark; }

  /// What has been sent or queued and not yet acknowledged.
  [[nodiscard]] std::size_t backlog_bytes() const { return backlog_bytes_; }

  /// Whether write() has anything to add.
  [[nodiscard]] bool has_news(Time now) const;

  /// Adds the acknowledgement, and the chunks that are due and fit in `room_bytes` with it.
  void write(wire::Reliable& out, std::size_t room_bytes, Time now);

  void read(const wire::Reliable& in, Time now);

  /// The next whole message. Until it is taken, the peer is held back once its window is full, so a reader
  /// can set the pace. Throws ProtocolError when a message is too long.
  std::optional<std::string> take();

  /// The room that write() needs for the acknowledgement alone.
  static constexpr std::size_t least_room_bytes = 22;

 private:
  struct Chunk {
    std::string data;
    bool more = false;
    bool acknowledged = false;
    int sendings = 0;
    Time sent;
  };

  [[nodiscard]] bool is_due(const Chunk& chunk, Time now) const;

  std::size_t max_message_bytes_;
  std::deque<Chunk> outgoing_;
  std::uint32_t first_unacknowledged_ = 0;
  std::size_t backlog_bytes_ = 0;
  Duration round_trip_ = std::chrono::milliseconds(150);

  std::map<std::uint32_t, Chunk> incoming_;
  std::uint32_t first_untaken_ = 0;
  std::string partial_;
  bool owes_acknowledgement_ = false;
};

}  // namespace ironwake
