#include "client/editor/sea_pane.hpp"

#include <utility>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "client/editor/panes.hpp"
#include "client/ui/chart/map_painter.hpp"
#include "client/ui/chart/plan_marks.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float card_height = 88;
constexpr float belief_radius_m = 45;
constexpr float viewing_distance_m = 1000;
constexpr int stale_s = 5;  ///< A belief that is older than this is labelled with its age.
constexpr float halo_in_lengths = 0.75F;

bool has_captain(const Contact& unit) { return unit.owner.commander || is_neutral(unit.owner.team); }

std::string own_tree_of(UnitId ship, const ClientMatch& match) {
  return own_tree_name(match.team_at(ship), number_in_team(match.match_info->layout(), ship));
}

std::string tree_of(UnitId ship, const ClientMatch& match, const TreeDocuments& documents) {
  const std::string own = own_tree_of(ship, match);
  return documents.texts().contains(own) ? own : match.rules()[match.latest.view[ship].ship_class].tree;
}

bool runs_open_tree(UnitId ship, const ClientMatch& match, const EditorState& editor) {
  return editor.documents.reaches(tree_of(ship, match, editor.documents), editor.name());
}

/// Of the ships that run the open tree, the one nearest to a fight, which has the most to think about.
std::optional<UnitId> best_example(const ClientMatch& match, const EditorState& editor) {
  std::optional<UnitId> best;
  float least_m = FLT_MAX;
  for (const Contact& ship : match.latest.view.units) {
    if (!has_captain(ship) || !ship.afloat() || !runs_open_tree(ship.id, match, editor)) continue;
    for (const Contact& other : match.latest.view.units) {
      const float gap_m = distance(ship.position(), other.position());
      if (!other.afloat() || other.owner.team == ship.owner.team || gap_m >= least_m) continue;
      best = ship.id;
      least_m = gap_m;
    }
  }
  return best;
}

UnitId next_afloat(const View& view, UnitId from, bool backwards) {
  const std::size_t count = view.units.size();
  for (std::size_t step = 1; step < count; ++step) {
    const Contact& ship = view.units[(index(from) + (backwards ? count - step : step)) % count];
    if (ship.afloat() && has_captain(ship)) return ship.id;
  }
  return from;
}

Colour plan_colour(const Insight& insight, const Insight::Intent& intent) {
  return intent.ship == insight.ship ? ink::brass : faded(ink::text, 0.7F);
}

void mark_sea(Hud& hud, const Insight& insight) {
  ClientMatch& match = hud.match;
  const Lens& lens = hud.battle_input.lens();
  PlanMarks marks(hud);
  // The studied ship goes first, so that no other label keeps out its own.
  std::vector<Insight::Intent> intents = insight.intents;
  std::ranges::partition(intents, [&](const Insight::Intent& intent) { return intent.ship == insight.ship; });
  for (const Insight::Intent& intent : intents) {
    const Colour colour = plan_colour(insight, intent);
    marks.add(intent, colour, colour);
  }
  for (const Insight::Belief& belief : insight.beliefs) {
    const Colour colour = hud.colour(belief.ship);
    match.overlay.push_back(circle_on_water(belief.position, belief_radius_m, colour, true));
    if (belief.age_s < stale_s) continue;
    marks.label(lens.project(belief.position), fmt::format("{} s ago", belief.age_s), ink::text);
  }
}

void give_own_tree(EditorState& editor, const Insight& insight, const std::string& name) {
  const TreeText* model = editor.documents.tree(insight.tree);
  if (model == nullptr) return editor.open({insight.tree});
  TreeText tree = *model;
  set_heading(tree, fmt::format("For the ship {} alone. It began as a copy of {}.", name, insight.tree));
  if (editor.attempt([&] { editor.documents.create(name, tree); })) editor.open({name});
}

}  // namespace

const Insight* SeaPane::study(EditorState& editor, Hud& hud, const std::optional<Insight>& heard) {
  ClientMatch& match = hud.match;
  std::optional<UnitId> wanted = hud.battle_input.picked();
  if (!wanted || (hud.match.latest.view[*wanted].afloat() && !has_captain(hud.match.latest.view[*wanted])))
    wanted = studied_;
  if (!wanted || !runs_open_tree(*wanted, match, editor)) {
    if (wanted != studied_) {
      const std::string tree = tree_of(*wanted, match, editor.documents);
      if (!tree.empty()) editor.open({tree});
    } else if (const std::optional<UnitId> example = best_example(match, editor);
               example && (!wanted || tree_ != editor.name())) {
      wanted = example;
    }
  }
  tree_ = editor.name();
  if (!wanted) wanted = next_afloat(match.latest.view, ship_of(SeatId{}, 0), false);
  hud.battle_input.pick(wanted);
  if (!studied_) {
    hud.battle_input.camera().set_distance(viewing_distance_m);
    hud.battle_input.camera().face(Camera::north);
  }
  if (std::exchange(studied_, wanted) != wanted) {
    following_ = true;
    match.requests.emplace_back(Study{wanted});
  }
  return heard && heard->ship == studied_ && match.latest.view[heard->ship].afloat() ? &*heard : nullptr;
}

void SeaPane::ship_card(EditorState& editor, Hud& hud, const Insight* insight, Box box) {
  constexpr float own_width = 170;
  ClientMatch& match = hud.match;
  const UnitId ship = *studied_;
  const Region region("studied ship", box);
  panel(box);
  box = box.inset(margin);
  Box head = box.cut_top(control_height, pane_gap);
  const bool paused = match.roster.paused;
  if (tool_button(head, sign::restart, "Start a new match")) hud.context.command = AppCommand::edit_trees;
  if (tool_button(head, paused ? icon::play : icon::pause, paused ? "Go on" : "Pause", {},
                  paused ? Look::lit : Look::plain))
    match.requests.emplace_back(Pause{!paused});
  for (const bool backwards : {false, true}) {
    if (tool_button(head, backwards ? sign::previous : sign::next, backwards ? "Previous ship" : "Next ship"))
      hud.battle_input.pick(next_afloat(match.latest.view, ship, backwards));
  }
  team_badge(head.cut_left(margin + pane_gap, pane_gap).centre(), margin / 2, match.team_at(ship),
             hud.colour(ship));
  const std::string own = own_tree_of(ship, match);
  if (insight == nullptr) {
    text(head, own, Font::bold, ink::text);
    if (!match.latest.view[ship].afloat()) text(box, "This ship is not on the sea.", Font::small, ink::muted);
    return;
  }
  head.cut_left(text(head, match.rules()[match.latest.view[ship].ship_class].name, Font::bold, ink::text),
                margin);
  text(head, own, Font::small, ink::muted);

  if (insight->tree == own || editor.name() != insight->tree) {
    if (editor.name() != insight->tree && button(box.cut_right(own_width), {}, "Open its tree"))
      editor.open({insight->tree});
  } else {
    if (button(box.cut_right(own_width), {}, "Give it its own tree")) give_own_tree(editor, *insight, own);
    tooltip("A tree for one ship", {}, "A copy that only this ship follows, whatever its class.");
  }
  const auto intent = std::ranges::find(insight->intents, ship, &Insight::Intent::ship);
  text(box.cut_top(box.height() / 2), fmt::format("Follows {}", insight->tree), Font::small, ink::text);
  text(box,
       fmt::format("Boldness {:.2f}{}", insight->boldness,
                   intent == insight->intents.end() ? "" : " · Plan: " + intent->duty),
       Font::small, ink::muted);
}

void SeaPane::chart(Hud& hud, const Insight* insight, Box box) {
  constexpr float dot = 2.5F;
  constexpr float reach = 9;
  const ClientMatch& match = hud.match;
  const Region region("plan", box);
  panel(box);
  const MapPainter painter(match.map(), box.inset(pane_gap), dot);
  box = painter.box;
  const Touch touched = touch("chart", box);
  tooltip("The admiral's plan", {}, "Lines are its orders, and rings are where it believes the enemy is.");
  hud.chart.draw(box, ink::muted);
  if (insight != nullptr) {
    for (const Insight::Intent& intent : insight->intents) {
      std::vector<Point> course;
      for (const Vec2 at : course_of(match, intent)) course.push_back(painter.at(at));
      path(course, plan_colour(*insight, intent), 1.5F);
    }
    for (const Insight::Belief& belief : insight->beliefs)
      ring(painter.at(belief.position), 2 * dot + 1, hud.colour(belief.ship), 1.5F);
  }
  const Point mouse = hud.context.input.mouse;
  std::optional<UnitId> nearest;
  float least = reach;
  for (const SceneShip& ship : match.scene.ships) {
    const Point at = painter.at(ship.motion.position);
    if (ship.id == studied_) disc(at, 2 * dot, ink::brass);
    team_badge(at, ship.fixed ? 2 * dot : dot, ship.owner.team, hud.colour(ship.id));
    if (ship.fixed || glm::distance(at, mouse) >= least) continue;
    nearest = ship.id;
    least = glm::distance(at, mouse);
  }
  if (!touched.clicked) return;
  following_ = nearest.has_value();
  if (nearest) return hud.battle_input.pick(nearest);
  hud.battle_input.look_at(painter.place(mouse));
}

void SeaPane::draw(EditorState& editor, Hud& hud, const Insight* insight, Box box) {
  constexpr float smallest_chart = 90;
  constexpr float largest_chart = 220;
  constexpr float chart_share = 0.34F;
  ClientMatch& match = hud.match;
  match.overlay.clear();
  if (!studied_) return;
  if (insight != nullptr) mark_sea(hud, *insight);
  ship_card(editor, hud, insight, box.cut_top(card_height, margin));
  const float side = std::min({largest_chart, std::floor(box.width() * chart_share), box.height()});
  if (side >= smallest_chart) chart(hud, insight, {box.max - side, box.max});

  const Input& input = hud.context.input;
  if (input.held(MouseButton::Middle)) following_ = false;
  if (input.clicked == MouseButton::Left && hud.battle_input.hovered() && hud.battle_input.hovered()->ship)
    following_ = true;
  const SceneShip* ship = match.shown(*studied_);
  if (ship == nullptr) return;
  const float halo_m = match.rules()[ship->ship_class].length_m * halo_in_lengths;
  match.overlay.push_back(circle_on_water(ship->motion.position, halo_m, ink::brass, false));
  // The camera aims at the middle of the screen, which the tree covers.
  const Vec2 aside =
      match.scene.viewpoint.focus - hud.battle_input.lens().water_at(box.point({0.42F, 0.45F}));
  if (following_) hud.battle_input.look_at(ship->motion.position + aside);
}

}  // namespace ironwake::client::ui
