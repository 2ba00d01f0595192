// Writes a replay, chunk by chunk, so that whatever has been written can be played.
#pragma once

#include "server/record/recorder.hpp"

namespace ironwake::server {

/// Everything throws std::system_error, which names the file.
class ReplayFile {
 public:
  /// Replaces any file of that name. Only its owner can read it, since it holds the match's secrets.
  ReplayFile(std::filesystem::path path, const MatchSetup& setup, const MatchInfo& match_info);

  /// Fails if the file has been removed.
  void append(const ReplayChunk& chunk, bool is_last);

  [[nodiscard]] std::uintmax_t bytes() const { return bytes_; }

 private:
  void write(const std::string& data, int flags);

  std::filesystem::path path_;
  std::uintmax_t bytes_ = 0;
};

}  // namespace ironwake::server
