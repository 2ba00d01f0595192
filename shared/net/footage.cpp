#include "shared/net/footage.hpp"

#include <limits>

#include "proto/replay.pb.h"
#include "shared/net/protocol.hpp"

namespace ironwake {

void film(const Tracks& tracks, Tick now, std::string& footage) {
  thread_local wire::Footage one_frame;
  thread_local std::vector<std::uint64_t> cells;
  one_frame.Clear();
  wire::Footage::Frame& frame = *one_frame.add_frames();
  const Tick baseline = footage.empty() ? no_baseline : now - 1;
  const auto add = [&](const Table& table, auto& field) {
    std::size_t room_bytes = std::numeric_limits<std::size_t>::max();
    cells.clear();
    table.write(0, baseline, now, room_bytes, cells);
    field.Add(cells.begin(), cells.end());
  };
  add(tracks.ships, *frame.mutable_ships());
  add(tracks.shots, *frame.mutable_shots());
  add(tracks.sites, *frame.mutable_sites());
  one_frame.AppendToString(&footage);  // Encoded messages that are joined end to end decode as one.
}

Projector::Projector(const Briefing& match, const std::string& footage, Tick key_tick)
    : tracks_(match), footage_(std::make_unique<wire::Footage>()), tick_(key_tick) {
  load_next(footage);
  apply(no_baseline, key_tick);
}

Projector::~Projector() = default;

void Projector::load_next(const std::string& footage) {
  if (!footage_->ParseFromString(footage)) throw ProtocolError("the footage cannot be read");
  key_tick_ = tick_;
}

void Projector::apply(Tick baseline, Tick tick) {
  if (tick - key_tick_ >= footage_->frames_size()) throw ProtocolError("the footage is cut short");
  const wire::Footage::Frame& frame = footage_->frames(tick - key_tick_);
  const auto read = [&](Table& table, const auto& cells) {
    table.read({cells.data(), static_cast<std::size_t>(cells.size())}, baseline, tick);
  };
  read(tracks_.ships, frame.ships());
  read(tracks_.shots, frame.shots());
  read(tracks_.sites, frame.sites());
  tick_ = tick;
}

void Projector::run_to(Tick tick) {
  while (tick_ < tick) apply(tick_, tick_ + 1);
}

}  // namespace ironwake
