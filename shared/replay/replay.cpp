#include "shared/replay/replay.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include "proto/replay.pb.h"
#include "shared/core/plain_text.hpp"
#include "shared/files/files.hpp"
#include "shared/protocol/compression.hpp"
#include "shared/protocol/protocol.hpp"
#include "shared/protocol/server_messages.hpp"
#include "shared/replay/format1.hpp"

namespace ironwake {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{512} << 20U;
constexpr std::size_t max_log_bytes = std::size_t{32} << 20U;
constexpr Tick most_ticks_a_chunk = ticks(60);
constexpr Tick most_ticks = ticks(3 * 3600);

/// The start of the year 10000, beyond which dates cannot be shown.
constexpr std::int64_t latest_unix_s = 253'402'300'800;

/// Takes a length, and that many bytes. None when they are not all there.
std::optional<std::string_view> take_block(std::string_view& rest) {
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(rest.data()),
                                            static_cast<int>(rest.size()));
  std::uint32_t size = 0;
  if (!in.ReadVarint32(&size)) return std::nullopt;
  rest.remove_prefix(static_cast<std::size_t>(in.CurrentPosition()));
  if (size > rest.size()) return std::nullopt;
  return std::exchange(rest, rest.substr(size)).substr(0, size);
}

ViewReader read_views(const MatchInfo& match, const std::string& stream, Tick key_tick) {
  return [decoder = std::make_shared<DeltaDecoder>(match, stream, key_tick)](Tick tick, View& view) {
    decoder->run_to(tick);
    decoder->tables().recall(tick, view);
  };
}

InputError damaged(const std::string& file, const ProtocolError& error) {
  return InputError{fmt::format("{}: the replay is damaged: {}", file, error.what())};
}

}  // namespace

/// What differs between formats. They have the same header and chunks.
struct Replay::Format {
  std::optional<ServerMessage> (*decode_message)(const std::string&, const MatchInfo*);
  ViewReader (*read_views)(const MatchInfo&, const std::string&, Tick);
  void (*complete_log)(const View& first, std::vector<Timed<Announcement>>&) = nullptr;
};

Replay Replay::open(const std::filesystem::path& file) {
  return {read_file(file, max_file_bytes), file.string()};
}

Replay::Replay(std::string_view bytes, std::string file) : file_(std::move(file)) {
  if (!bytes.starts_with(replay_mark)) throw InputError(file_ + ": this is not an Ironwake replay");
  bytes.remove_prefix(replay_mark.size());
  try {
    if (const std::optional<std::string_view> header = take_block(bytes)) {
      read_header(*header);
      for (auto chunk = take_block(bytes); chunk && !complete_; chunk = take_block(bytes)) read_chunk(*chunk);
    }
  } catch (const ProtocolError& error) {
    // A power cut can leave rubbish after the last whole chunk.
    if (chunks_.empty()) throw damaged(file_, error);
  }
  if (chunks_.empty()) throw InputError(file_ + ": the recording was cut off before its first moments");
  if (format_->complete_log != nullptr) format_->complete_log(view(first_tick(), {}), log_);
  decoded_chunk_ = nullptr;
}

void Replay::read_header(std::string_view block) {
  const auto header = parse<wire::ReplayHeader>(block);
  release_ = plain_text(header.release(), max_name_letters);
  if (header.format() == 0) throw ProtocolError("its header names no format");
  if (header.format() > replay_format) {
    throw InputError(fmt::format("{}: this replay has format {}, from Ironwake {}, and needs a newer release",
                                 file_, header.format(), release_));
  }
  began_ = std::chrono::sys_seconds(
      std::chrono::seconds(std::clamp<std::int64_t>(header.began_unix_s(), 0, latest_unix_s - 1)));
  static constexpr std::array<Format, replay_format> formats{
      {{format1::decode_message, format1::read_views, format1::add_gauges},
       {decode_server_message, read_views}}};
  format_ = &formats[header.format() - 1];
  const auto first = format_->decode_message(expand(header.match_info(), max_server_message_bytes), nullptr);
  if (!first) throw ProtocolError("the match is not described");
  match_info_ = std::get<FramedMatchInfo>(*first).match_info;
  match_info_.seat.reset();
  match_info_.side.reset();
  packed_origin_ = header.origin();
}

void Replay::read_chunk(std::string_view block) {
  auto in = parse<wire::ReplayChunk>(block);
  PackedChunk chunk{checked<Tick>(in.key_tick(), most_ticks), checked<Tick>(in.last_tick(), most_ticks)};
  if ((!chunks_.empty() && chunk.key_tick != last_tick()) || chunk.last_tick < chunk.key_tick ||
      chunk.last_tick > chunk.key_tick + most_ticks_a_chunk || in.stream_size() != view_count) {
    throw ProtocolError("a chunk is out of place");
  }
  const std::string log = expand(in.log(), std::min(max_replay_part_bytes, max_log_bytes - log_bytes_));
  log_bytes_ += log.size();
  const auto entries = parse<wire::Log>(log);
  Tick tick = chunk.key_tick;
  for (const wire::Log::Entry& entry : entries.entries()) {
    tick = std::clamp(checked<Tick>(entry.tick(), most_ticks), tick, chunk.last_tick);
    const std::optional<ServerMessage> message = format_->decode_message(entry.message(), &match_info_);
    if (!message) continue;
    std::visit(Overloaded{[](const FramedMatchInfo&) { throw ProtocolError("it describes a second match"); },
                          [&](const Announcement& told) { log_.push_back({tick, told}); },
                          [&](const Insight& plans) {
                            for (const Insight::Intent& intent : plans.intents)
                              intents_[intent.ship].push_back({tick, intent});
                          }},
               *message);
  }
  std::ranges::move(*in.mutable_stream(), chunk.stream.begin());
  chunk.inputs = in.inputs();
  chunk.hash = in.hash();
  chunks_.push_back(std::move(chunk));
  complete_ = in.is_last();
}

MatchStatus Replay::match_status(Tick tick) const {
  MatchStatus known(match_info_);
  for (const Timed<Announcement>& told : log_) {
    if (told.tick > tick) break;
    known.hear(told.what);
  }
  return known;
}

std::vector<Insight::Intent> Replay::intents(Tick tick) const {
  std::vector<Insight::Intent> current;
  for (const auto& [ship, history] : intents_) {
    const auto next = std::ranges::upper_bound(history, tick, {}, &Timed<Insight::Intent>::tick);
    if (next != history.begin() && !std::prev(next)->what.duty.empty())
      current.push_back(std::prev(next)->what);
  }
  return current;
}

const View& Replay::view(Tick tick, std::optional<Team> side) {
  tick = std::clamp(tick, first_tick(), last_tick());
  const PackedChunk& chunk = *std::ranges::lower_bound(chunks_, tick, {}, &PackedChunk::last_tick);
  try {
    if (&chunk != decoded_chunk_ || side != decoded_side_ || tick < view_.tick) {
      reader_ = format_->read_views(
          match_info_, expand(chunk.stream[view_number(side)], max_replay_part_bytes), chunk.key_tick);
      decoded_chunk_ = &chunk;
      decoded_side_ = side;
    }
    reader_(tick, view_);
  } catch (const ProtocolError& error) {
    decoded_chunk_ = nullptr;
    throw damaged(file_, error);
  }
  return view_;
}

}  // namespace ironwake
