// Where a platform keeps the player's files. The game uses them through std::filesystem and shared/files.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>

#include "shared/files/files.hpp"

namespace ironwake::client {

// Each is empty when the system gives the game no such folder.
std::filesystem::path config_folder();  ///< Settings and known servers.
std::filesystem::path data_folder();    ///< Replays, trees and the player's mod.
std::filesystem::path state_folder();   ///< Secrets and keys.

/// A path in one of those folders; empty when the folder is.
inline std::filesystem::path inside(const std::filesystem::path& folder, std::string_view name) {
  return folder.empty() ? folder : folder / name;
}

/// Where those folders are, for --help.
std::string folder_help();

/// A sentence on what to do when one of them is empty.
std::string no_folder_advice();

/// That advice, and what cannot be saved without it. Empty when all is well.
std::string missing_folders();

/// A platform that holds files in memory clears this after a frame, and flushes them if it was set.
inline std::atomic<bool> storage_needs_flush = false;

/// Call it when a file in one of those folders has been written, renamed or removed.
inline void storage_changed() { storage_needs_flush = true; }

/// write_file(), for a file in one of those folders.
inline void save_file(const std::filesystem::path& path, std::string_view bytes) {
  write_file(path, bytes);
  storage_changed();
}

/// Keeps two running games from using one file at once. The system lets go of it when the program ends,
/// however that happens.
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
  std::intptr_t handle_ = -1;
  bool held_ = false;
};

}  // namespace ironwake::client
