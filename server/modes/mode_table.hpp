// The modes that a server can play, by name.
#pragma once

#include "server/modes/mode.hpp"
#include "shared/story/mission.hpp"

namespace ironwake::server {

/// Whether a mode of that name plays on any map. Any other name that an operator gives is a mission's.
bool is_mode(std::string_view name);

/// Patrol when there is a mission. Throws InputError for an unknown name.
std::unique_ptr<Mode> make_mode(std::string_view name, std::shared_ptr<const Mission> mission = nullptr);

}  // namespace ironwake::server
