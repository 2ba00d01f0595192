#include "shared/net/replay.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include "proto/replay.pb.h"
#include "shared/core/input.hpp"
#include "shared/core/names.hpp"
#include "shared/net/compression.hpp"
#include "shared/net/dispatches.hpp"
#include "shared/net/protocol.hpp"

namespace ironwake {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{512} << 20U;
constexpr std::size_t max_log_bytes = std::size_t{32} << 20U;
constexpr Tick most_ticks_a_reel = ticks(60);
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

InputError damaged(const std::string& file, const ProtocolError& error) {
  return InputError{fmt::format("{}: the replay is damaged: {}", file, error.what())};
}

}  // namespace

Replay Replay::open(const std::filesystem::path& file) {
  return {read_file(file, max_file_bytes), file.string()};
}

Replay::Replay(std::string_view bytes, std::string file) : file_(std::move(file)) {
  if (!bytes.starts_with(replay_mark)) throw InputError(file_ + ": this is not an Ironwake replay");
  bytes.remove_prefix(replay_mark.size());
  try {
    if (const std::optional<std::string_view> header = take_block(bytes)) {
      read_header(*header);
      for (auto reel = take_block(bytes); reel && !complete_; reel = take_block(bytes)) read_reel(*reel);
    }
  } catch (const ProtocolError& error) {
    // A power cut can leave rubbish after the last whole reel.
    if (reels_.empty()) throw damaged(file_, error);
  }
  if (reels_.empty()) throw InputError(file_ + ": the recording was cut off before its first moments");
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
  briefing_ =
      std::get<FramedBriefing>(decode_dispatch(expand(header.briefing(), max_dispatch_bytes), nullptr))
          .briefing;
  briefing_.seat.reset();
  briefing_.side.reset();
  packed_origin_ = header.origin();
}

void Replay::read_reel(std::string_view block) {
  auto in = parse<wire::Reel>(block);
  PackedReel reel{checked<Tick>(in.key_tick(), most_ticks), checked<Tick>(in.last_tick(), most_ticks)};
  if ((!reels_.empty() && reel.key_tick != last_tick()) || reel.last_tick < reel.key_tick ||
      reel.last_tick > reel.key_tick + most_ticks_a_reel || in.footage_size() != view_count) {
    throw ProtocolError("a reel is out of place");
  }
  const std::string log = expand(in.log(), std::min(max_replay_part_bytes, max_log_bytes - log_bytes_));
  log_bytes_ += log.size();
  const auto entries = parse<wire::Log>(log);
  Tick tick = reel.key_tick;
  for (const wire::Log::Entry& entry : entries.entries()) {
    tick = std::clamp(checked<Tick>(entry.tick(), most_ticks), tick, reel.last_tick);
    std::visit(Overloaded{[](const FramedBriefing&) { throw ProtocolError("it has a second briefing"); },
                          [&](const Announcement& told) { log_.push_back({tick, told}); },
                          [&](const Insight& plans) {
                            for (const Insight::Intent& intent : plans.intents)
                              intents_[intent.ship].push_back({tick, intent});
                          }},
               decode_dispatch(entry.dispatch(), &briefing_));
  }
  std::ranges::move(*in.mutable_footage(), reel.footage.begin());
  reel.inputs = in.inputs();
  reel.hash = in.hash();
  reels_.push_back(std::move(reel));
  complete_ = in.is_last();
}

Situation Replay::situation(Tick tick) const {
  Situation known(briefing_);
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
  const PackedReel& reel = *std::ranges::lower_bound(reels_, tick, {}, &PackedReel::last_tick);
  try {
    if (&reel != projected_reel_ || side != projected_side_ || tick < projector_->tick()) {
      projector_ = std::make_unique<Projector>(
          briefing_, expand(reel.footage[view_number(side)], max_replay_part_bytes), reel.key_tick);
      projected_reel_ = &reel;
      projected_side_ = side;
    }
    projector_->run_to(tick);
  } catch (const ProtocolError& error) {
    projected_reel_ = nullptr;
    throw damaged(file_, error);
  }
  projector_->tracks().recall(tick, view_);
  return view_;
}

}  // namespace ironwake
