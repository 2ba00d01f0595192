// Marks that point at things on the sea: lost contacts, pings, hits, torpedoes, and ships off the screen.
#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "client/match/dangers.hpp"
#include "client/match/picking.hpp"
#include "client/ui/hud/panels.hpp"
#include "client/ui/marks/water_overlay.hpp"

namespace ironwake::client::ui {
namespace {

constexpr float pointer_radius = Signpost::radius;

/// The way from the middle of `clear` to its edge, towards a point. An oval keeps it out of the corners,
/// where the panels are.
Point to_edge(Box clear, Point towards) {
  const Point away = towards - clear.centre();
  return away / glm::length(away / (clear.inset(2 * pointer_radius).size() / 2.0F));
}

class Pointers {
 public:
  Pointers(const Hud& hud, Box clear, LabelPlacer& labels)
      : hud_(hud), clear_(clear), labels_(labels), taken_(labels) {
    for (const Box box : hud.memory.covered) taken_.keep_off(box);
  }

  /// Whether a place is off the screen, or under a panel.
  [[nodiscard]] bool is_hidden(Vec2 place) const {
    const Point at = hud_.battle_input.lens().project(place);
    return !hud_.battle_input.lens().shows(at) ||
           std::ranges::any_of(hud_.memory.covered, [&](Box box) { return box.overlaps({at, at}); });
  }

  /// Draws a round token `lift` above a mark. If that is covered it stands aside, or if off the screen at the
  /// edge, and points there.
  void draw(const Mark& mark, Colour colour, std::string_view label, Font font, float lift = 0) {
    const Lens& lens = hud_.battle_input.lens();
    const Point wanted = lens.project(mark.point) - Point(0, lift);
    const bool beyond = !lens.shows(wanted) || wanted.y < clear_.min.y || wanted.y > clear_.max.y;
    const Point at = beyond ? signpost(wanted, mark, colour) : stand_clear(wanted, colour);
    if (at != wanted || lift > 0) signposts.push_back({at, mark});
    disc(at, pointer_radius, faded(ink::panel, opacity_of(colour)));
    ring(at, pointer_radius, colour, 2);
    text(at, label, font, colour, anchor::centre);
  }

  std::vector<Signpost> signposts;

 private:
  void take(Box box) {
    taken_.keep_off(box);
    labels_.keep_off(box);
  }

  void arrow(Point at, Point way, Colour colour) {
    arrowhead(at + way * (pointer_radius + 6), way, pointer_radius * 0.6F, colour);
  }

  /// The nearest place to a point on the screen where a token can be seen and clicked.
  Point stand_clear(Point wanted, Colour colour) {
    constexpr float arrow_room = 12;
    const Box token = Box::around(wanted, Point(2 * pointer_radius));
    if (taken_.is_free(token)) {
      take(token);
      return wanted;
    }
    const Box box = taken_.place(token.inset(-arrow_room), clear_.width(), clear_).value_or(token);
    labels_.keep_off(box);
    if (glm::distance(box.centre(), wanted) > pointer_radius)
      arrow(box.centre(), glm::normalize(wanted - box.centre()), colour);
    return box.centre();
  }

  /// The place on the edge nearest to a bearing where a token and its words, `aside` from it, cover nothing.
  Point free_place(Point outward, Point aside) {
    constexpr int tries = 120;
    constexpr float step_rad = radians(1.5F);
    const Point half = clear_.inset(2 * pointer_radius).size() / 2.0F;
    const auto place = [&](int attempt) {
      const int steps = attempt % 2 == 0 ? attempt / 2 : -(attempt + 1) / 2;
      const float angle = std::atan2(outward.y, outward.x) + step_rad * static_cast<float>(steps);
      const Point way{std::cos(angle), std::sin(angle)};
      return clear_.centre() + way / std::max(std::abs(way.x) / half.x, std::abs(way.y) / half.y);
    };
    for (int attempt = 0; attempt < tries; ++attempt) {
      const Point at = place(attempt);
      const Box extent = Box::around(at + aside / 2.0F, {2 * std::abs(aside.x), 2 * pointer_radius});
      if (!taken_.is_free(extent.inset(-pointer_radius))) continue;
      take(extent);
      return at;
    }
    const Box token = Box::around(place(0), Point(2 * pointer_radius));
    return taken_.place(token, clear_.width(), clear_).value_or(token).centre();
  }

  /// Finds a token its place at the edge, and draws its arrow and how far it points.
  Point signpost(Point towards, const Mark& mark, Colour colour) {
    const Point outward = glm::normalize(towards - clear_.centre());
    const std::string far =
        fmt::format("{:.1f} km", distance(mark.point, hud_.match.scene.viewpoint.focus) / 1000);
    // The words go on the side that the arrow is not.
    const Point aside{std::copysign(pointer_radius + 4 + measure(far, Font::small).x / 2, -outward.x), 0};
    const Point at = free_place(outward, aside);
    arrow(at, outward, colour);
    floating_text(at + aside, far, Font::small, faded(ink::text, opacity_of(colour)));
    return at;
  }

  const Hud& hud_;
  Box clear_;
  LabelPlacer& labels_;
  LabelPlacer taken_;  ///< The labels, and the panels too.
};

void objective_star(const ClientMatch& match, Vec2 place, Pointers& pointers) {
  constexpr float above_label = 48;
  const SceneShip* quarry = match.quarry_at(place);
  const Mark mark = quarry != nullptr ? Mark{quarry->motion.position, quarry->id}
                                      : Mark{place, std::nullopt, site_near(place, match.map())};
  pointers.draw(mark, ink::brass, icon::objective, Font::icon, quarry != nullptr ? above_label : 0);
}

void lost_contacts(const Hud& hud) {
  constexpr Point picture{44, 15};
  const Lens& lens = hud.battle_input.lens();
  for (const LostContact& lost : hud.match.scene_builder.lost_contacts()) {
    const Contact& ship = lost.last_seen;
    const Point at = lens.project(ship.position());
    if (!lens.shows(at)) continue;
    const Colour colour = faded(hud.colour(ship.id), 0.85F * (1 - lost.age_s / SceneBuilder::lost_mark_s));
    silhouette(Box::around(at, picture), hud.match.rules()[ship.ship_class], colour);
    text(at - Point(0, picture.y), "?", Font::bold, colour, anchor::centre);
    const Point ahead = glm::normalize(lens.project(ship.position() + direction(ship.motion.heading)) - at);
    arrowhead(at + ahead * (picture.x * 0.7F), ahead, 5, colour);
  }
}

/// Small arrows towards the enemies that are near, but off the screen.
void near_enemies(const Hud& hud, Box clear) {
  constexpr float near_m = 650;
  const Scene& scene = hud.match.scene;
  for (const SceneShip& ship : scene.ships) {
    const Point at = hud.battle_input.lens().project(ship.motion.position);
    if (!hud.match.is_enemy(ship.id) || ship.fixed || !is_present(ship)) continue;
    if (hud.battle_input.lens().shows(at) || !within(ship.motion.position, scene.viewpoint.focus, near_m))
      continue;
    const Point away = to_edge(clear, at);
    arrowhead(clear.centre() + away, glm::normalize(away), pointer_radius, faded(ink::dark, 0.7F));
    arrowhead(clear.centre() + away, glm::normalize(away), pointer_radius - 3, hud.colour(ship.id));
  }
}

/// An arc beside a ship that has just been hit, on the side that the hit came from.
void damage_direction(const Hud& hud, const SceneShip& ship) {
  constexpr int steps = 8;
  constexpr float half_arc_rad = 0.45F;
  constexpr float stand_off_m = 24;
  const float strength = sting(hud.match, slot_of(ship.id));
  if (strength == 0) return;
  const Angle from = hud.match.latest.fleet[slot_of(ship.id)].hit_from;
  const float radius_m = hud.match.rules()[ship.ship_class].length_m / 2 + stand_off_m;
  const auto at = [&](float swing_rad, float out_m) {
    return hud.battle_input.lens().project(ship.motion.position +
                                           direction(from + Angle::from_radians(swing_rad)) * out_m);
  };
  std::vector<Point> points;
  for (int step = 0; step <= steps; ++step) {
    points.push_back(at(mix(-half_arc_rad, half_arc_rad, static_cast<float>(step) / steps), radius_m));
  }
  const Colour colour = faded(ink::danger, strength);
  const Point outward = glm::normalize(at(0, radius_m + 1) - at(0, radius_m));
  path(points, colour, 4);
  arrowhead(at(0, radius_m) + outward * 7.0F, outward, 8, colour);
}

/// The enemy's base and arrivals, the player's own ships, and what threatens them.
void commanders_marks(const Hud& hud, Box clear, Pointers& pointers) {
  const ClientMatch& match = hud.match;
  const Lens& lens = hud.battle_input.lens();
  for (const SceneShip& ship : match.scene.ships) {
    if (ship.arriving && match.is_enemy(ship.id))
      pointers.draw({ship.motion.position}, hud.colour(ship.id), icon::warp, Font::icon);
  }
  near_enemies(hud, clear);
  const Team enemy = opponent(team_of(*match.seat()));
  const Contact* base = find_base(match.latest.view, enemy);
  if (base != nullptr && base->afloat() && pointers.is_hidden(base->position())) {
    pointers.draw({base->position(), base->id}, hud.context.colour(enemy), icon::anchor, Font::icon);
  }
  for (const std::size_t slot : slots_in(whole_fleet)) {
    const SceneShip* ship = match.shown(slot);
    if (ship == nullptr) continue;
    if (pointers.is_hidden(ship->motion.position)) {
      pointers.draw({ship->motion.position, ship->id}, sting(match, slot) > 0 ? ink::danger : ink::good,
                    std::to_string(slot + 1), Font::bold);
    } else {
      damage_direction(hud, *ship);
    }
  }
  for (const IncomingTorpedo& torpedo : incoming_torpedoes(match)) {
    const Point at = lens.project(torpedo.position);
    ring(at, pointer_radius + 3 * hud.context.beat(), ink::danger, 2);
    floating_text(at - Point(0, 2 * pointer_radius), icon::warning, Font::icon, ink::danger);
  }
}

}  // namespace

void sea_marks(const Hud& hud, Box clear, LabelPlacer& labels) {
  const ClientMatch& match = hud.match;
  Pointers pointers(hud, clear, labels);
  lost_contacts(hud);
  for (const Recent<Ping>& ping : match.pings) {
    pointers.draw({ping.news.point}, faded(ping_colour(ping.news.kind), ClientMatch::news_s - ping.age_s),
                  ping_icon(ping.news.kind), Font::icon);
  }
  for (const Vec2 place : objective_marks(match)) objective_star(match, place, pointers);
  if (match.seat()) commanders_marks(hud, clear, pointers);
  hud.battle_input.set_signposts(std::move(pointers.signposts));
}

}  // namespace ironwake::client::ui
