// Makes every sound of the game from noise, sine waves and filters.
#pragma once

#include <cstdint>
#include <vector>

namespace ironwake::client {

inline constexpr unsigned samples_per_second = 22050;

enum class Cue : std::uint8_t {
  // The battle.
  autocannon,
  gun,
  heavy_gun,
  launch,
  rocket,
  splash,
  hit,
  blast,
  sinking,
  sonar,
  spool,
  leap,

  // Alerts and clicks.
  click,
  order,
  chat,
  ping,
  torpedo_alarm,
  base_alarm,
  urgent_call,
  victory,
  defeat,

  // Loops.
  sea,
  engine,
  voyage,  ///< Through warp.
  beam,
};
inline constexpr std::size_t cue_count = static_cast<std::size_t>(Cue::beam) + 1;

/// One channel. A loop ends as it begins, and any other sound ends in silence.
std::vector<std::int16_t> synthesise(Cue cue);

}  // namespace ironwake::client
