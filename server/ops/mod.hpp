// A data folder as a whole: whether its files fit together, and whether all of them are read.
#pragma once

#include "shared/rules/tree.hpp"

namespace ironwake::server {

/// Loads the rules, the trees that they name, and the dialogue. Throws InputError.
void try_mod(const std::filesystem::path& folder);

/// A warning for each tree in the sources' folder that no ship would follow. Throws InputError.
std::vector<std::string> unused_trees(const Rules& rules, const TreeSources& sources);

/// A warning for each file that looks meant for the mod, but has no effect. Throws InputError.
std::vector<std::string> idle_files(const std::filesystem::path& folder);

}  // namespace ironwake::server
