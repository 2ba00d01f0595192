// Dialogue files: groups of lines, called by name. docs/missions.md describes the format.
#pragma once

#include <map>

#include "shared/rules/data_folder.hpp"
#include "shared/view/messages.hpp"

namespace ironwake {

inline constexpr std::size_t max_speech_letters = 600;
inline constexpr std::size_t max_dialogue_lines = 40;
inline constexpr std::array<std::string_view, 6> portrait_names{"admiral", "officer",   "navigator",
                                                                "settler", "harvester", "raider"};

/// What a line or an objective can name in braces, to show the player's key for it.
inline constexpr auto action_ids = std::to_array<std::string_view>(
    {"ahead",   "astern",      "port",        "starboard", "turn_left", "turn_right",
     "zoom_in", "zoom_out",    "centre",      "helm",      "ship_1",    "ship_2",
     "ship_3",  "all_ships",   "special_1",   "special_2", "special_3", "attack_move",
     "patrol",  "follow",      "orbit",       "evade",     "stop",      "hold_fire",
     "scan",    "ping_attack", "ping_defend", "chart",     "warp",      "scoreboard",
     "fleet",   "chat",        "pause",       "help",      "rates",     "fullscreen"});

using Script = std::map<std::string, Dialogue, std::less<>>;

/// Throws InputError.
Script parse_script(const DataFile& file);

/// Every built-in dialogue file and every one in `folder`, where it replaces a built-in one of its name.
/// Throws InputError, also when two files have a group of the same id.
Script load_script(const std::filesystem::path& folder);

/// A warning for each word in braces that names no action, in a sound dialogue or mission file. The game
/// shows such a word as it was typed.
std::vector<std::string> unknown_actions(const DataFile& file);

}  // namespace ironwake
