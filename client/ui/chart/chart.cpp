// The minimap and the big chart: one drawing of the sea at two sizes, on which orders and pings work.
#include <glm/geometric.hpp>

#include "client/replay/playback.hpp"
#include "client/ui/chart/map_painter.hpp"
#include "client/ui/chart/plan_marks.hpp"
#include "client/ui/hud/panels.hpp"
#include "client/ui/marks/water_overlay.hpp"

namespace ironwake::client::ui {
namespace {

constexpr Colour fog_tint = rgb(0xa3adbd);

void draw_sea(const Hud& hud, const MapPainter& painter) {
  const Scene& scene = hud.match.scene;
  hud.chart.draw(painter.box, scene.fogged ? fog_tint : rgb(0xffffff));
  for (const Lookout& lookout : scene.lookouts) {
    hud.chart.draw_spot(painter.box, painter.at(lookout.position), lookout.sight_m * painter.per_m);
  }
}

/// Writes as near to `at` as there is room. Returns false, and writes nothing, if there is none.
bool write(const MapPainter& painter, LabelPlacer& labels, Point at, std::string_view words, Font font,
           Colour colour) {
  constexpr float reach = 60;
  const std::optional<Box> box = labels.place(Box::around(at, measure(words, font)), reach, painter.box);
  if (box) floating_text(box->centre(), words, font, colour);
  return box.has_value();
}

void draw_sites(const Hud& hud, const MapPainter& painter, LabelPlacer& labels) {
  const ClientMatch& match = hud.match;
  const float radius = painter.mark * 1.4F;
  for (std::size_t id = 0; id < match.latest.view.sites.size(); ++id) {
    const Site& site = match.latest.view.sites[id];
    const Point at = painter.at(match.map().settlements()[id]);
    if (site.in_distress) ring(at, radius * 2.2F, site_colour(hud, site), 2);
    site_badge(hud, at, radius, site);
    if (site.claimant && site.claim_percent > 0) {
      bar(Box::around(at - Point(0, 2 * radius), {4 * radius, 3}),
          static_cast<float>(site.claim_percent) / 100, hud.context.colour(*site.claimant));
    }
    labels.keep_off(Box::around(at, Point(2 * radius + 2)));
  }
}

void name_sites(const Hud& hud, const MapPainter& painter, LabelPlacer& labels) {
  const ClientMatch& match = hud.match;
  const float radius = painter.mark * 1.4F;
  std::vector<std::pair<Point, std::string>> hovered;
  for (std::size_t id = 0; id < match.latest.view.sites.size(); ++id) {
    const Site& site = match.latest.view.sites[id];
    const Point at = painter.at(match.map().settlements()[id]);
    const Point below = at + Point(0, radius + size_of(Font::small) * 0.7F);
    const std::string_view name = settlement_name(match.map(), static_cast<SiteId>(id));
    const bool written =
        write(painter, labels, below, name, Font::small, site.razed ? ink::muted : ink::text);
    if (glm::distance(at, hud.context.input.mouse) >= 3 * radius) continue;
    if (!written) floating_text(below, name, Font::small, ink::text);
    if (site.scanned && !site.razed)
      hovered.emplace_back(below + Point(0, size_of(Font::small)), site_figures(site));
  }
  // These come last, so that no name moves as the mouse passes.
  for (const auto& [at, figures] : hovered) write(painter, labels, at, figures, Font::small, ink::text);
}

void number_ships(const Hud& hud, const MapPainter& painter, LabelPlacer& labels) {
  const auto place_of = [&](std::size_t slot) { return painter.at(hud.match.own(slot).position()); };
  const auto slots = slots_in(hud.match.afloat());
  for (const std::size_t slot : slots) labels.keep_off(Box::around(place_of(slot), Point(4 * painter.mark)));
  for (const std::size_t slot : slots)
    write(painter, labels, place_of(slot) - Point(0, 4 * painter.mark), std::to_string(slot + 1), Font::small,
          ink::text);
}

void draw_objectives(const Hud& hud, const MapPainter& painter, LabelPlacer& labels) {
  for (const Vec2 place : objective_marks(hud.match)) {
    const Point at = painter.at(place);
    ring(at, painter.mark * 3.5F, ink::brass, 1.5F);
    write(painter, labels, at - Point(0, painter.mark * 3.5F + 6), icon::objective, Font::icon, ink::brass);
  }
}

void draw_routes(const Hud& hud, const MapPainter& painter) {
  for (const std::size_t slot : slots_in(hud.match.afloat())) {
    const ShipStatus& status = hud.match.latest.fleet[slot];
    std::vector<Point> points{painter.at(hud.match.own(slot).position())};
    for (const Vec2 point : status.route) points.push_back(painter.at(point));
    for (const Vec2 point : status.queued) points.push_back(painter.at(point));
    path(points, faded(ink::good, 0.7F));
  }
  for (const std::size_t slot : slots_in(whole_fleet)) {
    if (const std::optional<Vec2> rally = hud.match.rally_point(slot))
      ring(painter.at(*rally), painter.mark * 1.5F, ink::good, 1.5F);
  }
  for (const std::size_t slot : slots_in(hud.match.in_warp())) {
    const WarpStatus& trip = hud.match.latest.fleet[slot].warp;
    const Point from = painter.at(quadrant_centre(hud.match.map(), trip.from));
    const Point to = painter.at(quadrant_centre(hud.match.map(), trip.to));
    line(from, to, ink::energy, 1.5F);
    disc(from + (to - from) * trip_share(trip, hud.match.latest.view.tick), painter.mark * 1.4F, ink::energy);
  }
}

void draw_plans(const Hud& hud, const MapPainter& painter) {
  if (hud.memory.playback == nullptr || !hud.memory.playback->shows_plans) return;
  for (const Insight::Intent& intent : hud.memory.playback->plans()) {
    std::vector<Point> points;
    for (const Vec2 point : course_of(hud.match, intent)) points.push_back(painter.at(point));
    if (points.size() < 2) continue;
    path(points, faded(hud.colour(intent.ship), 0.7F));
    ring(points.back(), painter.mark, hud.colour(intent.ship));
  }
}

void draw_ships(const Hud& hud, const MapPainter& painter) {
  const ClientMatch& match = hud.match;
  for (const LostContact& lost : match.scene_builder.lost_contacts()) {
    const Contact& ship = lost.last_seen;
    team_badge(painter.at(ship.position()), painter.mark, ship.owner.team,
               faded(hud.colour(ship.id), 0.5F * (1 - lost.age_s / SceneBuilder::lost_mark_s)));
  }
  for (const SceneShip& ship : match.scene.ships) {
    if (ship.arriving) {
      ring(painter.at(ship.motion.position), painter.mark * mix(2, 3, hud.context.beat()),
           hud.colour(ship.id), 2);
    }
    if (!is_present(ship) || match.is_mine(ship.id)) continue;
    const float radius = painter.mark * (ship.fixed ? 2.2F : 1);
    const Point at = painter.at(ship.motion.position);
    team_badge(at, radius + 1, ship.owner.team, ship.fixed ? ink::text : ink::dark);
    team_badge(at, radius, ship.owner.team, hud.colour(ship.id));
  }
  // In the palettes for colour blindness, brass could pass for another team.
  const bool in_brass = hud.context.preferences.vision == Vision::standard;
  const Colour chosen = in_brass ? ink::brass : ink::text;
  const Colour other = in_brass ? ink::text : ink::muted;
  for (const std::size_t slot : slots_in(match.afloat())) {
    const Motion& motion = match.own(slot).motion;
    const Vec2 ahead = direction(motion.heading);
    const bool selected = hud.battle_input.orders().selection().has(slot);
    arrowhead(painter.at(motion.position), {ahead.x, ahead.y}, painter.mark * 2 + 2, ink::dark);
    arrowhead(painter.at(motion.position), {ahead.x, ahead.y}, painter.mark * 2, selected ? chosen : other);
  }
}

void draw_pings(const Hud& hud, const MapPainter& painter, LabelPlacer& labels) {
  for (const Recent<Ping>& ping : hud.match.pings) {
    const float ripple = std::fmod(ping.age_s, 1.0F);
    const Colour colour = faded(ping_colour(ping.news.kind), ClientMatch::news_s - ping.age_s);
    ring(painter.at(ping.news.point), painter.mark * mix(3, 8, ripple), faded(colour, 1 - ripple), 2);
    write(painter, labels, painter.at(ping.news.point), ping_icon(ping.news.kind), Font::icon, colour);
  }
}

void draw_field_of_view(const Lens& lens, const MapPainter& painter) {
  std::vector<Point> outline;
  for (const Point share : {Point(0, 0), Point(1, 0), Point(1, 1), Point(0, 1), Point(0, 0)}) {
    outline.push_back(painter.at(lens.water_at(lens.screen() * share)));
  }
  path(outline, faded(ink::text, 0.6F));
}

Mark mark_at(const Hud& hud, const MapPainter& painter, Point mouse) {
  Mark mark{painter.place(mouse)};
  float nearest = painter.mark * 2;
  for (const SceneShip& ship : hud.match.scene.ships) {
    const float gap = glm::distance(painter.at(ship.motion.position), mouse);
    if (!hud.match.is_enemy(ship.id) || !is_present(ship) || gap >= nearest) continue;
    nearest = gap;
    mark.ship = ship.id;
  }
  const std::span<const Vec2> towns = hud.match.map().settlements();
  for (std::size_t id = 0; id < towns.size(); ++id) {
    if (glm::distance(painter.at(towns[id]), mouse) < painter.mark * 2.5F)
      mark.site = static_cast<SiteId>(id);
  }
  return mark;
}

void handle_mouse(Hud& hud, const MapPainter& painter) {
  const Touch mouse = touch("sea", painter.box);
  const Input& input = hud.context.input;
  OrderController& orders = hud.battle_input.orders();
  const Mark mark = mark_at(hud, painter, input.mouse);
  if (mouse.hovered && input.clicked == MouseButton::Right) {
    if (orders.intent()) {
      orders.cancel();
    } else {
      orders.order(mark, input.shift());
    }
  } else if (orders.intent()) {
    if (mouse.clicked) orders.confirm(mark, input.shift());
  } else if (mouse.held) {
    hud.battle_input.look_at(mark.point);
    if (mark.site) orders.select_site(mark.site);
  }
}

void draw_map(Hud& hud, const MapPainter& painter, bool large) {
  {
    const Clip clip(painter.box);
    draw_sea(hud, painter);
    draw_field_of_view(hud.battle_input.lens(), painter);
  }
  if (large) draw_quadrants(hud, painter);
  draw_marks(hud, painter, large);
  handle_mouse(hud, painter);
}

}  // namespace

void draw_quadrants(const Hud& hud, const MapPainter& painter) {
  for (int step = 0; step < quadrants_across; ++step) {
    const float edge = static_cast<float>(step) / quadrants_across;
    line(painter.box.point({edge, 0}), painter.box.point({edge, 1}), ink::edge);
    line(painter.box.point({0, edge}), painter.box.point({1, edge}), ink::edge);
    const float share = edge + 0.5F / quadrants_across;
    const std::array<char, 3> quadrant = quadrant_name(hud.match.map(), hud.match.map().size_m() * share);
    text(painter.box.point({share, 0}) - Point(0, MapPainter::border / 2), {&quadrant[0], 1}, Font::small,
         ink::brass, anchor::centre);
    text(painter.box.point({0, share}) - Point(MapPainter::border / 2, 0), {&quadrant[1], 1}, Font::small,
         ink::brass, anchor::centre);
  }
}

void draw_marks(const Hud& hud, const MapPainter& painter, bool named) {
  const Clip clip(painter.box.inset(named ? -MapPainter::border : 0));
  draw_routes(hud, painter);
  draw_plans(hud, painter);
  // What moves least is placed first, so that it does not jump about as ships pass.
  LabelPlacer labels;
  for (const Team team : teams) {
    if (has_base_afloat(hud.match.latest.view, team))
      labels.keep_off(Box::around(painter.at(hud.match.map().base(team)), Point(5 * painter.mark)));
  }
  draw_sites(hud, painter, labels);
  if (named) name_sites(hud, painter, labels);
  draw_ships(hud, painter);
  draw_objectives(hud, painter, labels);
  if (named) number_ships(hud, painter, labels);
  draw_pings(hud, painter, labels);
}

std::string_view ping_icon(PingKind kind) { return kind == PingKind::attack ? icon::flag : icon::defend; }
Colour ping_colour(PingKind kind) { return kind == PingKind::attack ? ink::bright_brass : ink::good; }

void minimap(Hud& hud, Box box) {
  constexpr float mark_size = 2.5F;
  const Region region("minimap", box);
  Box tools = box.cut_top(tool_size, tool_gap);
  const auto next = [&] { return tools.cut_left(tool_size, tool_gap); };
  const OrderController& orders = hud.battle_input.orders();
  action_button(hud, next(), Action::chart, icon::chart, hud.context.page == Page::chart);
  action_button(hud, next(), Action::centre, icon::centre, hud.battle_input.following());
  if (hud.match.seat()) {
    action_button(hud, next(), Action::all_ships, icon::select_all);
    action_button(hud, next(), Action::ping_attack, ping_icon(PingKind::attack),
                  orders.is_active(Action::ping_attack));
    action_button(hud, next(), Action::ping_defend, ping_icon(PingKind::defend),
                  orders.is_active(Action::ping_defend));
  }
  panel(box);
  draw_map(hud, MapPainter(hud.match.map(), box.inset(4), mark_size), false);
}

void big_chart(Hud& hud, Box box) {
  constexpr float mark_size = 4;
  constexpr float border = MapPainter::border;
  const MapPainter painter(hud.match.map(), box.inset(border), mark_size);
  const Box frame = painter.box.inset(-border);
  const Region region("chart", frame);
  fill(frame, ink::dialog);
  stroke(frame, ink::edge);
  draw_map(hud, painter, true);
  const bool waiting = hud.battle_input.orders().intent().has_value();
  text(Box(frame).cut_bottom(border),
       waiting ? "Click a place"
               : (hud.match.seat() ? "Click to look · right-click to send ships" : "Click to look"),
       Font::small, waiting ? ink::brass : ink::muted, anchor::centre);
  if (icon_button("close", Box(frame).cut_top(border).cut_right(border), icon::close, Look::quiet)) {
    hud.context.page = Page::none;
  }
}

}  // namespace ironwake::client::ui
