#include "client/editor/editor.hpp"

#include <utility>

#include "client/editor/panes.hpp"
#include "client/ui/gui.hpp"
#include "client/ui/hud/panels.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float bar_height = 44;
constexpr float tree_share = 0.58F;
constexpr float widest_tree = 900;
constexpr float verdict_s = 8;

/// A broken tree, if there is one, so that the player learns of it.
std::string first_tree(const TreeDocuments& documents) {
  const std::vector<std::string> names = documents.names();
  const auto broken =
      std::ranges::find_if(names, [&](const std::string& name) { return !documents.fault(name).empty(); });
  return broken != names.end() ? *broken : std::string(default_tree);
}

void step_selection(EditorState& editor, bool forwards) {
  const std::optional<TreeText> tree = editor.tree();
  if (!tree) return;
  std::vector<NodePath> paths = all_paths(*tree);
  if (!forwards) std::ranges::reverse(paths);
  const auto now = std::ranges::find(paths, editor.selected);
  editor.select(now == paths.end() || now + 1 == paths.end() ? paths.front() : *(now + 1));
}

/// Closes the innermost thing that is open.
void back_out(EditorState& editor, UiContext& context) {
  if (editor.choice.what != Choosing::nothing) {
    editor.choice = {};
  } else if (!editor.selected.empty()) {
    editor.select({});
  } else if (editor.trail.size() > 1) {
    editor.open({editor.trail.begin(), editor.trail.end() - 1});
  } else {
    editor.leave(context, AppCommand::leave);
  }
}

void handle_keys(EditorState& editor, UiContext& context) {
  const Input& input = context.input;
  const Key key = input.pressed;
  if (context.input.backs_out()) back_out(editor, context);
  if (input.shortcut(Key::S) && !editor.documents.unsaved().empty()) editor.save();
  if (typing()) return;
  if (input.shortcut(Key::Z) && !input.shift()) editor.undo();
  if (input.shortcut(Key::Y) || (input.shortcut(Key::Z) && input.shift())) editor.redo();
  if (key == Key::Delete) editor.remove_selected();
  if (key != Key::Up && key != Key::Down) return;
  if (input.shift()) {
    editor.nudge(key == Key::Down);
  } else {
    step_selection(editor, key == Key::Down);
  }
}

}  // namespace

TreeEditor::TreeEditor(std::filesystem::path folder, const TreeVocabulary& vocabulary)
    : state_{TreeDocuments(std::move(folder), vocabulary)} {
  state_.open({first_tree(state_.documents)});
}

void TreeEditor::forget_match() {
  map_ = {};
  told_.clear();
}

void TreeEditor::draw(UiContext& context, Hud* match, const std::optional<Insight>& heard, float elapsed_s) {
  if (state_.leaving) return unsaved_dialog(state_, context);
  state_.verdict.age_s += elapsed_s;
  if (state_.verdict.age_s > verdict_s) state_.verdict = {};
  if (!editing()) state_.amending = false;
  handle_keys(state_, context);
  const Insight* insight = match != nullptr ? map_.study(state_, *match, heard) : nullptr;

  Box room = screen_box().inset(margin);
  editor_bar(state_, context, room.cut_top(bar_height, margin));
  tree_pane(state_, context, insight,
            room.cut_left(std::min(widest_tree, std::floor(room.width() * tree_share)), margin));
  if (state_.choice.what != Choosing::nothing) {
    palette_pane(state_, room);
  } else {
    node_pane(state_, room);
    if (match != nullptr) {
      LabelPlacer labels;
      ship_labels(*match, labels);
      map_.draw(state_, *match, insight, room);
    } else {
      floating_text(room.centre(), "Charting the sea…", Font::body, ink::muted);
    }
  }
  if (match == nullptr) return;
  // Nobody else can join this server, so it speaks only to refuse a tree.
  for (const Recent<Chat>& line : std::exchange(match->memory.talk.lines, {})) {
    if (!line.news.from) state_.verdict = {"The match keeps the trees that it had: " + line.news.text, true};
  }
  for (EditTree& edit : state_.documents.updates(told_)) match->match.requests.emplace_back(std::move(edit));
}

}  // namespace ironwake::client::ui
