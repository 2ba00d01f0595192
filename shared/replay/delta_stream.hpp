// A stretch of one View's snapshots, as replays and late spectators get it: a key frame, then each tick's
// changes.
#pragma once

#include "shared/protocol/snapshot_tables.hpp"

namespace ironwake {

namespace wire {
class DeltaStream;
}

/// The Views that are recorded are numbered: each team's, and then the one that holds everything.
inline constexpr std::size_t view_count = teams.size() + 1;
constexpr std::size_t view_number(std::optional<Team> side) { return side ? index(*side) : teams.size(); }

/// Adds a frame to an encoded DeltaStream: the key frame if it is empty, and otherwise what changed at `now`.
void append_frame(const SnapshotTables& tables, Tick now, std::string& stream);

/// Turns a stream back into tables. Everything throws ProtocolError when the stream is damaged.
class DeltaDecoder {
 public:
  /// Starts at the key frame.
  DeltaDecoder(const MatchInfo& match, const std::string& stream, Tick key_tick);
  ~DeltaDecoder();
  DeltaDecoder(const DeltaDecoder&) = delete;
  DeltaDecoder& operator=(const DeltaDecoder&) = delete;

  /// Goes on into the stream that follows. The present one must have been run to its end.
  void load_next(const std::string& stream);

  /// Forward only.
  void run_to(Tick tick);

  [[nodiscard]] Tick tick() const { return tick_; }
  SnapshotTables& tables() { return tables_; }

 private:
  void apply(Tick baseline, Tick tick);

  SnapshotTables tables_;
  std::unique_ptr<wire::DeltaStream> stream_;
  Tick key_tick_ = 0;
  Tick tick_ = 0;
};

}  // namespace ironwake
