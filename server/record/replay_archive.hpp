// A server's folder of replays. It packs and writes them and keeps them under a cap, and no trouble with the
// disk reaches a match.
#pragma once

#include <atomic>

#include "server/record/executor.hpp"
#include "server/record/replay_file.hpp"

namespace ironwake::server {

/// Any thread may use it.
class ReplayArchive {
 public:
  /// Removes its oldest replays when they pass the cap. It leaves alone any file that it would not have given
  /// that name. `writer` must have finished its jobs before this is destroyed.
  ReplayArchive(std::filesystem::path folder, std::uintmax_t cap_bytes, Executor writer);

  struct Recording;
  std::shared_ptr<Recording> begin(const MatchSetup& setup, const MatchInfo& match_info);
  void add(const std::shared_ptr<Recording>& recording, ReplayChunk chunk, bool is_last);

 private:
  void make_room();

  std::filesystem::path folder_;
  std::uintmax_t cap_bytes_;
  std::uintmax_t used_bytes_ = 0;  ///< Belongs to the writer.
  std::atomic<std::size_t> waiting_bytes_ = 0;
  Executor writer_;
};

}  // namespace ironwake::server
