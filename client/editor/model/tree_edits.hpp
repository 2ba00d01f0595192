// Adding, removing and moving the lines of a tree, in ways that keep it whole and keep its comments.
#pragma once

#include "shared/rules/tree_text.hpp"

namespace ironwake::client {

/// The position of a line among its neighbours, after those of the branches that it is in.
using NodePath = std::vector<std::size_t>;

/// Null when there is no such line.
const TreeLine* line_at(const TreeText& tree, const NodePath& path);

/// Every line, in reading order.
std::vector<NodePath> all_paths(const TreeText& tree);

/// Whether `inner` is `outer`, or is under it.
bool lies_in(const NodePath& inner, const NodePath& outer);

/// The place just after a line, at the same depth.
NodePath place_after(NodePath path);

/// The words of the comment at the head of the file, which belongs to no line.
std::string heading_of(const TreeText& tree);

/// The words of a line's own comments.
std::string notes_of(const TreeText& tree, const NodePath& path);

void set_heading(TreeText& tree, std::string_view words);

// A `place` is the path of the line to go before, or one past the last of a branch. Each of these throws
// InputError, and changes nothing, when the result could not be written as a tree.

void insert_line(TreeText& tree, const NodePath& place, TreeLine line);
void replace_line(TreeText& tree, const NodePath& path, TreeLine line);

/// Also removes any branch that this leaves empty.
void remove_line(TreeText& tree, NodePath path);

/// Returns the line's new path.
NodePath move_line(TreeText& tree, const NodePath& path, NodePath place);

}  // namespace ironwake::client
