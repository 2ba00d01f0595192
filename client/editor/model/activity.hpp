// Which lines of a tree light up for what a captain is thinking.
#pragma once

#include "client/editor/model/tree_documents.hpp"
#include "client/editor/model/tree_edits.hpp"

namespace ironwake::client {

enum class Activity : std::uint8_t {
  dark,
  entered,   ///< Its conditions held, and the captain went on past it.
  steering,  ///< It is the action that steers the ship, or leads to that.
};

/// Has the lines of the tree `name` that are not dark.
std::map<NodePath, Activity> activity_in(const TreeDocuments& documents, std::string_view name,
                                         const Insight& insight);

}  // namespace ironwake::client
