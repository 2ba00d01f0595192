// The generated maps of a server. Matches that start at about the same time share one, and the next is made
// in advance, so that no tick waits for a map.
#pragma once

#include <future>
#include <mutex>

#include "server/host/settings.hpp"
#include "server/nav/waters.hpp"
#include "shared/core/clock.hpp"

namespace ironwake {

struct Chart {
  explicit Chart(std::shared_ptr<const Waters> charted);

  std::shared_ptr<const Waters> waters;
  std::string packed;  ///< As a briefing carries it.
};

/// Any thread may use it.
class Atlas {
 public:
  /// Makes the first map.
  explicit Atlas(const ServerSettings& settings);

  /// The map for a new match: another than `last`. Null when that is not ready yet.
  std::shared_ptr<const Chart> draw(const Chart* last, Time now);

 private:
  std::mutex mutex_;
  std::uint64_t seed_;
  int cells_;
  int team_size_;
  std::shared_ptr<const Chart> current_;
  std::optional<Time> first_drawn_;
  std::future<std::shared_ptr<const Chart>> next_;
};

}  // namespace ironwake
