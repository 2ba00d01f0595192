#include "client/editor/model/tree_edits.hpp"

#include <utility>

#include "shared/files/files.hpp"

namespace ironwake::client {
namespace {

using Comments = std::vector<std::string>;

std::vector<TreeLine>& neighbours(TreeText& tree, const NodePath& path) {
  std::vector<TreeLine>* lines = &tree.lines;
  for (const std::size_t at : std::span(path).first(path.size() - 1)) lines = &lines->at(at).children;
  return *lines;
}

void put(TreeText& tree, const NodePath& place, TreeLine line) {
  std::vector<TreeLine>& lines = neighbours(tree, place);
  lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(place.back()), std::move(line));
}

TreeLine take(TreeText& tree, const NodePath& path) {
  std::vector<TreeLine>& lines = neighbours(tree, path);
  TreeLine line = std::move(lines.at(path.back()));
  lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(path.back()));
  return line;
}

/// The heading is what stands above the first line: up to the last blank line there, if there is one.
Comments::const_iterator heading_end(const Comments& above) {
  const auto blank = std::find(above.rbegin(), above.rend(), "");
  return blank == above.rend() ? above.end() : blank.base();
}

Comments take_heading(TreeText& tree) {
  Comments& above = tree.lines.front().above;
  Comments heading(above.cbegin(), heading_end(above));
  above.erase(above.begin(), heading_end(above));
  return heading;
}

void put_heading(TreeText& tree, Comments heading) {
  Comments& above = tree.lines.front().above;
  above.erase(above.begin(), std::ranges::find_if_not(above, &std::string::empty));
  if (!above.empty() && !heading.empty() && !heading.back().empty()) heading.emplace_back();
  above.insert(above.begin(), heading.begin(), heading.end());
}

std::string words_in(std::span<const std::string> comments) {
  std::string joined;
  for (const std::string& comment : comments) {
    const std::size_t start = comment.find_first_not_of("# \t");
    if (start != std::string::npos) joined.append(joined.empty() ? "" : " ").append(comment, start);
  }
  return joined;
}

void check_line(const TreeLine& line) {
  const bool named = line.keyword == TreeKeyword::objective || line.keyword == TreeKeyword::use;
  if (named && (line.name.empty() || line.name.find_first_of("# \t\r\n") != std::string::npos))
    throw InputError("A name is one word, with no #.");
  if (line.keyword == TreeKeyword::test && line.tests.empty())
    throw InputError("This kind of branch needs a condition.");
}

void collect(const std::vector<TreeLine>& lines, NodePath path, std::vector<NodePath>& paths) {
  path.push_back(0);
  for (const TreeLine& line : lines) {
    paths.push_back(path);
    collect(line.children, path, paths);
    ++path.back();
  }
}

}  // namespace

const TreeLine* line_at(const TreeText& tree, const NodePath& path) {
  const std::vector<TreeLine>* lines = &tree.lines;
  const TreeLine* line = nullptr;
  for (const std::size_t at : path) {
    if (at >= lines->size()) return nullptr;
    line = &(*lines)[at];
    lines = &line->children;
  }
  return line;
}

std::vector<NodePath> all_paths(const TreeText& tree) {
  std::vector<NodePath> paths;
  collect(tree.lines, {}, paths);
  return paths;
}

bool lies_in(const NodePath& inner, const NodePath& outer) {
  return std::ranges::mismatch(inner, outer).in2 == outer.end();
}

NodePath place_after(NodePath path) {
  ++path.back();
  return path;
}

std::string heading_of(const TreeText& tree) {
  const Comments& above = tree.lines.front().above;
  return words_in({above.begin(), heading_end(above)});
}

std::string notes_of(const TreeText& tree, const NodePath& path) {
  const TreeLine& line = *line_at(tree, path);
  Comments notes(path == NodePath{0} ? heading_end(line.above) : line.above.begin(), line.above.end());
  notes.push_back(line.beside);
  return words_in(notes);
}

void set_heading(TreeText& tree, std::string_view words) {
  take_heading(tree);
  put_heading(tree, {std::string("# ").append(words), ""});
}

void insert_line(TreeText& tree, const NodePath& place, TreeLine line) {
  check_line(line);
  Comments heading = take_heading(tree);
  put(tree, place, std::move(line));
  put_heading(tree, std::move(heading));
}

void replace_line(TreeText& tree, const NodePath& path, TreeLine line) {
  check_line(line);
  neighbours(tree, path).at(path.back()) = std::move(line);
}

void remove_line(TreeText& tree, NodePath path) {
  while (!path.empty() && neighbours(tree, path).size() == 1) path.pop_back();
  if (path.empty()) throw InputError("A tree needs at least one action. Add another before removing this.");
  Comments heading = take_heading(tree);
  take(tree, path);
  put_heading(tree, std::move(heading));
}

NodePath move_line(TreeText& tree, const NodePath& path, NodePath place) {
  if (place == path || place == place_after(path)) return path;
  if (lies_in(place, path)) throw InputError("A branch cannot go inside itself.");
  if (neighbours(tree, path).size() == 1) throw InputError("That would leave its branch empty.");
  // Taking the line out shifts its later neighbours, one of which may hold the place.
  const std::size_t depth = path.size() - 1;
  if (place.size() > depth && lies_in(place, {path.begin(), path.end() - 1}) && place[depth] > path.back())
    --place[depth];
  Comments heading = take_heading(tree);
  put(tree, place, take(tree, path));
  put_heading(tree, std::move(heading));
  return place;
}

}  // namespace ironwake::client
