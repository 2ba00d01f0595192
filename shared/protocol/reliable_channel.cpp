#include "shared/protocol/reliable_channel.hpp"

#include <algorithm>
#include <utility>

#include "proto/packets.pb.h"
#include "shared/protocol/protocol.hpp"

namespace ironwake {
namespace {

/// How many chunks may be on their way: one for each bit of Reliable::received_beyond.
constexpr std::uint32_t window = 64;
constexpr std::size_t chunk_bytes = 1000;

/// The most that Protobuf's tags and lengths can add.
constexpr std::size_t chunk_overhead_bytes = 14;
static_assert(ReliableChannel::least_room_bytes + chunk_overhead_bytes + chunk_bytes <= max_packet_bytes);

}  // namespace

std::uint32_t ReliableChannel::send(std::string_view message) {
  backlog_bytes_ += message.size();
  do {
    outgoing_.push_back({std::string(message.substr(0, chunk_bytes)), message.size() > chunk_bytes});
    message.remove_prefix(outgoing_.back().data.size());
  } while (!message.empty());
  return first_unacknowledged_ + static_cast<std::uint32_t>(outgoing_.size());
}

bool ReliableChannel::is_due(const Chunk& chunk, Time now) const {
  const Duration patience = std::min<Duration>(round_trip_ * 5 / 4 + tick_period, std::chrono::seconds(1));
  return !chunk.acknowledged && (chunk.sendings == 0 || now - chunk.sent >= patience);
}

bool ReliableChannel::has_news(Time now) const {
  const auto end = outgoing_.begin() + std::min<std::ptrdiff_t>(window, std::ssize(outgoing_));
  return owes_acknowledgement_ ||
         std::any_of(outgoing_.begin(), end, [&](const Chunk& chunk) { return is_due(chunk, now); });
}

void ReliableChannel::write(wire::Reliable& out, std::size_t room_bytes, Time now) {
  room_bytes -= least_room_bytes;
  if (std::exchange(owes_acknowledgement_, false)) {
    std::uint32_t received = first_untaken_;
    std::uint64_t beyond = 0;
    for (const auto& [sequence, chunk] : incoming_) {
      if (sequence == received) {
        ++received;
      } else {
        beyond |= std::uint64_t{1} << (sequence - received);
      }
    }
    out.set_received(received);
    out.set_received_beyond(beyond);
  }
  for (std::uint32_t at = 0; at < std::min<std::size_t>(window, outgoing_.size()); ++at) {
    Chunk& chunk = outgoing_[at];
    if (!is_due(chunk, now)) continue;
    if (chunk.data.size() + chunk_overhead_bytes > room_bytes) return;
    room_bytes -= chunk.data.size() + chunk_overhead_bytes;
    wire::Chunk& sent = *out.add_chunks();
    sent.set_sequence(first_unacknowledged_ + at);
    sent.set_data(chunk.data);
    sent.set_more(chunk.more);
    chunk.sent = now;
    ++chunk.sendings;
  }
}

void ReliableChannel::read(const wire::Reliable& in, Time now) {
  for (std::uint32_t at = 0; at < std::min<std::size_t>(window, outgoing_.size()); ++at) {
    Chunk& chunk = outgoing_[at];
    const std::uint32_t sequence = first_unacknowledged_ + at;
    const bool arrived =
        sequence < in.received() ||
        (sequence - in.received() < window && (in.received_beyond() >> (sequence - in.received()) & 1U) != 0);
    if (!arrived || chunk.acknowledged || chunk.sendings == 0) continue;
    chunk.acknowledged = true;
    // After a resend there is no telling which sending was answered.
    if (chunk.sendings == 1) round_trip_ += (now - chunk.sent - round_trip_) / 4;
  }
  for (; !outgoing_.empty() && outgoing_.front().acknowledged; outgoing_.pop_front()) {
    backlog_bytes_ -= outgoing_.front().data.size();
    ++first_unacknowledged_;
  }

  for (const wire::Chunk& chunk : in.chunks()) {
    owes_acknowledgement_ = true;
    if (chunk.sequence() - first_untaken_ < window)
      incoming_.try_emplace(chunk.sequence(), Chunk{chunk.data(), chunk.more()});
  }
}

std::optional<std::string> ReliableChannel::take() {
  while (!incoming_.empty() && incoming_.begin()->first == first_untaken_) {
    const Chunk chunk = std::move(incoming_.extract(incoming_.begin()).mapped());
    ++first_untaken_;
    partial_ += chunk.data;
    if (partial_.size() > max_message_bytes_) throw ProtocolError("a message is too long");
    if (!chunk.more) return std::exchange(partial_, {});
  }
  return std::nullopt;
}

}  // namespace ironwake
