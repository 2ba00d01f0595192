#include "server/sim/movement.hpp"

#include "server/sim/pilot.hpp"

namespace ironwake {
namespace {

constexpr Tick neighbour_ticks = 8;

/// Hulls this far apart are neighbours: near enough to give way to, and too far to touch before the next
/// list.
constexpr float neighbour_gap_m = 130;
constexpr float most_push_m = 3;

void list_neighbours(World& world) {
  for (Ship& ship : world.ships) ship.neighbours.clear();
  const auto meet = [&](const Watch& a, std::span<const Watch> others) {
    for (const Watch& b : others) {
      if (!within(a.position, b.position, a.half_length_m + b.half_length_m + neighbour_gap_m)) continue;
      world[a.id].neighbours.push_back(b.id);
      world[b.id].neighbours.push_back(a.id);
    }
  };
  for (std::size_t side = 0; side < factions.size(); ++side) {
    const std::span<const Watch> watches = world.watches[side];
    for (std::size_t at = 0; at < watches.size(); ++at) {
      meet(watches[at], watches.subspan(at + 1));
      for (std::size_t other = 0; other < side; ++other) meet(watches[at], world.watches[other]);
    }
  }
}

/// How hard a ship is to push aside. One that lies idle makes room, and one that has long been held up is
/// given it.
float inertia(const World& world, const Ship& ship) {
  const float claim =
      ship.controls == Controls{} ? 0.15F : 1 + square(square(seconds(held_up_ticks(world, ship)) / 4));
  return ship.design->length_m * ship.design->beam_m * claim;
}

void fend_off(const World& world, Ship& a, Ship& b) {
  if (!within(a.position(), b.position(), (a.design->length_m + b.design->length_m) / 2)) return;
  if (!b.afloat() || (a.contact.dived != b.contact.dived && !is_base(a.id()))) return;
  const Segment link = shortest_link(keel(a.contact.motion, *a.design), keel(b.contact.motion, *b.design));
  const float gap_m = distance(link.from, link.to);
  const float overlap_m = (a.design->beam_m + b.design->beam_m) / 2 - gap_m;
  if (overlap_m <= 0) return;

  // Keels cross only when a submarine surfaces under a ship.
  const Vec2 apart = gap_m > 0.01F
                         ? track(link.from, link.to)
                         : unit(b.position() - a.position() + starboard(direction(a.contact.motion.heading)));
  const Vec2 push = apart * std::min(overlap_m, most_push_m);
  const float share_of_b = is_base(a.id()) ? 1 : inertia(world, a) / (inertia(world, a) + inertia(world, b));
  const Vec2 b_was = b.position();
  shove(b.contact.motion, link.to, push * share_of_b, *b.design, world.sea());
  if (is_base(a.id())) return;
  // A ship that is hard against the shore cannot yield, so the other takes the whole push.
  const bool yielded = dot(b.position() - b_was, apart) > 0;
  shove(a.contact.motion, link.from, -push * (yielded ? 1 - share_of_b : 1), *a.design, world.sea());
}

}  // namespace

void move_ships(World& world) {
  if (world.tick % neighbour_ticks == 1) list_neighbours(world);
  for (Ship& ship : world.ships) {
    if (!(ship.afloat() || ship.contact.presence == Presence::sinking) || is_base(ship.id())) continue;
    ship.last_motion = ship.contact.motion;
    sail(ship.contact.motion, ship.controls, *ship.design, ship.contact.dived, world.sea());
    if (ship.thrust != Vec2{})
      shove(ship.contact.motion, ship.position(), ship.thrust * tick_s, *ship.design, world.sea());
  }
  for (Ship& ship : world.ships) {
    if (!ship.afloat()) continue;
    for (const ShipId other : ship.neighbours) {
      if (other > ship.id()) fend_off(world, ship, world[other]);
    }
  }
}

}  // namespace ironwake
