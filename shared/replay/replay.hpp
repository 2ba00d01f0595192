// Reads a replay file, and shows any moment of it. docs/replays.md gives the format.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>

#include "shared/replay/delta_stream.hpp"
#include "shared/view/match_status.hpp"

namespace ironwake {

inline constexpr std::string_view replay_mark = "IWREPLAY";
inline constexpr std::string_view replay_extension = ".iwreplay";
inline constexpr std::uint32_t replay_format = 2;

/// Of any one compressed part of a replay, unpacked.
inline constexpr std::size_t max_replay_part_bytes = std::size_t{8} << 20U;

template <class Thing>
struct Timed {
  Tick tick = 0;
  Thing what;
};

/// Sets a View to a tick of one chunk. The ticks asked for must not fall.
using ViewReader = std::function<void(Tick, View&)>;

/// Everything throws InputError, which names the file.
class Replay {
 public:
  /// A recording that was cut short is read up to the cut.
  Replay(std::string_view bytes, std::string file);
  static Replay open(const std::filesystem::path& file);

  /// Has no seat and no side.
  [[nodiscard]] const MatchInfo& match_info() const { return match_info_; }

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::string& release() const { return release_; }
  [[nodiscard]] std::chrono::sys_seconds began() const { return began_; }
  [[nodiscard]] Tick first_tick() const { return chunks_.front().key_tick; }
  [[nodiscard]] Tick last_tick() const { return chunks_.back().last_tick; }

  /// Whether the recording was ended properly. A match that everyone left is complete, and has no outcome.
  [[nodiscard]] bool complete() const { return complete_; }

  /// All that was told to anyone, in order.
  [[nodiscard]] std::span<const Timed<Announcement>> log() const { return log_; }

  [[nodiscard]] MatchStatus match_status(Tick tick) const;

  /// What the bots meant their ships to do.
  [[nodiscard]] std::vector<Insight::Intent> intents(Tick tick) const;

  /// What a side saw or, with none, everything. It holds until the next call. Any tick may be asked for, and
  /// is brought into range; going on from the last costs least.
  const View& view(Tick tick, std::optional<Team> side);

  /// The parts of the file that are still packed.
  struct PackedChunk {
    Tick key_tick = 0;
    Tick last_tick = 0;
    std::array<std::string, view_count> stream;
    std::string inputs;
    std::uint64_t hash = 0;
  };
  [[nodiscard]] std::span<const PackedChunk> chunks() const { return chunks_; }
  [[nodiscard]] const std::string& packed_origin() const { return packed_origin_; }

 private:
  struct Format;

  void read_header(std::string_view block);
  void read_chunk(std::string_view block);

  std::string file_;
  const Format* format_ = nullptr;
  std::string release_;
  std::chrono::sys_seconds began_;
  MatchInfo match_info_;
  std::string packed_origin_;
  std::vector<PackedChunk> chunks_;
  bool complete_ = false;
  std::vector<Timed<Announcement>> log_;
  std::size_t log_bytes_ = 0;
  std::map<UnitId, std::vector<Timed<Insight::Intent>>> intents_;

  ViewReader reader_;
  const PackedChunk* decoded_chunk_ = nullptr;
  std::optional<Team> decoded_side_;
  View view_;
};

}  // namespace ironwake
