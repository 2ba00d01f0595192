// The conditions and actions that trees are written in, and the running of a tree.
#pragma once

#include "server/ai/captain.hpp"
#include "shared/rules/tree.hpp"

namespace ironwake {

const TreeVocabulary& captains_vocabulary();

/// Runs a tree from the top until an action sets Turn::standing.
void run(const Tree& tree, Turn& turn);

}  // namespace ironwake
