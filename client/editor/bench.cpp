#include "client/editor/bench.hpp"

#include <fmt/core.h>

#include "client/ui/gui.hpp"

namespace ironwake::ui {

std::optional<TreeText> Bench::tree() const {
  const TreeText* found = workshop.tree(name());
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

void Bench::open(std::vector<std::string> through) {
  trail = std::move(through);
  view = {};
  select({});
}

void Bench::descend(const std::string& used) {
  std::vector<std::string> through = trail;
  through.push_back(used);
  if (std::ranges::count(workshop.names(), used) > 0) open(std::move(through));
}

void Bench::select(NodePath path) {
  if (path != selected) amending = false;
  selected = std::move(path);
  view.reveal = true;
  choice = {};
  verdict = {};
}

bool Bench::attempt(const std::function<void()>& act) {
  try {
    act();
    return true;
  } catch (const std::runtime_error& error) {
    verdict = {error.what(), true};
    return false;
  }
}

bool Bench::edit(const std::function<NodePath(TreeText&)>& change) {
  std::optional<TreeText> changed = tree();
  return changed && attempt([&] {
           NodePath path = change(*changed);
           workshop.change(name(), *changed, amending);
           select(std::move(path));
         });
}

bool Bench::replace(const TreeLine& line) {
  const bool replaced = edit([&](TreeText& changed) {
    replace_line(changed, selected, line);
    return selected;
  });
  if (replaced) amending = editing();
  return replaced;
}

void Bench::remove_selected() {
  if (selected.empty()) return;
  edit([&](TreeText& changed) {
    remove_line(changed, selected);
    return NodePath{};
  });
}

void Bench::move(const NodePath& path, const NodePath& place) {
  edit([&](TreeText& changed) { return move_line(changed, path, place); });
}

void Bench::nudge(bool later) {
  if (selected.empty()) return;
  NodePath neighbour = selected;
  if (!later && neighbour.back() == 0) return;
  neighbour.back() = later ? neighbour.back() + 1 : neighbour.back() - 1;
  if (line_at(*workshop.tree(name()), neighbour) != nullptr)
    move(selected, later ? place_after(neighbour) : neighbour);
}

void Bench::show_changed(const std::optional<std::string>& changed) {
  if (!changed) return;
  if (*changed != name() && workshop.tree(*changed) != nullptr) open({*changed});
  if (std::ranges::count(workshop.names(), name()) == 0) open({std::string(default_tree)});
  select({});
}

void Bench::undo() { show_changed(workshop.undo()); }
void Bench::redo() { show_changed(workshop.redo()); }

void Bench::revert() {
  const std::string reverted = name();
  if (!attempt([&] { workshop.revert(reverted); })) return;
  show_changed(reverted);
  verdict = {fmt::format("{} is {}. Undo brings yours back.", reverted,
                         Workshop::built_in(reverted) ? "the built-in tree again" : "removed")};
}

bool Bench::save() {
  return attempt([&] {
    std::string words = fmt::format("Saved in {}", workshop.folder().string());
    for (const std::filesystem::path& kept : workshop.save())
      words += fmt::format("\nA file that changed meanwhile is kept as {}", kept.filename().string());
    verdict = {words};
  });
}

void Bench::leave(Desk& desk, Wish wish) { (workshop.unsaved().empty() ? desk.wish : leaving) = wish; }

}  // namespace ironwake::ui
