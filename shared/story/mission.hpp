// Mission files: a map, forces, and triggers that tell a story. docs/missions.md describes the format.
#pragma once

#include "shared/map/map.hpp"
#include "shared/story/dialogue_file.hpp"

namespace ironwake {

enum class TriggerCue : std::uint8_t {
  now,
  seconds,
  reach,
  helm,
  enemy_base_sunk,
  warped,
  scanned,
  won,
  aboard,
  landed,
  razed,
  lost,
  sunk,
  cleared
};

inline constexpr std::array<std::string_view, 14> cue_names{
    "now",    "seconds", "reach", "helm", "enemy_base_sunk", "warped", "scanned", "won", "aboard",
    "landed", "razed",   "lost",  "sunk", "cleared"};

struct Spawn {
  Team faction = Team::harvesters;
  ClassId ship{};
  int count = 1;
  Vec2 at;
  std::optional<Vec2> heads_for;
};

/// Is armed once those that it comes after have fired, and then fires once, when its cue is met.
struct Trigger {
  std::string id;
  std::vector<std::size_t> after;
  TriggerCue cue = TriggerCue::now;
  int goal = 1;
  Team faction = Team::harvesters;  ///< For `sunk` and `cleared`.
  std::string objective;            ///< Shown from its arming, and ticked off when it fires.
  std::optional<Vec2> mark;         ///< Also the place to reach.

  std::optional<Dialogue> say;
  std::vector<Spawn> spawns;
  std::optional<SiteId> distress;  ///< This settlement calls for evacuation until it is empty.
  std::optional<bool> wins;        ///< Ends the mission, won or lost.
};

/// What a menu shows of a mission.
struct MissionHeading {
  std::string id;
  std::string title;
  std::string summary;
  int order = 0;  ///< The tutorial is 0.
};

struct Mission {
  MissionHeading heading;
  std::shared_ptr<const Map> map;
  bool enemy_base = false;
  Tick time_limit_ticks = 0;
  std::optional<std::array<ClassId, ships_per_seat>> fleet;  ///< None leaves the choice to each player.
  std::vector<Trigger> triggers;

  std::string source;                  ///< The text that it was read from.
  std::vector<std::string> dialogues;  ///< The ids that this text could name.
};

/// The built-in missions and those of a data folder, in order. Throws InputError.
std::vector<MissionHeading> list_missions(const std::filesystem::path& data_folder);

/// Both throw InputError, with the file and line of a missing dialogue or a broken trigger.
Mission parse_mission(const DataFile& file, const Rules& rules, const Script& script);
Mission load_mission(const std::filesystem::path& data_folder, std::string_view id, const Rules& rules,
                     const Script& script);

}  // namespace ironwake
