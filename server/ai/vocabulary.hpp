// The conditions and actions that trees are written in, and the running of a tree.
#pragma once

#include <functional>

#include "server/ai/captain.hpp"
#include "shared/rules/tree.hpp"

namespace ironwake::server {

const TreeVocabulary& captains_vocabulary();

/// Runs a tree from the top until an action sets AiContext::standing. `entered` is told of each node whose
/// conditions hold.
void run(const Tree& tree, AiContext& ai, const std::function<void(const TreeNode&)>& entered = {});

}  // namespace ironwake::server
