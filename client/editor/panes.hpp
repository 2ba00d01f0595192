// The editor's panels, one to a file. Each is given the box that it may fill.
#pragma once

#include "client/editor/editor_state.hpp"
#include "client/editor/model/activity.hpp"

namespace ironwake::client::ui {

/// More code points of Font Awesome 4.
namespace sign {
inline constexpr std::string_view add = "\uf067";
inline constexpr std::string_view back = "\uf060";
inline constexpr std::string_view branch = "\uf126";
inline constexpr std::string_view deed = "\uf0e7";
inline constexpr std::string_view down = "\uf063";
inline constexpr std::string_view list = "\uf0d7";
inline constexpr std::string_view next = "\uf054";
inline constexpr std::string_view note = "\uf0e5";
inline constexpr std::string_view previous = "\uf053";
inline constexpr std::string_view redo = "\uf01e";
inline constexpr std::string_view remove = "\uf1f8";
inline constexpr std::string_view restart = "\uf049";
inline constexpr std::string_view save = "\uf0c7";
inline constexpr std::string_view undo = "\uf0e2";
inline constexpr std::string_view up = "\uf062";
}  // namespace sign

inline constexpr float pane_gap = 4;
inline constexpr std::size_t max_node_name_letters = 32;

/// How each kind of node looks.
struct NodeStyle {
  std::string_view kind;
  std::string_view glyph;
  Colour colour = 0;
};
NodeStyle style_of(TreeKeyword keyword);

constexpr Look enabled_if(bool usable, Look look = Look::plain) { return usable ? look : Look::disabled; }

/// Cuts a square button from the right of `box`, and explains it in a tooltip.
bool tool_button(Box& box, std::string_view glyph, const char* title, std::string_view key = {},
                 Look look = Look::plain);

void editor_bar(EditorState& editor, UiContext& context, Box box);
void tree_pane(EditorState& editor, const UiContext& context, const Insight* insight, Box box);

/// Draws within a region that is already open.
void tree_graph(EditorState& editor, const TreeText& tree, const std::map<NodePath, Activity>& lit,
                const Input& input, Box box);

/// Cuts what it needs from the foot of `room`, and nothing when no node is selected.
void node_pane(EditorState& editor, Box& room);

void palette_pane(EditorState& editor, Box box);
void unsaved_dialog(EditorState& editor, UiContext& context);

}  // namespace ironwake::client::ui
