// Finds what rules.toml may say, but that cannot work in a match. Such rules still load, since replays hold
// them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ironwake {

struct RuleFault {
  std::string message;  ///< With the file and the line.
  bool spoils_assault = false;
};

/// Throws InputError when the rules do not load at all.
std::vector<RuleFault> find_rule_faults(std::string_view text, std::string_view file);

}  // namespace ironwake
