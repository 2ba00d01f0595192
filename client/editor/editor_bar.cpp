// The bar across the top of the editor, and the question that it asks before unsaved work is left.
#include <fmt/format.h>

#include "client/editor/panes.hpp"
#include "client/ui/menu/menu.hpp"

namespace ironwake::client::ui {
namespace {

/// The trees on the way to the open one. A long trail keeps its end.
void crumbs(EditorState& editor, Box box) {
  constexpr std::size_t most = 3;
  constexpr float joint_width = 20;
  const std::vector<std::string> trail = editor.trail;
  const float widest = box.width() / static_cast<float>(std::min(most, trail.size())) - joint_width;
  for (std::size_t at = trail.size() - std::min(most, trail.size()); at < trail.size(); ++at) {
    const Numbered number(at);
    text(box.cut_left(joint_width), sign::next, Font::icon, ink::edge, anchor::centre);
    const Box crumb = box.cut_left(std::min(widest, measure(trail[at], Font::bold).x + 2 * margin));
    const Face face = button_face("crumb", crumb, Look::quiet);
    text(crumb, trail[at], Font::bold, at + 1 == trail.size() ? ink::brass : face.ink, anchor::centre);
    if (face.clicked) editor.open({trail.begin(), trail.begin() + static_cast<std::ptrdiff_t>(at) + 1});
  }
}

}  // namespace

bool tool_button(Box& box, std::string_view glyph, const char* title, std::string_view key, Look look) {
  const bool clicked = icon_button(title, box.cut_right(box.height(), pane_gap), glyph, look);
  tooltip(title, key, {});
  return clicked;
}

void editor_bar(EditorState& editor, UiContext& context, Box box) {
  constexpr float button_width = 96;
  constexpr float revert_width = 150;
  const Region region("editor bar", box);
  panel(box);
  box = box.inset((box.height() - control_height) / 2);
  const TreeDocuments& documents = editor.documents;
  if (button(box.cut_left(button_width, pane_gap), sign::back, "Menu", Look::quiet))
    editor.leave(context, AppCommand::leave);
  const bool listing = editor.choice.what == Choosing::tree_to_open;
  if (button(box.cut_left(button_width), icon::tree, "Trees", listing ? Look::lit : Look::plain))
    editor.choice = {listing ? Choosing::nothing : Choosing::tree_to_open};

  if (button(box.cut_right(button_width, margin), sign::save, "Save",
             enabled_if(!documents.unsaved().empty(), Look::lit)))
    editor.save();
  tooltip("Save", "Ctrl+S", "The bots of the matches that you start will follow your trees.");
  const bool sound = documents.tree(editor.name()) != nullptr;
  if (button(box.cut_right(revert_width, margin), {},
             TreeDocuments::built_in(editor.name()) ? "Back to built-in" : "Remove this tree",
             enabled_if(sound && !documents.is_built_in(editor.name()))))
    editor.revert();
  if (tool_button(box, sign::redo, "Redo", "Ctrl+Y", enabled_if(documents.can_redo()))) editor.redo();
  if (tool_button(box, sign::undo, "Undo", "Ctrl+Z", enabled_if(documents.can_undo()))) editor.undo();
  box.cut_right(margin - pane_gap);
  if (button(box.cut_right(button_width, margin), sign::add, "Add", enabled_if(sound)))
    editor.choice = {Choosing::new_node,
                     editor.selected.empty() ? NodePath{0} : place_after(editor.selected)};
  if (editor.choice.what == Choosing::nothing)
    tooltip("Add a node", {}, "After the selected one, or else at the top.");
  crumbs(editor, box);
}

void unsaved_dialog(EditorState& editor, UiContext& context) {
  constexpr float page_width = 520;
  constexpr float button_width = 140;
  const Dialog dialog("unsaved", page_width);
  bool staying = title_row(sign::save, "Save your trees?") || context.input.backs_out();
  paragraph(fmt::format("There are unsaved changes to {}.", fmt::join(editor.documents.unsaved(), ", ")),
            ink::text);
  if (editor.verdict.refused) paragraph(editor.verdict.words, ink::danger, Font::small);
  row(0);
  Box buttons = row(control_height + pane_gap);
  if (button(buttons.cut_left(button_width), sign::remove, "Discard")) context.command = editor.leaving;
  if (button(buttons.cut_right(button_width, margin), sign::save, "Save", Look::lit) && editor.save())
    context.command = editor.leaving;
  staying |= button(buttons.cut_right(button_width), {}, "Keep editing");
  if (staying || context.command) editor.leaving.reset();
}

}  // namespace ironwake::client::ui
