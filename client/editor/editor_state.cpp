#include "client/editor/editor_state.hpp"

#include <fmt/core.h>

#include "client/ui/gui.hpp"

namespace ironwake::client::ui {

std::optional<TreeText> EditorState::tree() const {
  const TreeText* found = documents.tree(name());
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

void EditorState::open(std::vector<std::string> through) {
  trail = std::move(through);
  view = {};
  select({});
}

void EditorState::descend(const std::string& used) {
  std::vector<std::string> through = trail;
  through.push_back(used);
  if (std::ranges::count(documents.names(), used) > 0) open(std::move(through));
}

void EditorState::select(NodePath path) {
  if (path != selected) amending = false;
  selected = std::move(path);
  view.reveal = true;
  choice = {};
  verdict = {};
}

bool EditorState::attempt(const std::function<void()>& act) {
  try {
    act();
    return true;
  } catch (const std::runtime_error& error) {
    verdict = {error.what(), true};
    return false;
  }
}

bool EditorState::edit(const std::function<NodePath(TreeText&)>& change) {
  std::optional<TreeText> changed = tree();
  return changed && attempt([&] {
           NodePath path = change(*changed);
           documents.change(name(), *changed, amending);
           select(std::move(path));
         });
}

bool EditorState::replace(const TreeLine& line) {
  const bool replaced = edit([&](TreeText& changed) {
    replace_line(changed, selected, line);
    return selected;
  });
  if (replaced) amending = editing();
  return replaced;
}

void EditorState::remove_selected() {
  if (selected.empty()) return;
  edit([&](TreeText& changed) {
    remove_line(changed, selected);
    return NodePath{};
  });
}

void EditorState::move(const NodePath& path, const NodePath& place) {
  edit([&](TreeText& changed) { return move_line(changed, path, place); });
}

void EditorState::nudge(bool later) {
  if (selected.empty()) return;
  NodePath neighbour = selected;
  if (!later && neighbour.back() == 0) return;
  neighbour.back() = later ? neighbour.back() + 1 : neighbour.back() - 1;
  if (line_at(*documents.tree(name()), neighbour) != nullptr)
    move(selected, later ? place_after(neighbour) : neighbour);
}

void EditorState::show_changed(const std::optional<std::string>& changed) {
  if (!changed) return;
  if (*changed != name() && documents.tree(*changed) != nullptr) open({*changed});
  if (std::ranges::count(documents.names(), name()) == 0) open({std::string(default_tree)});
  select({});
}

void EditorState::undo() { show_changed(documents.undo()); }
void EditorState::redo() { show_changed(documents.redo()); }

void EditorState::revert() {
  const std::string reverted = name();
  if (!attempt([&] { documents.revert(reverted); })) return;
  show_changed(reverted);
  verdict = {fmt::format("{} is {}. Undo brings yours back.", reverted,
                         TreeDocuments::built_in(reverted) ? "the built-in tree again" : "removed")};
}

bool EditorState::save() {
  return attempt([&] {
    std::string words = fmt::format("Saved in {}", documents.folder().string());
    for (const std::filesystem::path& kept : documents.save())
      words += fmt::format("\nA file that changed meanwhile is kept as {}", kept.filename().string());
    verdict = {words};
  });
}

void EditorState::leave(UiContext& context, AppCommand command) {
  (documents.unsaved().empty() ? context.command : leaving) = command;
}

}  // namespace ironwake::client::ui
