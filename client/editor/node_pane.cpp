// The panel in which the selected node is edited: its word or name, its conditions and its place.
#include <fmt/core.h>

#include "client/editor/panes.hpp"
#include "shared/core/number.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float row_height = 31;
constexpr float lead_width = 44;

Box next_row(Box& box) { return box.cut_top(row_height, pane_gap); }

Box led_row(Box& box, std::string_view lead) {
  Box strip = next_row(box);
  text(strip.cut_left(lead_width), lead, Font::body, ink::muted);
  return strip;
}

/// A button that shows a word, and opens the palette to change it.
bool word_button(Box box, std::string_view word, std::string_view meaning) {
  const Face face = button_face("word", box, Look::plain);
  tooltip(word, {}, meaning);
  text(box.cut_right(row_height), sign::list, Font::icon, ink::muted, anchor::centre);
  box.cut_left(margin);
  text(box, word, Font::bold, face.ink);
  return face.clicked;
}

/// Cuts a field from the right of `box`, if the word takes a number. Returns whether that changed.
bool number_field(Box& box, const TreeWord& word, float& number) {
  constexpr float width = 66;
  constexpr std::size_t most_letters = 7;
  if (word.most <= 0) return false;
  std::string digits = fmt::format("{}", number);
  text_field("number", box.cut_right(width, pane_gap), digits, "", most_letters);
  tooltip(fmt::format("From 0 to {}", word.most), {}, word.meaning);
  const float typed = number_in<float>(digits).value_or(number);
  if (typed == number) return false;
  number = typed;
  return true;
}

void head_row(EditorState& editor, const TreeText& tree, const TreeLine& line, Box box) {
  const NodeStyle style = style_of(line.keyword);
  const bool first = editor.selected.back() == 0;
  const bool last = line_at(tree, place_after(editor.selected)) == nullptr;
  if (tool_button(box, icon::close, "Close", "Esc", Look::quiet)) editor.select({});
  if (tool_button(box, sign::remove, "Remove", "Delete")) editor.remove_selected();
  if (tool_button(box, sign::down, "Try it later", "Shift+Down", enabled_if(!last))) editor.nudge(true);
  if (tool_button(box, sign::up, "Try it sooner", "Shift+Up", enabled_if(!first))) editor.nudge(false);
  text(box.cut_left(row_height - pane_gap), style.glyph, Font::icon, style.colour);
  box.cut_left(text(box, style.kind, Font::bold, ink::text), margin);
  text(box, fmt::format("line {}", line.number), Font::small, ink::muted);
}

/// What the node does, or is called. Returns whether it changed `line`.
bool subject_row(EditorState& editor, TreeLine& line, Box& box) {
  constexpr float open_width = 80;
  if (line.keyword == TreeKeyword::act) {
    Box strip = led_row(box, "do");
    const TreeWord& word = editor.documents.vocabulary().actions[line.action.word];
    const bool changed = number_field(strip, word, line.action.number);
    if (word_button(strip, word.name, word.meaning)) editor.choice = {Choosing::action};
    return changed;
  }
  if (line.keyword == TreeKeyword::use) {
    Box strip = led_row(box, "use");
    if (button(strip.cut_right(open_width, pane_gap), {}, "Open")) editor.descend(line.name);
    if (word_button(strip, line.name, {})) editor.choice = {Choosing::tree_to_use};
  }
  if (line.keyword != TreeKeyword::objective) return false;
  const std::string before = line.name;
  text_field("name", led_row(box, "call"), line.name, "One word", max_node_name_letters);
  std::ranges::replace(line.name, ' ', '_');
  return line.name != before && !line.name.empty();
}

bool condition_rows(EditorState& editor, TreeLine& line, Box& box) {
  constexpr float not_width = 44;
  bool changed = false;
  TreeTests kept;
  for (std::size_t at = 0; at < line.tests.size(); ++at) {
    const Numbered number(at);
    TreeCall test = line.tests[at];
    const TreeWord& word = editor.documents.vocabulary().conditions[test.word];
    Box strip = led_row(box, at == 0 ? "if" : "and");
    const Box negation = strip.cut_left(not_width, pane_gap);
    const Face face = button_face("not", negation, test.negated ? Look::lit : Look::plain);
    text(negation, "not", Font::bold, test.negated ? face.ink : faded(ink::muted, 0.5F), anchor::centre);
    test.negated = test.negated != face.clicked;
    const bool dropped = tool_button(strip, icon::close, "Remove this condition", {}, Look::quiet);
    changed |= number_field(strip, word, test.number) || dropped || face.clicked;
    if (word_button(strip, word.name, word.meaning))
      editor.choice = {.what = Choosing::condition, .test = at};
    if (!dropped) kept.push_back(test);
  }
  line.tests = kept;
  return changed;
}

void adding_row(EditorState& editor, const TreeLine& line, Box box) {
  const float width = (box.width() - 2 * pane_gap) / 3;
  if (button(box.cut_left(width, pane_gap), sign::add, "Condition", enabled_if(!line.tests.full())))
    editor.choice = {.what = Choosing::condition, .test = line.tests.size()};
  if (editor.selected.empty()) return;
  if (button(box.cut_left(width, pane_gap), sign::add, "Before"))
    editor.choice = {Choosing::new_node, editor.selected};
  if (button(box, sign::add, "After")) editor.choice = {Choosing::new_node, place_after(editor.selected)};
}

}  // namespace

void node_pane(EditorState& editor, Box& room) {
  const std::optional<TreeText> tree = editor.tree();
  const TreeLine* found = tree ? line_at(*tree, editor.selected) : nullptr;
  if (found == nullptr) return;
  TreeLine line = *found;
  const std::string_view meaning =
      line.keyword == TreeKeyword::act ? editor.documents.vocabulary().actions[line.action.word].meaning : "";
  const float meaning_height =
      meaning.empty() ? 0 : measure(meaning, Font::small, room.width() - 2 * margin).y + 2 * pane_gap;
  const auto rows = static_cast<float>(line.tests.size() + (line.keyword == TreeKeyword::test ? 2 : 3));
  Box box = room.cut_bottom(rows * (row_height + pane_gap) - pane_gap + meaning_height + 2 * margin, margin);
  const Region region("node", box);
  fill(box, ink::dialog);
  stroke(box, ink::edge);
  box = box.inset(margin);

  const NodePath path = editor.selected;
  const Box head = next_row(box);
  wrapped_text(box.cut_top(meaning_height), meaning, Font::small, ink::muted);
  // Each node has fields of its own, so that what is being typed in one never lands in another.
  const Numbered number(found->number);
  const bool renamed = subject_row(editor, line, box);
  const bool retested = condition_rows(editor, line, box);
  if (renamed || retested) editor.replace(line);
  adding_row(editor, line, next_row(box));
  if (editor.selected == path) head_row(editor, *tree, line, head);
}

}  // namespace ironwake::client::ui
