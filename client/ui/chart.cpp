// The minimap and the big chart: one drawing of the sea at two sizes, on which orders and pings work.
#include <glm/geometric.hpp>

#include "client/input/markings.hpp"
#include "client/replay/playback.hpp"
#include "client/ui/panels.hpp"
#include "client/ui/plan_marks.hpp"
#include "client/ui/sheet.hpp"

namespace ironwake::ui {
namespace {

constexpr Colour fog_tint = rgb(0xa3adbd);

void draw_sea(const Hud& hud, const Sheet& sheet) {
  const Scene& scene = hud.battle.scene;
  hud.chart.draw(sheet.box, scene.fogged ? fog_tint : rgb(0xffffff));
  for (const Lookout& lookout : scene.lookouts) {
    hud.chart.draw_spot(sheet.box, sheet.at(lookout.position), lookout.sight_m * sheet.per_m);
  }
}

/// Writes as near to `at` as there is room. Returns false, and writes nothing, if there is none.
bool write(const Sheet& sheet, LabelPlacer& labels, Point at, std::string_view words, Font font,
           Colour colour) {
  constexpr float reach = 60;
  const std::optional<Box> box = labels.place(Box::around(at, measure(words, font)), reach, sheet.box);
  if (box) floating_text(box->centre(), words, font, colour);
  return box.has_value();
}

void draw_sites(const Hud& hud, const Sheet& sheet, LabelPlacer& labels) {
  const Battle& battle = hud.battle;
  const float radius = sheet.mark * 1.4F;
  for (std::size_t id = 0; id < battle.latest.view.sites.size(); ++id) {
    const Site& site = battle.latest.view.sites[id];
    const Point at = sheet.at(battle.sea().settlements()[id]);
    if (site.in_distress) ring(at, radius * 2.2F, site_colour(hud, site), 2);
    site_badge(hud, at, radius, site);
    if (site.claimant && site.claim_percent > 0) {
      bar(Box::around(at - Point(0, 2 * radius), {4 * radius, 3}),
          static_cast<float>(site.claim_percent) / 100, hud.desk.colour(*site.claimant));
    }
    labels.keep_off(Box::around(at, Point(2 * radius + 2)));
  }
}

void name_sites(const Hud& hud, const Sheet& sheet, LabelPlacer& labels) {
  const Battle& battle = hud.battle;
  const float radius = sheet.mark * 1.4F;
  std::vector<std::pair<Point, std::string>> hovered;
  for (std::size_t id = 0; id < battle.latest.view.sites.size(); ++id) {
    const Site& site = battle.latest.view.sites[id];
    const Point at = sheet.at(battle.sea().settlements()[id]);
    const Point below = at + Point(0, radius + size_of(Font::small) * 0.7F);
    const std::string_view name = settlement_name(battle.sea(), static_cast<SiteId>(id));
    const bool written = write(sheet, labels, below, name, Font::small, site.razed ? ink::muted : ink::text);
    if (glm::distance(at, hud.desk.input.mouse) >= 3 * radius) continue;
    if (!written) floating_text(below, name, Font::small, ink::text);
    if (site.scanned && !site.razed)
      hovered.emplace_back(below + Point(0, size_of(Font::small)), site_figures(site));
  }
  // These come last, so that no name moves as the mouse passes.
  for (const auto& [at, figures] : hovered) write(sheet, labels, at, figures, Font::small, ink::text);
}

void number_ships(const Hud& hud, const Sheet& sheet, LabelPlacer& labels) {
  const auto place_of = [&](std::size_t slot) { return sheet.at(hud.battle.own(slot).position()); };
  const auto slots = slots_in(hud.battle.afloat());
  for (const std::size_t slot : slots) labels.keep_off(Box::around(place_of(slot), Point(4 * sheet.mark)));
  for (const std::size_t slot : slots)
    write(sheet, labels, place_of(slot) - Point(0, 4 * sheet.mark), std::to_string(slot + 1), Font::small,
          ink::text);
}

void draw_objectives(const Hud& hud, const Sheet& sheet, LabelPlacer& labels) {
  for (const Vec2 place : objective_marks(hud.battle)) {
    const Point at = sheet.at(place);
    ring(at, sheet.mark * 3.5F, ink::brass, 1.5F);
    write(sheet, labels, at - Point(0, sheet.mark * 3.5F + 6), icon::objective, Font::icon, ink::brass);
  }
}

void draw_routes(const Hud& hud, const Sheet& sheet) {
  for (const std::size_t slot : slots_in(hud.battle.afloat())) {
    const ShipStatus& status = hud.battle.latest.fleet[slot];
    std::vector<Point> points{sheet.at(hud.battle.own(slot).position())};
    for (const Vec2 point : status.route) points.push_back(sheet.at(point));
    for (const Vec2 point : status.queued) points.push_back(sheet.at(point));
    path(points, faded(ink::good, 0.7F));
  }
  for (const std::size_t slot : slots_in(whole_fleet)) {
    if (const std::optional<Mark>& rally = hud.bridge.command().rally(slot))
      ring(sheet.at(rally->point), sheet.mark * 1.5F, ink::good, 1.5F);
  }
  for (const std::size_t slot : slots_in(hud.battle.in_warp())) {
    const WarpStatus& trip = hud.battle.latest.fleet[slot].warp;
    const Point from = sheet.at(quadrant_centre(hud.battle.sea(), trip.from));
    const Point to = sheet.at(quadrant_centre(hud.battle.sea(), trip.to));
    line(from, to, ink::energy, 1.5F);
    disc(from + (to - from) * trip_share(trip, hud.battle.latest.view.tick), sheet.mark * 1.4F, ink::energy);
  }
}

void draw_plans(const Hud& hud, const Sheet& sheet) {
  if (hud.memory.playback == nullptr || !hud.memory.playback->shows_plans) return;
  for (const Insight::Intent& intent : hud.memory.playback->plans()) {
    std::vector<Point> points;
    for (const Vec2 point : course_of(hud.battle, intent)) points.push_back(sheet.at(point));
    if (points.size() < 2) continue;
    path(points, faded(hud.colour(intent.ship), 0.7F));
    ring(points.back(), sheet.mark, hud.colour(intent.ship));
  }
}

void draw_ships(const Hud& hud, const Sheet& sheet) {
  const Battle& battle = hud.battle;
  for (const LostContact& lost : battle.stage.lost_contacts()) {
    const Contact& ship = lost.last_seen;
    team_badge(sheet.at(ship.position()), sheet.mark, team_of(ship.id),
               faded(hud.colour(ship.id), 0.5F * (1 - lost.age_s / Stage::lost_mark_s)));
  }
  for (const SceneShip& ship : battle.scene.ships) {
    if (ship.arriving) {
      ring(sheet.at(ship.motion.position), sheet.mark * mix(2, 3, hud.desk.beat()), hud.colour(ship.id), 2);
    }
    if (!is_present(ship) || battle.is_mine(ship.id)) continue;
    const float radius = sheet.mark * (is_base(ship.id) ? 2.2F : 1);
    const Point at = sheet.at(ship.motion.position);
    team_badge(at, radius + 1, team_of(ship.id), is_base(ship.id) ? ink::text : ink::dark);
    team_badge(at, radius, team_of(ship.id), hud.colour(ship.id));
  }
  // In the palettes for colour blindness, brass could pass for another team.
  const bool in_brass = hud.desk.preferences.vision == Vision::standard;
  const Colour chosen = in_brass ? ink::brass : ink::text;
  const Colour other = in_brass ? ink::text : ink::muted;
  for (const std::size_t slot : slots_in(battle.afloat())) {
    const Motion& motion = battle.own(slot).motion;
    const Vec2 ahead = direction(motion.heading);
    const bool selected = hud.bridge.command().selection().has(slot);
    arrowhead(sheet.at(motion.position), {ahead.x, ahead.y}, sheet.mark * 2 + 2, ink::dark);
    arrowhead(sheet.at(motion.position), {ahead.x, ahead.y}, sheet.mark * 2, selected ? chosen : other);
  }
}

void draw_pings(const Hud& hud, const Sheet& sheet, LabelPlacer& labels) {
  for (const Recent<Ping>& ping : hud.battle.pings) {
    const float ripple = std::fmod(ping.age_s, 1.0F);
    const Colour colour = faded(ping_colour(ping.news.kind), Battle::news_s - ping.age_s);
    ring(sheet.at(ping.news.point), sheet.mark * mix(3, 8, ripple), faded(colour, 1 - ripple), 2);
    write(sheet, labels, sheet.at(ping.news.point), ping_icon(ping.news.kind), Font::icon, colour);
  }
}

void draw_field_of_view(const Lens& lens, const Sheet& sheet) {
  std::vector<Point> outline;
  for (const Point share : {Point(0, 0), Point(1, 0), Point(1, 1), Point(0, 1), Point(0, 0)}) {
    outline.push_back(sheet.at(lens.water_at(lens.screen() * share)));
  }
  path(outline, faded(ink::text, 0.6F));
}

Mark mark_at(const Hud& hud, const Sheet& sheet, Point mouse) {
  Mark mark{sheet.place(mouse)};
  float nearest = sheet.mark * 2;
  for (const SceneShip& ship : hud.battle.scene.ships) {
    const float gap = glm::distance(sheet.at(ship.motion.position), mouse);
    if (!hud.battle.is_enemy(ship.id) || !is_present(ship) || gap >= nearest) continue;
    nearest = gap;
    mark.ship = ship.id;
  }
  const std::span<const Vec2> towns = hud.battle.sea().settlements();
  for (std::size_t id = 0; id < towns.size(); ++id) {
    if (glm::distance(sheet.at(towns[id]), mouse) < sheet.mark * 2.5F) mark.site = static_cast<SiteId>(id);
  }
  return mark;
}

void handle_mouse(Hud& hud, const Sheet& sheet) {
  const Touch mouse = touch("sea", sheet.box);
  const Input& input = hud.desk.input;
  Command& command = hud.bridge.command();
  const Mark mark = mark_at(hud, sheet, input.mouse);
  if (mouse.hovered && input.clicked == MouseButton::Right) {
    if (command.intent()) {
      command.cancel();
    } else {
      command.order(mark, input.shift());
    }
  } else if (command.intent()) {
    if (mouse.clicked) command.confirm(mark, input.shift());
  } else if (mouse.held) {
    hud.bridge.look_at(mark.point);
    if (mark.site) command.select_site(mark.site);
  }
}

void draw_sheet(Hud& hud, const Sheet& sheet, bool large) {
  {
    const Clip clip(sheet.box);
    draw_sea(hud, sheet);
    draw_field_of_view(hud.bridge.lens(), sheet);
  }
  if (large) draw_quadrants(hud, sheet);
  draw_marks(hud, sheet, large);
  handle_mouse(hud, sheet);
}

}  // namespace

void draw_quadrants(const Hud& hud, const Sheet& sheet) {
  for (int step = 0; step < quadrants_across; ++step) {
    const float edge = static_cast<float>(step) / quadrants_across;
    line(sheet.box.point({edge, 0}), sheet.box.point({edge, 1}), ink::edge);
    line(sheet.box.point({0, edge}), sheet.box.point({1, edge}), ink::edge);
    const float share = edge + 0.5F / quadrants_across;
    const std::array<char, 3> quadrant = quadrant_name(hud.battle.sea(), hud.battle.sea().size_m() * share);
    text(sheet.box.point({share, 0}) - Point(0, Sheet::border / 2), {&quadrant[0], 1}, Font::small,
         ink::brass, anchor::centre);
    text(sheet.box.point({0, share}) - Point(Sheet::border / 2, 0), {&quadrant[1], 1}, Font::small,
         ink::brass, anchor::centre);
  }
}

void draw_marks(const Hud& hud, const Sheet& sheet, bool named) {
  const Clip clip(sheet.box.inset(named ? -Sheet::border : 0));
  draw_routes(hud, sheet);
  draw_plans(hud, sheet);
  // What moves least is placed first, so that it does not jump about as ships pass.
  LabelPlacer labels;
  for (const Team team : teams) {
    if (hud.battle.latest.view[base_of(team)].afloat())
      labels.keep_off(Box::around(sheet.at(hud.battle.sea().base(team)), Point(5 * sheet.mark)));
  }
  draw_sites(hud, sheet, labels);
  if (named) name_sites(hud, sheet, labels);
  draw_ships(hud, sheet);
  draw_objectives(hud, sheet, labels);
  if (named) number_ships(hud, sheet, labels);
  draw_pings(hud, sheet, labels);
}

std::string_view ping_icon(PingKind kind) { return kind == PingKind::attack ? icon::flag : icon::defend; }
Colour ping_colour(PingKind kind) { return kind == PingKind::attack ? ink::bright_brass : ink::good; }

void minimap(Hud& hud, Box box) {
  constexpr float mark_size = 2.5F;
  const Region region("minimap", box);
  Box tools = box.cut_top(tool_size, tool_gap);
  const auto next = [&] { return tools.cut_left(tool_size, tool_gap); };
  const Command& command = hud.bridge.command();
  action_button(hud, next(), Action::chart, icon::chart, hud.desk.page == Page::chart);
  action_button(hud, next(), Action::centre, icon::centre, hud.bridge.following());
  if (hud.battle.seat()) {
    action_button(hud, next(), Action::all_ships, icon::select_all);
    action_button(hud, next(), Action::ping_attack, ping_icon(PingKind::attack),
                  command.is_active(Action::ping_attack));
    action_button(hud, next(), Action::ping_defend, ping_icon(PingKind::defend),
                  command.is_active(Action::ping_defend));
  }
  panel(box);
  draw_sheet(hud, Sheet(hud.battle.sea(), box.inset(4), mark_size), false);
}

void big_chart(Hud& hud, Box box) {
  constexpr float mark_size = 4;
  constexpr float border = Sheet::border;
  const Sheet sheet(hud.battle.sea(), box.inset(border), mark_size);
  const Box frame = sheet.box.inset(-border);
  const Region region("chart", frame);
  fill(frame, ink::dialog);
  stroke(frame, ink::edge);
  draw_sheet(hud, sheet, true);
  const bool waiting = hud.bridge.command().intent().has_value();
  text(Box(frame).cut_bottom(border),
       waiting ? "Click a place"
               : (hud.battle.seat() ? "Click to look · right-click to send ships" : "Click to look"),
       Font::small, waiting ? ink::brass : ink::muted, anchor::centre);
  if (icon_button("close", Box(frame).cut_top(border).cut_right(border), icon::close, Look::quiet)) {
    hud.desk.page = Page::none;
  }
}

}  // namespace ironwake::ui
