// The two tables behind the vocabulary of trees. A new word is one function and one row.
#pragma once

#include "server/ai/captain.hpp"
#include "shared/rules/tree_text.hpp"

namespace ironwake::server {

/// The largest distance that a tree may name.
inline constexpr float farthest_named_m = 5000;

struct TreeCondition {
  TreeWord word;
  bool (*holds)(const AiContext&, float number);
};

struct TreeAction {
  TreeWord word;
  void (*take)(AiContext&, float number);
  bool retreats = false;
};

std::span<const TreeCondition> conditions();
std::span<const TreeAction> actions();

}  // namespace ironwake::server
