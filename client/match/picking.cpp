#include "client/match/picking.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace ironwake::client {

std::optional<UnitId> ship_at(Point point, std::span<const SceneShip> ships, const Rules& rules,
                              const Lens& lens) {
  // Ships are small and moving, so a click this far off their hull still counts.
  constexpr float slack = 14;
  std::optional<UnitId> nearest;
  float nearest_gap = slack;
  for (const SceneShip& ship : ships) {
    if (ship.sinking > 0 || ship.arriving) continue;
    const ShipClass& type = rules[ship.ship_class];
    const auto on_screen = [&](Vec2 at) {
      const Point seen = lens.project(in_world(at, type.height_m / 3));
      return Vec2{seen.x, seen.y};
    };
    const Segment line = keel(ship.motion, type);
    const Vec2 cursor{point.x, point.y};
    const Vec2 side = starboard(direction(ship.motion.heading)) * (type.beam_m / 2);
    const float half_width = distance(on_screen(line.from), on_screen(line.from + side));
    const float gap =
        distance(cursor, nearest_point({on_screen(line.from), on_screen(line.to)}, cursor)) - half_width;
    if (gap >= nearest_gap) continue;
    nearest = ship.id;
    nearest_gap = gap;
  }
  return nearest;
}

Point site_perch(const Map& map, SiteId site, const Lens& lens) {
  constexpr float above_m = 55;
  return lens.project(in_world(map.settlement(site), above_m));
}

std::optional<SiteId> site_near(Vec2 place, const Map& map) {
  constexpr float town_m = 65;
  for (std::size_t at = 0; at < map.settlements().size(); ++at) {
    if (within(place, map.settlements()[at], town_m)) return static_cast<SiteId>(at);
  }
  return std::nullopt;
}

std::optional<SiteId> site_at(Point point, const Map& map, const Lens& lens) {
  constexpr Point half_label{60, 20};
  for (std::size_t at = 0; at < map.settlements().size(); ++at) {
    const auto site = static_cast<SiteId>(at);
    const Point off = glm::abs(point + Point(0, half_label.y) - site_perch(map, site, lens));
    if (off.x < half_label.x && off.y < half_label.y) return site;
  }
  return site_near(lens.water_at(point), map);
}

Slots ships_in_box(Point from, Point to, SeatId seat, std::span<const SceneShip> ships, const Lens& lens) {
  Slots found;
  for (const SceneShip& ship : ships) {
    if (ship.fixed || seat_of(ship.id) != seat || ship.sinking > 0 || ship.arriving) continue;
    const Point at = lens.project(ship.motion.position);
    if (glm::clamp(at, glm::min(from, to), glm::max(from, to)) == at) found.add(slot_of(ship.id));
  }
  return found;
}

}  // namespace ironwake::client
