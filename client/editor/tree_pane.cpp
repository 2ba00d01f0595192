// The panel that holds the open tree: its heading, its graph, and what is wrong with it.
#include <fmt/core.h>

#include "client/editor/panes.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float strip_height = 22;

/// Cuts a wrapped text on a tinted ground from the foot of `room`.
void banner(Box& room, std::string_view glyph, std::string_view words, Colour colour) {
  constexpr float icon_width = 26;
  const float height = measure(words, Font::small, room.width() - 2 * margin - icon_width).y + 2 * margin;
  Box box = room.cut_bottom(height, pane_gap);
  fill(box, faded(colour, 0.16F));
  stroke(box, faded(colour, 0.6F));
  box = box.inset(margin);
  text(box.cut_left(icon_width), glyph, Font::icon, colour);
  wrapped_text(box, words, Font::small, ink::text);
}

void legend(Box box) {
  constexpr float swatch = 12;
  const auto entry = [&](std::string_view words, Colour ground, Colour edge) {
    const Box mark = Box::around(box.cut_left(swatch, pane_gap + 2).centre(), Point(swatch));
    fill(mark, ground, 3);
    stroke(mark, edge, 3);
    box.cut_left(text(box, words, Font::small, ink::muted), margin + pane_gap);
  };
  entry("Steering", ink::good, ink::good);
  entry("Tried", ink::control, faded(ink::good, 0.7F));
  text(box, "Tried from the top down. Click a node to edit it, drag it to move it.", Font::small, ink::muted,
       anchor::right);
}

void broken_file(EditorState& editor, Box box) {
  constexpr float button_width = 170;
  const std::string name = editor.name();
  const auto say = [&](std::string_view words, Font font, Colour colour) {
    wrapped_text(box.cut_top(measure(words, font, box.width()).y, margin + pane_gap), words, font, colour);
  };
  say("This file has a fault", Font::heading, ink::danger);
  say(editor.documents.fault(name), Font::body, ink::text);
  say("It will not be written over. Mend it in a text editor and read it again, or set it aside under "
      "another "
      "name. Here, the built-in tree stands in for it, if there is one.",
      Font::body, ink::muted);
  Box buttons = box.cut_top(control_height);
  if (button(buttons.cut_left(button_width, margin), sign::redo, "Read it again", Look::lit))
    editor.documents.reread(name);
  if (button(buttons.cut_left(button_width), {}, "Set it aside")) {
    editor.attempt([&] { editor.verdict = {"It is now " + editor.documents.set_aside(name).string()}; });
  }
  if (std::ranges::count(editor.documents.names(), name) == 0) editor.trail = {std::string(default_tree)};
}

/// Says so when the ship that is studied does not run the open tree, which then stays dark.
void aside(const EditorState& editor, const Insight* insight, Box box) {
  if (insight == nullptr || editor.documents.reaches(insight->tree, editor.name())) return legend(box);
  text(box, fmt::format("Nothing lights up here: the selected ship follows {}.", insight->tree), Font::small,
       ink::muted);
}

}  // namespace

void tree_pane(EditorState& editor, const UiContext& context, const Insight* insight, Box box) {
  const Region region("tree", box);
  fill(box, ink::dialog);
  stroke(box, ink::edge);
  box = box.inset(margin);
  const std::optional<TreeText> tree = editor.tree();
  if (tree) aside(editor, insight, box.cut_bottom(strip_height - pane_gap, pane_gap));
  if (const std::string fault = editor.documents.fault(editor.name()); tree && !fault.empty())
    banner(box, icon::warning, fault, ink::danger);
  if (const Verdict& verdict = editor.verdict; !verdict.words.empty()) {
    banner(box, verdict.refused ? icon::warning : icon::ready,
           verdict.refused ? "Not done. " + verdict.words : verdict.words,
           verdict.refused ? ink::danger : ink::good);
  }
  if (!tree) return broken_file(editor, box.inset(margin));
  tree_graph(editor, *tree,
             insight != nullptr ? activity_in(editor.documents, editor.name(), *insight)
                                : std::map<NodePath, Activity>{},
             context.input, box);
}

}  // namespace ironwake::client::ui
