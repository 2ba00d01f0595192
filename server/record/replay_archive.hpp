// A server's folder of replays. It packs and writes them on a thread of its own and keeps them under a cap,
// and no trouble with the disk reaches a match.
#pragma once

#include <atomic>

#include "server/record/replay_file.hpp"

namespace asio {
class thread_pool;
}

namespace ironwake::server {

/// Any thread may use it.
class ReplayArchive {
 public:
  /// Removes its oldest replays when they pass the cap. It leaves alone any file that it would not have given
  /// that name.
  ReplayArchive(std::filesystem::path folder, std::uintmax_t cap_bytes);

  /// Waits for what it has been given to be written.
  ~ReplayArchive();
  ReplayArchive(const ReplayArchive&) = delete;
  ReplayArchive& operator=(const ReplayArchive&) = delete;

  struct Recording;
  std::shared_ptr<Recording> begin(const MatchSetup& setup, const MatchInfo& match_info);
  void add(const std::shared_ptr<Recording>& recording, ReplayChunk chunk, bool is_last);

 private:
  void make_room();

  std::filesystem::path folder_;
  std::uintmax_t cap_bytes_;
  std::uintmax_t used_bytes_ = 0;  ///< Belongs to the writing thread.
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::unique_ptr<asio::thread_pool> writer_;
};

}  // namespace ironwake::server
