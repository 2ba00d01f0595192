// Keeps two running games from using one file at once.
#pragma once

#include <filesystem>

namespace ironwake::client {

/// The system lets go of it when the program ends, however that happens.
class FileLock {
 public:
  enum class Patience : bool { none, endless };

  /// Makes the file and its folders if they are missing. Throws std::system_error.
  FileLock(const std::filesystem::path& file, Patience patience);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// False when someone else has it.
  [[nodiscard]] bool held() const { return held_; }

 private:
  int descriptor_ = -1;
  bool held_ = false;
};

}  // namespace ironwake::client
