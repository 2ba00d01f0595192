#include "shared/replay/delta_stream.hpp"

#include <limits>

#include "proto/replay.pb.h"
#include "shared/protocol/protocol.hpp"

namespace ironwake {

void append_frame(const SnapshotTables& tables, Tick now, std::string& stream) {
  thread_local wire::DeltaStream one_frame;
  thread_local std::vector<std::uint64_t> cells;
  one_frame.Clear();
  wire::DeltaStream::Frame& frame = *one_frame.add_frames();
  const Tick baseline = stream.empty() ? no_baseline : now - 1;
  const auto add = [&](const DeltaTable& table, auto& field) {
    std::size_t room_bytes = std::numeric_limits<std::size_t>::max();
    cells.clear();
    table.write(0, baseline, now, room_bytes, cells);
    field.Add(cells.begin(), cells.end());
  };
  add(tables.units, *frame.mutable_units());
  add(tables.shots, *frame.mutable_shots());
  add(tables.sites, *frame.mutable_sites());
  one_frame.AppendToString(&stream);  // Encoded messages that are joined end to end decode as one.
}

DeltaDecoder::DeltaDecoder(const MatchInfo& match, const std::string& stream, Tick key_tick)
    : tables_(match), stream_(std::make_unique<wire::DeltaStream>()), tick_(key_tick) {
  load_next(stream);
  apply(no_baseline, key_tick);
}

DeltaDecoder::~DeltaDecoder() = default;

void DeltaDecoder::load_next(const std::string& stream) {
  if (!stream_->ParseFromString(stream)) throw ProtocolError("a stream of snapshots cannot be read");
  key_tick_ = tick_;
}

void DeltaDecoder::apply(Tick baseline, Tick tick) {
  if (tick - key_tick_ >= stream_->frames_size()) throw ProtocolError("a stream of snapshots is cut short");
  const wire::DeltaStream::Frame& frame = stream_->frames(tick - key_tick_);
  const auto read = [&](DeltaTable& table, const auto& cells) {
    table.read({cells.data(), static_cast<std::size_t>(cells.size())}, baseline, tick);
  };
  read(tables_.units, frame.units());
  read(tables_.shots, frame.shots());
  read(tables_.sites, frame.sites());
  tick_ = tick;
}

void DeltaDecoder::run_to(Tick tick) {
  while (tick_ < tick) apply(tick_, tick_ + 1);
}

}  // namespace ironwake
