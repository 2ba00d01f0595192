// The generated maps of a server. Matches that start at about the same time share one. Where there is a
// thread for it, the next is made in advance, so that no tick waits for a map. Elsewhere it is made between
// matches.
#pragma once

#include <future>
#include <mutex>

#include "server/nav/nav_map.hpp"
#include "server/record/executor.hpp"
#include "server/rooms/settings.hpp"
#include "shared/core/clock.hpp"

namespace ironwake::server {

struct LoadedMap {
  explicit LoadedMap(std::shared_ptr<const NavMap> loaded);

  std::shared_ptr<const NavMap> nav_map;
  std::string packed;  ///< As a MatchInfo carries it.
};

/// Any thread may use it.
class MapCache {
 public:
  /// Makes the first map.
  explicit MapCache(const ServerSettings& settings, Executor maker = {});

  /// The map for a new match: another than `last`. Null when that is not ready yet.
  std::shared_ptr<const LoadedMap> draw(const LoadedMap* last, Time now);

 private:
  std::future<std::shared_ptr<const LoadedMap>> order_next();

  std::mutex mutex_;
  Executor maker_;
  std::uint64_t seed_;
  int cells_;
  int team_size_;
  std::shared_ptr<const LoadedMap> current_;
  std::optional<Time> first_drawn_;
  std::future<std::shared_ptr<const LoadedMap>> next_;
};

}  // namespace ironwake::server
