// The lists from which actions, conditions and trees are chosen, each with its meaning.
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include "client/editor/panes.hpp"
#include "client/ui/menu/menu.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace ironwake::client::ui {
namespace {

constexpr std::array<std::string_view, 3> kind_names{"action", "branch", "shared tree"};

/// By Choosing.
constexpr std::array<std::string_view, 6> titles{"",          "Trees",       "Add a node",
                                                 "An action", "A condition", "A tree to use"};

bool mentions(std::string_view words, std::string_view wanted) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return wanted.empty() || !std::ranges::search(words, wanted, {}, lower, lower).empty();
}

/// One row of a list, unless it does not match what has been typed. Returns whether it was clicked.
bool entry(Choice& choice, const std::string& name, std::string_view meaning, std::string_view tag = {},
           Colour tag_colour = ink::muted) {
  constexpr float padding = 5;
  if (!mentions(name, choice.typed) && !mentions(meaning, choice.typed)) return false;
  const float width = ImGui::GetContentRegionAvail().x - 2 * padding;
  Box box = row(size_of(Font::bold) + measure(meaning, Font::small, width).y + padding);
  box.max.y += padding;
  const bool clicked = button_face(name.c_str(), box, Look::quiet).clicked;
  box = box.inset(padding);
  Box head = box.cut_top(size_of(Font::bold));
  head.cut_right(text(head, tag, Font::small, tag_colour, anchor::right));
  text(head, name, Font::bold, ink::text);
  wrapped_text(box, meaning, Font::small, ink::muted);
  return clicked || (mentions(name, choice.typed) && std::exchange(choice.entered, false));
}

/// A number to begin with: a share, a distance in metres, or a few seconds or times.
float first_number(const TreeWord& word) {
  constexpr float least_reach_m = 1000;
  constexpr float near_m = 300;
  if (word.most >= least_reach_m) return near_m;
  return word.most > 1 ? std::min(2.0F, word.most) : word.most / 2;
}

std::optional<TreeCall> pick_word(Choice& choice, std::span<const TreeWord> words) {
  std::optional<TreeCall> picked;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const TreeWord& word = words[at];
    if (entry(choice, std::string(word.name), word.meaning,
              word.most > 0 ? fmt::format("0 to {}", word.most) : ""))
      picked = {static_cast<std::uint8_t>(at), false, first_number(word)};
  }
  return picked;
}

std::optional<std::string> pick_tree(EditorState& editor) {
  const TreeDocuments& documents = editor.documents;
  std::optional<std::string> picked;
  for (const std::string& name : documents.names()) {
    if (editor.choice.what != Choosing::tree_to_open && documents.reaches(name, editor.name())) continue;
    const std::string fault = documents.fault(name);
    const std::string_view yours = documents.is_built_in(name) ? "" : "yours";
    if (fault.empty() ? entry(editor.choice, name, heading_of(*documents.tree(name)),
                              documents.unsaved(name) ? "unsaved" : yours, ink::brass)
                      : entry(editor.choice, name, fault, "broken", ink::danger))
      picked = name;
  }
  return picked;
}

/// What a new branch or tree holds, as neither can be empty: the vocabulary's first action.
std::vector<TreeLine> first_lines() { return {TreeLine{}}; }

std::optional<TreeLine> pick_node(EditorState& editor) {
  const TreeVocabulary& vocabulary = editor.documents.vocabulary();
  Choice& choice = editor.choice;
  if (choice.kind == NodeKind::action) {
    const std::optional<TreeCall> action = pick_word(choice, vocabulary.actions);
    return action ? std::optional(TreeLine{.action = *action}) : std::nullopt;
  }
  if (choice.kind == NodeKind::tree) {
    const std::optional<std::string> name = pick_tree(editor);
    return name ? std::optional(TreeLine{TreeKeyword::use, *name}) : std::nullopt;
  }
  std::optional<TreeLine> branch;
  if (entry(choice, "objective", "A branch with a name, and any conditions that you give it."))
    branch = {.keyword = TreeKeyword::objective, .name = "new_objective", .children = first_lines()};
  if (const std::optional<TreeCall> test = pick_word(choice, vocabulary.conditions)) {
    branch = {.keyword = TreeKeyword::test, .children = first_lines()};
    branch->tests.push_back(*test);
  }
  return branch;
}

void add_node(EditorState& editor) {
  const std::optional<TreeLine> line = pick_node(editor);
  if (!line) return;
  editor.edit([&](TreeText& tree) {
    insert_line(tree, editor.choice.place, *line);
    return editor.choice.place;
  });
}

void change_node(EditorState& editor) {
  const TreeVocabulary& vocabulary = editor.documents.vocabulary();
  Choice& choice = editor.choice;
  TreeLine line = *line_at(*editor.documents.tree(editor.name()), editor.selected);
  if (choice.what == Choosing::tree_to_use) {
    const std::optional<std::string> name = pick_tree(editor);
    if (!name) return;
    line.name = *name;
  } else {
    const bool acting = choice.what == Choosing::action;
    std::optional<TreeCall> call = pick_word(choice, acting ? vocabulary.actions : vocabulary.conditions);
    if (!call) return;
    if (!acting && choice.test == line.tests.size()) line.tests.push_back(*call);
    TreeCall& old = acting ? line.action : line.tests[choice.test];
    call->negated = old.negated;
    if (call->word != old.word) old = *call;
  }
  editor.replace(line);
}

void search_row(EditorState& editor) {
  constexpr float create_width = 96;
  const bool opening = editor.choice.what == Choosing::tree_to_open;
  Box box = row();
  const Box create = opening ? box.cut_right(create_width, pane_gap) : Box{};
  focus_next_field();
  editor.choice.entered =
      text_field("search", box, editor.choice.typed, opening ? "Search, or name a new tree" : "Search",
                 max_node_name_letters);
  const std::string name = editor.choice.typed;
  if (opening && button(create, sign::add, "Create", enabled_if(!name.empty())) &&
      editor.attempt([&] { editor.documents.create(name, {first_lines()}); }))
    editor.open({name});
}

}  // namespace

void palette_pane(EditorState& editor, Box box) {
  const Region region("palette", box);
  fill(box, ink::dialog);
  stroke(box, ink::edge);
  const Choosing what = editor.choice.what;
  const bool closed = title_row(what == Choosing::tree_to_open ? icon::tree : sign::add, titles[index(what)]);
  if (what == Choosing::new_node) choose("kind", row(), kind_names, editor.choice.kind);
  search_row(editor);
  const Numbered list(index(what) * kind_names.size() + index(editor.choice.kind));
  const Scroller scroller("entries", 0);
  if (what == Choosing::tree_to_open) {
    if (const std::optional<std::string> name = pick_tree(editor)) editor.open({*name});
  } else if (what == Choosing::new_node) {
    add_node(editor);
  } else {
    change_node(editor);
  }
  if (closed) editor.choice = {};
}

}  // namespace ironwake::client::ui
