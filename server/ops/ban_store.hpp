// The bans that a running server enforces: those in its file, which it watches, and any changes that it could
// not save there.
#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "server/ops/ban_list.hpp"

namespace ironwake::server {

/// Any thread may use it, but none that players need: its methods wait for the disk.
class BanStore {
 public:
  /// Puts a list in force, and returns how many players that removed.
  using Enforce = std::function<std::size_t(const BanList&)>;

  struct Result {
    std::size_t removed_players = 0;
    std::string save_fault;  ///< Why the change is not in the file, and how to mend that. Empty when it is.
  };

  /// `bans` were read from the file, and are in force already.
  BanStore(std::filesystem::path file, BanList bans, Enforce enforce);

  [[nodiscard]] BanList list() const;

  /// Enforces and saves the edit that `decide` makes of the newest list. What that throws changes nothing.
  Result edit(const std::function<BanEdit(const BanList&)>& decide);

  /// Reads the file, and tries again to save what is not in it. Returns what changed in words, or nothing.
  /// Throws InputError, and then changes nothing.
  std::string reload();

 private:
  [[nodiscard]] BanList in_force() const;
  void read();
  std::string save();
  void watch(const std::stop_token& stop);

  std::filesystem::path file_;
  Enforce enforce_;
  mutable std::mutex mutex_;
  BanList filed_;
  BanList enforced_;
  std::vector<BanEdit> unsaved_;
  std::jthread watcher_;
};

}  // namespace ironwake::server
