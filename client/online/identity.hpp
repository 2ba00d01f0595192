// The secret by which servers know this player again after a restart, and the match to go back to.
#pragma once

#include <chrono>
#include <optional>

#include "client/platform/storage.hpp"
#include "shared/transport/address.hpp"

namespace ironwake::client {

/// A match that the player was in, and did not choose to leave.
struct UnfinishedMatch {
  Address address;
  std::string server_name;
  std::string room_code;
};

/// A folder holds several, and each running game has one to itself.
class Identity {
 public:
  /// A match that was last played longer ago than this is over.
  static constexpr std::chrono::minutes match_kept{20};

  /// Of the identities that no game is using, it takes the one that was last cut off from a match, or else
  /// the first. Where none can be kept, it makes one that lasts for this run.
  explicit Identity(const std::filesystem::path& folder);

  [[nodiscard]] const std::string& secret() const { return secret_; }

  /// Why it will not outlast this run; empty when it will.
  [[nodiscard]] const std::string& fault() const { return fault_; }

  [[nodiscard]] const std::optional<UnfinishedMatch>& unfinished() const { return unfinished_; }

  /// Throws std::system_error.
  void enter(UnfinishedMatch match);

  /// Call it now and then while that match goes on.
  void stay();

  void leave();

 private:
  void claim(const std::filesystem::path& folder);

  std::optional<FileLock> lock_;
  std::filesystem::path match_file_;
  std::string secret_;
  std::string fault_;
  std::optional<UnfinishedMatch> unfinished_;
};

}  // namespace ironwake::client
