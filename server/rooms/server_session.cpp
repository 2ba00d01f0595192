#include "server/rooms/server_session.hpp"

#include <utility>

#include "proto/packets.pb.h"
#include "shared/core/plain_text.hpp"
#include "shared/core/version.hpp"
#include "shared/protocol/client_messages.hpp"
#include "shared/protocol/protocol.hpp"

namespace ironwake::server {
namespace {

/// Helm input may be this far ahead of the match.
constexpr Tick helm_horizon_ticks = ticks(2);

/// Packets a tick that carry only reliable data, as a map does.
constexpr int most_bulk_packets = 6;

/// A player who acknowledges so little is not reading.
constexpr std::size_t max_backlog_bytes = 2 * max_server_message_bytes;

/// A player who trusts their link and is unheard for longer is having an outage.
constexpr Duration longest_quiet = (snapshots_an_answer + 2) * tick_period;

/// The most that the frame, baseline and part numbers take.
constexpr std::size_t numbering_bytes = 20;

void encode_helm_echo(const HelmEcho& echo, wire::HelmEcho& out) {
  out.set_slot(echo.slot);
  out.set_x(echo.motion.position.x);
  out.set_y(echo.motion.position.y);
  out.set_heading(echo.motion.heading.steps);
  out.set_speed_mps(echo.motion.speed_mps);
  out.set_turn_rps(echo.motion.turn_rps);
  out.set_throttle(echo.controls.throttle);
  out.set_rudder(echo.controls.rudder);
}

}  // namespace

std::optional<JoinRequest> read_join_request(std::string_view packet) {
  wire::ClientPacket in;
  if (!in.ParseFromArray(packet.data(), static_cast<int>(packet.size())) || !in.has_hello())
    return std::nullopt;
  const wire::Hello& hello = in.hello();
  if (hello.protocol() != protocol_version) {
    throw BadHello({PhraseId::other_protocol,
                    {std::string(version()), std::to_string(protocol_version),
                     plain_text(hello.version(), max_name_letters), std::to_string(hello.protocol())}});
  }
  try {
    if (hello.token().size() != token_bytes) throw ProtocolError("its Hello has no token");
    return JoinRequest{hello.token(), hello.instance(), decode(hello), hello.password(), hello.resumes()};
  } catch (const ProtocolError& error) {
    throw BadHello({PhraseId::unusable_request, {error.what()}});
  }
}

std::string refusal_packet(const Phrase& why) {
  wire::ServerPacket out;
  if (why.id == PhraseId::other_protocol) {
    out.set_other_protocol(in_words(why));
  } else {
    encode(why, *out.mutable_refusal());
  }
  return out.SerializeAsString();
}

std::string path_challenge_packet(std::uint64_t challenge) {
  wire::ServerPacket out;
  out.set_path_challenge(challenge);
  return out.SerializeAsString();
}

ServerSession::ServerSession(Time now, bool edits_trees)
    : channel_(edits_trees ? max_server_message_bytes : max_request_bytes), heard_(now) {}

void ServerSession::refuse(const Phrase& why) {
  for (int repeat = 0; repeat < last_word_repeats && transmit && !closed_; ++repeat)
    transmit(refusal_packet(why));
  if (!std::exchange(closed_, true)) refusal_ = why;
}

void ServerSession::take_helm_input(std::uint32_t frame, const Order& order) {
  const std::int64_t tick = std::int64_t{frame} - frames_.of_tick_zero;
  if (frame < frames_.first || tick <= newest_helm_ || tick > sent_ + helm_horizon_ticks ||
      order.verb != Verb::helm)
    return;
  newest_helm_ = static_cast<Tick>(tick);
  helm_.push_back({newest_helm_, order});
  slack_ = newest_helm_ - (sent_ + 1);
  if (helm_.size() > helm_horizon_ticks) helm_.pop_front();
}

void ServerSession::receive(std::string_view packet, Time arrived) {
  thread_local wire::ClientPacket in;
  if (closed_ || !in.ParseFromArray(packet.data(), static_cast<int>(packet.size()))) return;
  heard_ = arrived;
  closed_ = in.farewell();
  trusts_ = in.trusts();
  path_response_ = in.has_path_response() ? std::optional(in.path_response()) : std::nullopt;
  const std::int64_t tick = std::int64_t{in.frame()} - frames_.of_tick_zero;
  if (in.frame() >= frames_.first && tick <= sent_)
    acknowledged_ = std::max(acknowledged_, static_cast<Tick>(tick));
  if (in.has_reliable()) channel_.read(in.reliable(), arrived);
  if (in.has_clock_ms()) std::tie(clock_ms_, clock_arrived_) = std::pair(in.clock_ms(), arrived);
  for (const wire::HelmInput& input : in.helm()) {
    try {
      take_helm_input(input.frame(), decode(input.order()));
    } catch (const ProtocolError&) {
      return;
    }
  }
}

std::optional<Request> ServerSession::take_request() {
  try {
    const std::optional<std::string> bytes = closed_ ? std::nullopt : channel_.take();
    if (bytes) return decode_request(*bytes);
  } catch (const NotUnderstood&) {
    return std::nullopt;
  } catch (const ProtocolError& error) {
    refuse({PhraseId::unusable_request, {error.what()}});
  }
  return std::nullopt;
}

std::optional<Order> ServerSession::take_helm(Tick tick) {
  std::optional<Order> newest;
  for (; !helm_.empty() && helm_.front().tick <= tick; helm_.pop_front()) newest = helm_.front().order;
  return newest;
}

void ServerSession::send_match_info(const MatchInfo& match_info, Tick tick, const std::string& packed_rules,
                                    const std::string& packed_map) {
  // Frames only ever rise, so that a snapshot still on its way cannot be taken for one of the new stream.
  const std::uint32_t next_frame = std::max(frames_.first, frames_.of_tick_zero + number(sent_ + 1));
  frames_.first = std::max(next_frame, number(tick) + 2);
  frames_.of_tick_zero = frames_.first - number(tick) - 1;
  match_info_mark_ = channel_.send(encode({match_info, frames_}, packed_rules, packed_map));
  sent_ = acknowledged_ = newest_helm_ = no_baseline;
  fleet_.emplace(match_info);
  helm_.clear();
  slack_.reset();
}

void ServerSession::send_message(const std::string& message) {
  if (channel_.backlog_bytes() > max_backlog_bytes) return refuse({PhraseId::too_slow});
  channel_.send(message);
}

void ServerSession::send(const Delivery& delivery, Time now) {
  if (!transmit || closed_) return;
  thread_local wire::ServerPacket out;
  thread_local std::vector<std::uint64_t> cells;
  thread_local std::string bytes;
  // Two encoded messages joined end to end decode as one, so the team's part is never encoded again.
  const auto emit = [&](const wire::ServerPacket& own, std::string_view shared) {
    own.SerializeToString(&bytes);
    transmit(bytes.append(shared));
  };

  out.Clear();
  out.set_frame(0);
  if (clock_ms_)
    out.set_clock_ms(*clock_ms_ +
                     static_cast<std::uint32_t>((now - clock_arrived_) / std::chrono::milliseconds(1)));
  clock_ms_.reset();
  std::string_view last_part;
  if (delivery.encoder != nullptr && channel_.has_delivered(match_info_mark_)) {
    const Tick baseline = trusts_ && now - heard_ <= longest_quiet ? sent_ : acknowledged_;
    sent_ = delivery.encoder->tick();
    for (std::size_t slot = 0; slot < ships_per_seat && delivery.fleet[slot] != nullptr; ++slot)
      fleet_->record(slot, *delivery.fleet[slot], sent_);
    std::size_t room_bytes = max_packet_bytes;
    cells.clear();
    fleet_->table.write(0, baseline, sent_, room_bytes, cells);
    out.mutable_fleet()->Add(cells.begin(), cells.end());
    if (delivery.helm) encode_helm_echo(*delivery.helm, *out.mutable_helm());
    if (delivery.helm && slack_) out.mutable_helm()->set_slack(*slack_);

    // The player's own news rides with the team's last part when there is room, and otherwise is a part
    // itself.
    const std::span<const std::string> parts = delivery.encoder->parts(baseline);
    const bool rides = parts.back().size() + out.ByteSizeLong() + numbering_bytes <= max_packet_bytes;
    const auto last = static_cast<std::uint32_t>(parts.size() - (rides ? 1 : 0));
    const auto number = [&](wire::ServerPacket& packet, std::uint32_t part) {
      packet.set_frame(frames_.of_tick_zero + static_cast<std::uint32_t>(sent_));
      packet.set_frames_skipped(static_cast<std::uint32_t>(sent_ - 1 - baseline));
      packet.set_part(part);
      packet.set_last_part(last);
    };
    for (std::uint32_t part = 0; part < last; ++part) {
      wire::ServerPacket header;
      number(header, part);
      emit(header, parts[part]);
    }
    number(out, last);
    if (rides) last_part = parts.back();
  }

  for (int packet = 0; packet == 0 || (packet <= most_bulk_packets && channel_.has_news(now)); ++packet) {
    if (channel_.has_news(now)) {
      const std::size_t room_bytes = max_packet_bytes - out.ByteSizeLong() - last_part.size();
      if (room_bytes >= ReliableChannel::least_room_bytes)
        channel_.write(*out.mutable_reliable(), room_bytes, now);
    }
    emit(out, std::exchange(last_part, {}));
    out.Clear();
  }
}

}  // namespace ironwake::server
