// The player's folder of replays: what each one is, and keeping or deleting it.
#pragma once

#include <chrono>
#include <filesystem>

#include "shared/view/messages.hpp"

namespace ironwake::client {

/// The newest recordings that fit in this stay, apart from those that are kept.
inline constexpr int replay_cap_mb = 200;

struct ReplaySummary {
  std::chrono::sys_seconds began;
  std::string mission;  ///< Empty for Assault.
  int team_size = 0;
  Tick length = 0;
  std::optional<Outcome> outcome;
  bool complete = false;
  std::string mode;
};

struct ListedReplay {
  std::filesystem::path file;
  std::uintmax_t bytes = 0;
  std::optional<ReplaySummary> summary;
  std::string damage;  ///< Why it has no summary; empty until it has been opened.

  [[nodiscard]] bool opened() const { return summary || !damage.empty(); }
  void open();

  /// Whether the cap leaves it alone.
  [[nodiscard]] bool kept() const;

  /// Whether the game named it, and so can put it under the cap again.
  [[nodiscard]] bool is_own() const;
};

class ReplayFolder {
 public:
  /// Lists the files, newest first, and opens none.
  explicit ReplayFolder(std::filesystem::path directory);

  /// Both set `fault` when they fail.
  void keep(std::size_t at, bool kept);
  void remove(std::size_t at);

  std::filesystem::path folder;
  std::vector<ListedReplay> replays;
  std::string fault;
  std::optional<std::size_t> condemned;  ///< The one whose deletion the player has yet to confirm.
};

}  // namespace ironwake::client
