#include "client/ui/marks/water_overlay.hpp"

#include "client/input/arms.hpp"
#include "client/match/picking.hpp"

namespace ironwake::client {
namespace {

using Lines = std::vector<WaterLine>;

constexpr glm::vec3 plain{1, 1, 1};
constexpr glm::vec3 peaceful{0.55F, 1, 0.75F};
constexpr glm::vec3 warlike{1, 0.5F, 0.3F};
constexpr glm::vec3 scanning{0.56F, 0.9F, 0.95F};
constexpr glm::vec3 brass{1, 0.8F, 0.35F};

constexpr float thin_px = 1.5F;
constexpr float bold_px = 2.5F;
constexpr float waypoint_m = 7;
constexpr float confirmation_s = 0.6F;

std::vector<Vec2> arc(Vec2 centre, float radius_m, Angle middle, float half_rad) {
  constexpr float fewest_steps = 48;
  constexpr float longest_step_m = 30;
  const float round_steps = std::max(fewest_steps, 2 * pi * radius_m / longest_step_m);
  const int steps = static_cast<int>(std::ceil(round_steps * half_rad / pi)) + 1;
  std::vector<Vec2> points;
  for (int step = 0; step <= steps; ++step) {
    const float swing_rad = mix(-half_rad, half_rad, static_cast<float>(step) / static_cast<float>(steps));
    points.push_back(centre + direction(middle + Angle::from_radians(swing_rad)) * radius_m);
  }
  return points;
}

/// An oval round a hull.
WaterLine outline(const SceneShip& ship, const Rules& rules, glm::vec4 colour) {
  constexpr float margin_m = 9;
  const ShipClass& type = rules[ship.ship_class];
  const float half_length_m = type.length_m * 0.55F + margin_m;
  const float narrowing = ship.fixed ? 1 : (type.beam_m + margin_m) / half_length_m;
  const Vec2 ahead = direction(ship.motion.heading);
  std::vector<Vec2> points = circle({}, half_length_m);
  for (Vec2& point : points) {
    point = ship.motion.position + ahead * point.x + starboard(ahead) * (point.y * narrowing);
  }
  return {points, colour, bold_px};
}

glm::vec3 colour_of(Verb verb) {
  const bool fighting =
      verb == Verb::attack || verb == Verb::attack_move || verb == Verb::patrol || verb == Verb::fire;
  return fighting ? warlike : peaceful;
}

void mark_route(const ClientMatch& match, const SceneShip& ship, bool selected, Lines& lines) {
  const ShipStatus& status = match.latest.fleet[slot_of(ship.id)];
  if (status.task == Verb::helm) return;
  const glm::vec4 colour{colour_of(status.task), selected ? 0.85F : 0.35F};
  std::vector<Vec2> route{ship.motion.position};
  route.insert(route.end(), status.route.begin(), status.route.end());
  if (const SceneShip* target = status.target ? match.shown(*status.target) : nullptr) {
    if (route.size() == 1) route.push_back(target->motion.position);
    lines.push_back(outline(*target, match.rules(), colour));
  } else if (route.size() > 1) {
    lines.push_back({circle(route.back(), waypoint_m), colour, bold_px});
  }
  if (route.size() > 1) lines.push_back({route, colour, thin_px});

  std::vector<Vec2> later{route.back()};
  for (const Vec2 point : status.queued) {
    later.push_back(point);
    lines.push_back({circle(point, waypoint_m), colour, thin_px});
  }
  if (later.size() > 1) lines.push_back({later, colour, thin_px, true});
}

/// A battery's range, as an arc for each mount. They overlap, so the line is brightest where most bear.
void mark_reach(const ClientMatch& match, const SceneShip& ship, std::uint8_t slot, glm::vec4 colour,
                Lines& lines) {
  const Battery& battery = match.rules()[ship.ship_class].batteries[slot];
  const Weapon& weapon = match.rules()[battery.weapon];
  const Vec2 centre = ship.motion.position;
  const bool narrow = weapon.traits().flight == Flight::running;
  for (const Mount& mount : battery.mounts) {
    std::vector<Vec2> points =
        arc(centre, weapon.range_m, ship.motion.heading + mount.facing, mount.half_arc_rad);
    if (narrow && mount.half_arc_rad < pi) {
      constexpr float edge_from = 0.8F;
      points.insert(points.begin(), mix(centre, points.front(), edge_from));
      points.push_back(mix(centre, points.back(), edge_from));
    }
    lines.push_back({points, colour, thin_px, !weapon.traits().on_turret});
  }
}

void mark_arms(const ClientMatch& match, const SceneShip& ship, bool alone, Lines& lines) {
  const auto on_mouse = arms_layout(match.rules(), ship.ship_class).on_mouse;
  if (!on_mouse.empty()) mark_reach(match, ship, on_mouse[0], {plain, alone ? 0.3F : 0.13F}, lines);
  if (alone && on_mouse.full()) mark_reach(match, ship, on_mouse[1], {brass, 0.6F}, lines);
}

void mark_intent(const ClientMatch& match, const OrderController& orders, Lines& lines) {
  const Order* order = orders.intent() ? std::get_if<Order>(&*orders.intent()) : nullptr;
  if (order == nullptr || order->verb != Verb::fire) return;
  const SceneShip* ship = match.shown(slots_in(order->ships)[0]);
  if (ship != nullptr && order->battery < match.rules()[ship->ship_class].batteries.size()) {
    mark_reach(match, *ship, order->battery, {warlike, 0.9F}, lines);
  }
}

/// The outer ring is the range of a scan, and the inner one the orbit.
void mark_site(const ClientMatch& match, SiteId site, float opacity, Lines& lines) {
  if (match.latest.view[site].razed) return;
  const Vec2 centre = match.map().settlement(site);
  lines.push_back({circle(centre, match.rules().settlement.scan_m), {scanning, opacity}, bold_px, true});
  lines.push_back({circle(centre, match.rules().settlement.orbit_m), {peaceful, opacity}, bold_px});
}

/// An objective at a settlement shows that settlement's rings, and any other a ring of its own.
void mark_objectives(const ClientMatch& match, Lines& lines) {
  constexpr float radius_m = 60;
  for (const Vec2 mark : objective_marks(match)) {
    if (match.quarry_at(mark) != nullptr) continue;
    if (const std::optional<SiteId> site = site_near(mark, match.map())) {
      mark_site(match, *site, 0.5F, lines);
    } else {
      lines.push_back({circle(mark, radius_m), {brass, 0.8F}, bold_px, true});
    }
  }
}

/// A mine is a speck from the usual height, so it gets a ring as wide as its danger.
void mark_mines(const ClientMatch& match, Lines& lines) {
  for (const SceneShot& shot : match.scene.shots) {
    const Weapon& weapon = match.rules()[shot.weapon];
    if (weapon.traits().fuse != Fuse::proximity) continue;
    const bool hostile = match.is_enemy(shot.team);
    lines.push_back({circle({shot.position.x, shot.position.z}, weapon.radius_m),
                     hostile ? glm::vec4{warlike, 0.9F} : glm::vec4{plain, 0.4F},
                     hostile ? bold_px : thin_px});
  }
}

/// A ring that closes on the place of an order, before the server has answered.
void mark_confirmation(const OrderController& orders, Lines& lines) {
  constexpr float widest_m = 34;
  const std::optional<Recent<Order>>& last = orders.last_order();
  if (!last || last->age_s >= confirmation_s) return;
  const float left = 1 - last->age_s / confirmation_s;
  lines.push_back({circle(last->news.point, mix(waypoint_m, widest_m, square(left))),
                   {colour_of(last->news.verb), left},
                   bold_px});
}

}  // namespace

std::vector<Vec2> circle(Vec2 centre, float radius_m) { return arc(centre, radius_m, {}, pi); }

std::vector<Vec2> objective_marks(const ClientMatch& match) {
  std::vector<Vec2> marks;
  for (const Objective& objective : match.objectives) {
    if (objective.mark && !objective.done && std::ranges::count(marks, *objective.mark) == 0)
      marks.push_back(*objective.mark);
  }
  return marks;
}

namespace {

std::vector<WaterLine> commanders_lines(const ClientMatch& match, const OrderController& orders,
                                        const std::optional<Mark>& hovered) {
  Lines lines;
  if (!match.seat() || match.outcome) return lines;
  const Slots selection = orders.selection();
  for (const std::size_t slot : slots_in(whole_fleet)) {
    const SceneShip* ship = match.shown(slot);
    if (ship == nullptr) continue;
    mark_route(match, *ship, selection.has(slot), lines);
    if (!selection.has(slot)) continue;
    lines.push_back(outline(*ship, match.rules(), {orders.helm_slot() == slot ? brass : plain, 0.8F}));
    mark_arms(match, *ship, selection == Slots::only(slot), lines);
  }
  if (const SceneShip* ship =
          hovered && hovered->ship && !match.helm ? match.shown(*hovered->ship) : nullptr) {
    lines.push_back(outline(*ship, match.rules(), {match.is_enemy(ship->id) ? warlike : plain, 0.6F}));
    if (ship->ship_class == base_class) {
      const float radius_m =
          match.is_enemy(ship->id) ? match.rules()[base_class].reach_m : match.rules().match.harbour_m;
      lines.push_back({circle(ship->motion.position, radius_m),
                       {match.is_enemy(ship->id) ? warlike : peaceful, 0.6F},
                       thin_px,
                       true});
    }
  }
  if (orders.site()) mark_site(match, *orders.site(), 0.8F, lines);
  if (hovered && hovered->site && !match.helm) mark_site(match, *hovered->site, 0.4F, lines);
  mark_objectives(match, lines);
  mark_mines(match, lines);
  mark_intent(match, orders, lines);
  mark_confirmation(orders, lines);
  return lines;
}

}  // namespace

void lay_water_overlay(ClientMatch& match, const BattleInput& input) {
  match.scene.lines = commanders_lines(match, input.orders(), input.hovered());
  match.scene.lines.insert(match.scene.lines.end(), match.overlay.begin(), match.overlay.end());
}

}  // namespace ironwake::client
