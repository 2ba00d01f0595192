// Dialogue files: groups of lines, called by name. docs/missions.md describes the format.
#pragma once

#include <map>

#include "shared/rules/data.hpp"
#include "shared/view/messages.hpp"

namespace ironwake {

inline constexpr std::size_t max_speech_letters = 600;
inline constexpr std::size_t max_dialogue_lines = 40;
inline constexpr std::array<std::string_view, 6> portrait_names{"admiral", "officer",   "navigator",
                                                                "settler", "harvester", "raider"};

using Script = std::map<std::string, Dialogue, std::less<>>;

/// Throws InputError.
Script parse_script(const DataFile& file);

/// Every built-in dialogue file and every one in `folder`, where it replaces a built-in one of its name.
/// Throws InputError, also when two files have a group of the same id.
Script load_script(const std::filesystem::path& folder);

}  // namespace ironwake
