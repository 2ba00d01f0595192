// A tree as nodes and links, growing to the right, in which nodes are clicked and dragged.
#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "client/editor/panes.hpp"
#include "client/ui/menu/menu.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float root_height = 32;
constexpr float trunk_x = 15;
constexpr float first_column_x = 32;
constexpr float column_gap = 30;
constexpr float narrowest_node = 160;
constexpr float widest_node = 280;
constexpr float leaf_bonus = 0.4F;  ///< The share by which the last column is wider than the others.
constexpr float node_padding = 5;
constexpr float glyph_width = 28;
constexpr float end_width = 26;
constexpr float row_gap = 4;
constexpr float branch_gap = 6;
constexpr float gutter = 10;  ///< For the scroll bar.

struct GraphNode {
  NodePath path;
  const TreeLine* line = nullptr;
  std::string title;
  std::string detail;  ///< Its conditions, in as many lines as they need.
  Box box;
  std::optional<std::size_t> parent;
  bool one_line = false;  ///< Whether the conditions stand beside the title.
};

std::string title_of(const TreeLine& line, const TreeVocabulary& vocabulary) {
  if (line.keyword == TreeKeyword::act) return write_call(line.action, vocabulary.actions);
  return line.keyword == TreeKeyword::test ? "branch" : line.name;
}

/// Breaks between conditions rather than within one.
std::string detail_of(const TreeLine& line, const TreeVocabulary& vocabulary, float width) {
  std::string detail;
  for (const TreeCall& test : line.tests) {
    const std::string part = (detail.empty() ? "if " : "and ") + write_call(test, vocabulary.conditions);
    if (!detail.empty())
      detail += measure(fmt::format("{} {}", detail, part), Font::small).x <= width ? " " : "\n";
    detail += part;
  }
  return detail;
}

/// Places each node level with the first of its children, in reading order.
class GraphLayout {
 public:
  GraphLayout(const TreeText& tree, const TreeVocabulary& vocabulary, float width, float top)
      : vocabulary_(&vocabulary) {
    float columns = 1;
    for (const NodePath& path : all_paths(tree)) columns = std::max(columns, static_cast<float>(path.size()));
    const float room = width - first_column_x - (columns - 1) * column_gap;
    node_width_ = std::floor(std::clamp(room / (columns + leaf_bonus), narrowest_node, widest_node));
    size.x = std::max(width, first_column_x + columns * (node_width_ + column_gap) - column_gap);
    size.y = place(tree.lines, {}, std::nullopt, {first_column_x, top});
  }

  std::vector<GraphNode> nodes;
  Point size{0};

 private:
  /// A leaf may spread into the free columns on its right, which keeps the tree short.
  [[nodiscard]] GraphNode node_for(const TreeLine& line, Point at) const {
    constexpr float trim = glyph_width + node_padding;
    const float room = line.children.empty() ? size.x - at.x : node_width_;
    GraphNode node{.line = &line,
                   .title = title_of(line, *vocabulary_),
                   .detail = detail_of(line, *vocabulary_, room - trim)};
    const Point detail = measure(node.detail, Font::small, room - trim);
    const float in_a_row = trim + measure(node.title, Font::bold).x + margin + detail.x + end_width;
    node.one_line = node.detail.empty() || (in_a_row <= room && detail.y <= size_of(Font::small));
    const float width = std::ceil(node.one_line ? in_a_row : trim + detail.x + 1);
    node.box = Box::at(at, {std::min(room, std::max(node_width_, width)),
                            2 * node_padding + size_of(Font::bold) + (node.one_line ? 0 : detail.y)});
    return node;
  }

  /// Returns where the lines end.
  float place(const std::vector<TreeLine>& lines, NodePath path, std::optional<std::size_t> parent,
              Point at) {
    path.push_back(0);
    for (const TreeLine& line : lines) {
      if (!line.children.empty() && path.back() > 0) at.y += branch_gap;
      GraphNode& node = nodes.emplace_back(node_for(line, at));
      node.path = path;
      node.parent = parent;
      const float height = node.box.height();
      const float end = place(line.children, path, nodes.size() - 1, at + Point(node_width_ + column_gap, 0));
      at.y = std::max(end, at.y + height + row_gap);
      ++path.back();
    }
    even_out(parent);
    return at.y;
  }

  /// Gives the actions of one branch the same width.
  void even_out(std::optional<std::size_t> parent) {
    const auto is_peer = [&](const GraphNode& node) {
      return node.parent == parent && node.line->keyword == TreeKeyword::act;
    };
    float right = 0;
    for (const GraphNode& node : nodes) right = is_peer(node) ? std::max(right, node.box.max.x) : right;
    for (GraphNode& node : nodes) node.box.max.x = is_peer(node) ? right : node.box.max.x;
  }

  const TreeVocabulary* vocabulary_;
  float node_width_ = 0;
};

/// The height at which links meet a node: that of its title.
float port_y(Box box) { return box.min.y + node_padding + std::floor(size_of(Font::bold) / 2); }

void draw_link(const GraphNode& node, std::span<const GraphNode> nodes, Point root, Activity activity) {
  constexpr float bend = 8;
  const Point to{node.box.min.x, port_y(node.box)};
  const Point from =
      node.parent ? Point(nodes[*node.parent].box.max.x, port_y(nodes[*node.parent].box)) : root;
  const float stem_x = node.parent ? from.x + column_gap / 2 : from.x;
  ImDrawList& list = canvas();
  list.PathLineTo(im(from));
  if (to.y > from.y) {
    if (node.parent) list.PathBezierQuadraticCurveTo({stem_x, from.y}, {stem_x, from.y + bend});
    list.PathLineTo({stem_x, to.y - bend});
    list.PathBezierQuadraticCurveTo({stem_x, to.y}, {stem_x + bend, to.y});
  }
  list.PathLineTo(im(to));
  const bool steering = activity == Activity::steering;
  list.PathStroke(steering ? ink::good : ink::hovered, 0, steering ? 3 : 2);
}

void draw_node(const GraphNode& node, Activity activity, bool hovered) {
  const NodeStyle style = style_of(node.line->keyword);
  const bool steering = activity == Activity::steering;
  Box box = node.box;
  fill(box, steering ? ink::good : (hovered ? ink::hovered : ink::control));
  if (activity == Activity::entered) stroke(box, faded(ink::good, 0.7F));
  text({box.cut_left(glyph_width).centre().x, port_y(box)}, style.glyph, Font::icon,
       steering ? ink::dark : style.colour, anchor::centre);
  box.cut_top(node_padding);
  box.cut_right(node_padding);
  Box head = box.cut_top(size_of(Font::bold));
  head.cut_right(end_width);
  head.cut_left(text(head, node.title, Font::bold, steering ? ink::dark : ink::text), margin);
  head.cut_top(2);
  wrapped_text(node.one_line ? Box{head.min, box.max} : box, node.detail, Font::small,
               steering ? ink::dark : ink::muted);
}

/// Whether the tree's fault is on this line.
bool is_at_fault(const EditorState& editor, const GraphNode& node) {
  if (editor.verdict.refused && node.path == editor.selected) return true;
  return editor.documents.fault(editor.name())
      .starts_with(fmt::format("{}.tree:{}:", editor.name(), node.line->number));
}

/// Returns whether the player asked to open the tree that the node uses.
bool work_node(EditorState& editor, const TreeText& tree, const GraphNode& node, Activity activity,
               Point mouse) {
  const bool opens = node.line->keyword == TreeKeyword::use;
  Box body = node.box;
  const Box end = opens ? body.cut_right(end_width) : Box(body).cut_right(end_width);
  const Touch touched = touch("node", body);
  const std::string notes = notes_of(tree, node.path);
  if (!notes.empty() && !editor.view.dragging) tooltip(node.title, {}, notes);
  if (touched.held && !editor.view.held) {
    editor.view.held = node.path;
    editor.view.press = mouse;
  }
  draw_node(node, activity, touched.hovered);
  if (is_at_fault(editor, node)) {
    stroke(node.box.inset(-1), ink::danger, corner, 2);
  } else if (node.path == editor.selected) {
    stroke(node.box.inset(-1), ink::brass, corner, 2);
  }
  const Colour mark = activity == Activity::steering ? ink::dark : ink::muted;
  if (!opens) {
    if (!notes.empty()) text({end.centre().x, port_y(end)}, sign::note, Font::icon, mark, anchor::centre);
    return false;
  }
  const Face face = button_face("open", end, Look::quiet);
  tooltip("Open " + node.title, {}, {});
  text(end.centre(), sign::next, Font::icon, mark, anchor::centre);
  return face.clicked || (touched.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left));
}

/// A node that is let go where it was pressed is selected; elsewhere, it goes beside the nearest node.
void carry(EditorState& editor, std::span<const GraphNode> nodes, const Input& input, Box window) {
  constexpr float shortest_drag = 6;
  GraphView& view = editor.view;
  const auto held = std::ranges::find(nodes, view.held, &GraphNode::path);
  view.dragging =
      held != nodes.end() && (view.dragging || glm::distance(view.press, input.mouse) > shortest_drag);
  const auto gap_to = [&](Box box) {
    return glm::distance(input.mouse, glm::clamp(input.mouse, box.min, box.max));
  };
  const GraphNode& target =
      *std::ranges::min_element(nodes, {}, [&](const GraphNode& n) { return gap_to(n.box); });
  const bool after = input.mouse.y > target.box.centre().y;
  const bool lands = view.dragging && gap_to(window) == 0 && !lies_in(target.path, held->path);
  if (lands) {
    const float y = after ? target.box.max.y + row_gap / 2 : target.box.min.y - row_gap / 2;
    line({target.box.min.x, y}, {target.box.max.x, y}, ink::brass, 3);
    disc({target.box.min.x, y}, row_gap, ink::brass);
  }
  if (view.dragging) {
    fill(held->box, faded(ink::dark, 0.6F));
    const Box tag = Box::at(input.mouse + margin, measure(held->title, Font::bold) + margin);
    fill(tag, ink::brass);
    text(tag.centre(), held->title, Font::bold, ink::dark, anchor::centre);
  }
  if (input.held(MouseButton::Left)) return;
  if (held != nodes.end() && (lands || !view.dragging)) editor.select(held->path);
  if (lands) editor.move(held->path, after ? place_after(target.path) : target.path);
  view.held.reset();
  view.dragging = false;
}

void scroll(EditorState& editor, const GraphLayout& layout, const Input& input, Box window) {
  constexpr float wheel_step = 48;
  GraphView& view = editor.view;
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
    view.scroll[input.shift() ? 0 : 1] -= input.wheel * wheel_step;
  const auto chosen = std::ranges::find(layout.nodes, editor.selected, &GraphNode::path);
  if (view.reveal && chosen != layout.nodes.end())
    view.scroll = glm::min(glm::max(view.scroll, chosen->box.max + gutter - window.size()), chosen->box.min);
  view.reveal = false;
  const Point hidden = glm::max(layout.size + Point(gutter, 0) - window.size(), 0.0F);
  view.scroll = glm::round(glm::clamp(view.scroll, Point(0), hidden));
  for (const int axis : {0, 1}) {
    if (hidden[axis] < 1) continue;
    const float share = window.size()[axis] / (window.size()[axis] + hidden[axis]);
    Box thumb{window.max - row_gap, window.max};
    thumb.min[axis] = window.min[axis] + view.scroll[axis] * share;
    thumb.max[axis] = thumb.min[axis] + window.size()[axis] * share;
    fill(thumb, ink::muted, 2);
  }
}

/// The tree's own node, with the file's heading beside it.
void draw_root(const EditorState& editor, std::string_view heading, Box box, Box beside) {
  fill(box, ink::hovered);
  text(box.cut_left(glyph_width + pane_gap), icon::tree, Font::icon, ink::brass, anchor::centre);
  text(box, editor.name(), Font::bold, ink::text);
  if (editor.documents.unsaved(editor.name())) disc({box.max.x - margin, box.centre().y}, 3, ink::brass);
  const float spare = box.height() - measure(heading, Font::small, beside.width()).y;
  beside.cut_top(std::max(0.0F, std::floor(spare / 2)));
  wrapped_text(beside, heading, Font::small, ink::muted);
}

}  // namespace

NodeStyle style_of(TreeKeyword keyword) {
  switch (keyword) {
    case TreeKeyword::objective: return {"Objective", icon::flag, ink::brass};
    case TreeKeyword::test: return {"Branch", sign::branch, ink::brass};
    case TreeKeyword::use: return {"Shared tree", icon::tree, ink::energy};
    case TreeKeyword::act: break;
  }
  return {"Action", sign::deed, ink::air};
}

void tree_graph(EditorState& editor, const TreeText& tree, const std::map<NodePath, Activity>& lit,
                const Input& input, Box box) {
  const Clip clip(box.inset(-2));
  const std::string heading = heading_of(tree);
  const float root_width = std::min(box.width() / 2, measure(editor.name(), Font::bold).x + 2 * glyph_width);
  const float heading_width = box.width() - root_width - margin - gutter;
  const float top = std::max(root_height, measure(heading, Font::small, heading_width).y) + margin;
  GraphLayout layout(tree, editor.documents.vocabulary(), box.width() - gutter, top);
  scroll(editor, layout, input, box);
  const Point origin = box.min - editor.view.scroll;
  for (GraphNode& node : layout.nodes) node.box = {node.box.min + origin, node.box.max + origin};

  const auto activity_of = [&](const GraphNode& node) {
    return lit.contains(node.path) ? lit.at(node.path) : Activity::dark;
  };
  for (const bool steering : {false, true}) {
    for (const GraphNode& node : layout.nodes) {
      if ((activity_of(node) == Activity::steering) == steering)
        draw_link(node, layout.nodes, origin + Point(trunk_x, root_height), activity_of(node));
    }
  }
  draw_root(editor, heading, Box::at(origin, {root_width, root_height}),
            Box::at(origin + Point(root_width + margin, 0), {heading_width, top}));

  const TreeLine* opened = nullptr;
  for (std::size_t at = 0; at < layout.nodes.size(); ++at) {
    const Numbered number(at);
    const GraphNode& node = layout.nodes[at];
    const Box seen{glm::max(node.box.min, box.min), glm::min(node.box.max, box.max)};
    if (seen.width() > 0 && seen.height() > 0 &&
        work_node(editor, tree, node, activity_of(node), input.mouse))
      opened = node.line;
  }
  // Coming last, the ground takes only the clicks that no node has.
  const Touch ground = touch("ground", box);
  if (ground.held) editor.view.scroll -= point_of(ImGui::GetIO().MouseDelta);
  if (ground.clicked && !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left)) editor.select({});
  if (editor.view.held) carry(editor, layout.nodes, input, box);
  if (opened != nullptr) editor.descend(opened->name);
}

}  // namespace ironwake::client::ui
