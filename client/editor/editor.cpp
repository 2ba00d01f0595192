#include "client/editor/editor.hpp"

#include <utility>

#include "client/editor/panes.hpp"
#include "client/ui/gui.hpp"
#include "client/ui/panels.hpp"

namespace ironwake::ui {
namespace {

constexpr float bar_height = 44;
constexpr float tree_share = 0.58F;
constexpr float widest_tree = 900;
constexpr float verdict_s = 8;

/// A broken tree, if there is one, so that the player learns of it.
std::string first_tree(const Workshop& workshop) {
  const std::vector<std::string> names = workshop.names();
  const auto broken =
      std::ranges::find_if(names, [&](const std::string& name) { return !workshop.fault(name).empty(); });
  return broken != names.end() ? *broken : std::string(default_tree);
}

void step_selection(Bench& bench, bool forwards) {
  const std::optional<TreeText> tree = bench.tree();
  if (!tree) return;
  std::vector<NodePath> paths = all_paths(*tree);
  if (!forwards) std::ranges::reverse(paths);
  const auto now = std::ranges::find(paths, bench.selected);
  bench.select(now == paths.end() || now + 1 == paths.end() ? paths.front() : *(now + 1));
}

/// Closes the innermost thing that is open.
void back_out(Bench& bench, Desk& desk) {
  if (bench.choice.what != Choosing::nothing) {
    bench.choice = {};
  } else if (!bench.selected.empty()) {
    bench.select({});
  } else if (bench.trail.size() > 1) {
    bench.open({bench.trail.begin(), bench.trail.end() - 1});
  } else {
    bench.leave(desk, Wish::leave);
  }
}

void handle_keys(Bench& bench, Desk& desk) {
  const Input& input = desk.input;
  const Key key = input.pressed;
  if (desk.input.backs_out()) back_out(bench, desk);
  if (input.shortcut(Key::S) && !bench.workshop.unsaved().empty()) bench.save();
  if (typing()) return;
  if (input.shortcut(Key::Z) && !input.shift()) bench.undo();
  if (input.shortcut(Key::Y) || (input.shortcut(Key::Z) && input.shift())) bench.redo();
  if (key == Key::Delete) bench.remove_selected();
  if (key != Key::Up && key != Key::Down) return;
  if (input.shift()) {
    bench.nudge(key == Key::Down);
  } else {
    step_selection(bench, key == Key::Down);
  }
}

}  // namespace

TreeEditor::TreeEditor(std::filesystem::path folder, const TreeVocabulary& vocabulary)
    : bench_{Workshop(std::move(folder), vocabulary)} {
  bench_.open({first_tree(bench_.workshop)});
}

void TreeEditor::forget_match() {
  sea_ = {};
  told_.clear();
}

void TreeEditor::draw(Desk& desk, Hud* match, const std::optional<Insight>& heard, float elapsed_s) {
  if (bench_.leaving) return unsaved_dialog(bench_, desk);
  bench_.verdict.age_s += elapsed_s;
  if (bench_.verdict.age_s > verdict_s) bench_.verdict = {};
  if (!editing()) bench_.amending = false;
  handle_keys(bench_, desk);
  const Insight* insight = match != nullptr ? sea_.study(bench_, *match, heard) : nullptr;

  Box room = screen_box().inset(margin);
  editor_bar(bench_, desk, room.cut_top(bar_height, margin));
  tree_pane(bench_, desk, insight,
            room.cut_left(std::min(widest_tree, std::floor(room.width() * tree_share)), margin));
  if (bench_.choice.what != Choosing::nothing) {
    palette_pane(bench_, room);
  } else {
    node_pane(bench_, room);
    if (match != nullptr) {
      LabelPlacer labels;
      ship_labels(*match, labels);
      sea_.draw(bench_, *match, insight, room);
    } else {
      floating_text(room.centre(), "Charting the sea…", Font::body, ink::muted);
    }
  }
  if (match == nullptr) return;
  // Nobody else can join this server, so it speaks only to refuse a tree.
  for (const Recent<Chat>& line : std::exchange(match->memory.talk.lines, {})) {
    if (!line.news.from) bench_.verdict = {"The match keeps the trees that it had: " + line.news.text, true};
  }
  for (EditTree& edit : bench_.workshop.updates(told_)) match->battle.requests.emplace_back(std::move(edit));
}

}  // namespace ironwake::ui
