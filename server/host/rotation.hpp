// What is played, in what order. A reload makes a new one, which each room takes up with its next match.
#pragma once

#include "server/host/atlas.hpp"
#include "shared/view/mission.hpp"

namespace ironwake {

/// What one match is to be.
struct Bill {
  std::shared_ptr<const Mission> mission;  ///< Null in Assault.
  std::shared_ptr<const Chart> chart;
  std::string map_name;
};

/// Any thread may use it.
class Rotation {
 public:
  /// How far a room has come.
  struct Turn {
    std::size_t mode = 0;
    std::size_t map = 0;
  };

  /// Loads every mission and map. Throws InputError.
  Rotation(ServerSettings chosen, const Rules& rules, const Script& script);

  /// Moves `turn` on. None while a generated map other than `last` is not ready yet.
  std::optional<Bill> draw(Turn& turn, const Chart* last, Time now);

  [[nodiscard]] const ServerSettings& settings() const { return settings_; }

 private:
  ServerSettings settings_;
  std::vector<Bill> modes_;  ///< With no chart for Assault.
  std::vector<Bill> maps_;   ///< With no chart for a generated map.
  std::optional<Atlas> atlas_;
};

/// Each throws the InputError that a server would at its start.
void check_modes(const ServerSettings& settings);
void check_maps(const ServerSettings& settings);

}  // namespace ironwake
