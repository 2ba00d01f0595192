#include "client/editor/model/activity.hpp"

namespace ironwake::client {

std::map<NodePath, Activity> activity_in(const TreeDocuments& documents, std::string_view name,
                                         const Insight& insight) {
  std::map<NodePath, Activity> lit;
  const TreeText* tree = documents.tree(name);
  if (tree == nullptr) return lit;
  const std::vector<NodePath> paths = all_paths(*tree);
  NodePath last;
  for (const Insight::Step& step : insight.entered) {
    if (step.tree != name) continue;
    const auto found = std::ranges::find(paths, std::size_t{step.line},
                                         [&](const NodePath& path) { return line_at(*tree, path)->number; });
    if (found == paths.end()) continue;
    last = *found;
    lit[last] = Activity::entered;
  }
  if (last.empty() || !insight.decided) return lit;

  const TreeLine& line = *line_at(*tree, last);
  const std::string& decider = insight.entered.back().tree;
  if (decider == name || (line.keyword == TreeKeyword::use && documents.reaches(line.name, decider))) {
    for (; !last.empty(); last.pop_back()) lit[last] = Activity::steering;
  }
  return lit;
}

}  // namespace ironwake::client
