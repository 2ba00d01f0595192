// What is played, in what order. A reload makes a new one, which each room takes up with its next match.
#pragma once

#include "server/rooms/map_cache.hpp"
#include "shared/story/mission.hpp"

namespace ironwake::server {

/// What one match is to be.
struct RotationEntry {
  std::shared_ptr<const Mission> mission;  ///< Null in Assault.
  std::shared_ptr<const LoadedMap> loaded_map;
  std::string map_name;
  std::string mode{assault_mode};  ///< When there is no mission.
};

/// Any thread may use it.
class Rotation {
 public:
  /// How far a room has come.
  struct Position {
    std::size_t mode = 0;
    std::size_t map = 0;
  };

  /// Loads every mission and map. Throws InputError.
  Rotation(ServerSettings chosen, const Rules& rules, const Script& script, Executor map_maker);

  /// Moves `position` on. None while a generated map other than `last` is not ready yet.
  std::optional<RotationEntry> draw(Position& position, const LoadedMap* last, Time now);

  [[nodiscard]] const ServerSettings& settings() const { return settings_; }

 private:
  ServerSettings settings_;
  std::vector<RotationEntry> modes_;  ///< With no chart for Assault.
  std::vector<RotationEntry> maps_;   ///< With no chart for a generated map.
  std::optional<MapCache> map_cache_;
};

/// Each throws the InputError that a server would at its start.
void check_modes(const ServerSettings& settings);
void check_maps(const ServerSettings& settings);

}  // namespace ironwake::server
