#include "server/sim/movement.hpp"

#include "server/sim/manoeuvre.hpp"
#include "server/sim/route_following.hpp"

namespace ironwake::server {
namespace {

constexpr Tick neighbour_ticks = 8;

/// Hulls this far apart are neighbours: near enough to give way to, and too far to touch before the next
/// list.
constexpr float neighbour_gap_m = 130;
constexpr float most_push_m = 3;

void list_neighbours(World& world) {
  for (Unit& ship : world.units) ship.neighbours.clear();
  const auto meet = [&](const Sensor& a, std::span<const Sensor> others) {
    for (const Sensor& b : others) {
      if (!within(a.position, b.position, a.half_length_m + b.half_length_m + neighbour_gap_m)) continue;
      world[a.id].neighbours.push_back(b.id);
      world[b.id].neighbours.push_back(a.id);
    }
  };
  for (std::size_t side = 0; side < factions.size(); ++side) {
    const std::span<const Sensor> sensors = world.sensors[side];
    for (std::size_t at = 0; at < sensors.size(); ++at) {
      meet(sensors[at], sensors.subspan(at + 1));
      for (std::size_t other = 0; other < side; ++other) meet(sensors[at], world.sensors[other]);
    }
  }
}

/// How hard a ship is to push aside. One that lies idle makes room. One that has been held up is given it,
/// and so steeply more with time that the one that has waited longest gets through a crowd of any size.
float inertia(const World& world, const Unit& ship) {
  constexpr float lost_s_per_m = 0.1F;
  constexpr float manoeuvre_s = 6;
  constexpr float longest_s = 40;
  const float area_m2 = ship.design->length_m * ship.design->beam_m;
  if (ship.controls == Controls{}) return area_m2 * 0.15F;
  const float waited_s =
      std::min(longest_s, seconds(held_up_ticks(world, ship)) + ground_lost_m(ship) * lost_s_per_m +
                              (is_manoeuvring(ship) ? manoeuvre_s : 0));
  return area_m2 * (1 + square(square(waited_s / 4)) * (1 + square(square(square(waited_s / 7)))));
}

/// A ship in the press of one tick.
struct Hull {
  Unit* ship;
  float inertia;
};

/// Pushes two hulls apart, and returns how deep they lay in each other.
float fend_off(const Map& map, Hull& first, Hull& second) {
  Unit& a = *first.ship;
  Unit& b = *second.ship;
  const Segment link = shortest_link(keel(a.contact.motion, *a.design), keel(b.contact.motion, *b.design));
  const float gap_m = distance(link.from, link.to);
  const float overlap_m = (a.design->beam_m + b.design->beam_m) / 2 - gap_m;
  if (overlap_m <= 0) return 0;

  // Keels cross when a submarine surfaces under a ship.
  const Vec2 apart = gap_m > 0.01F
                         ? track(link.from, link.to)
                         : unit(b.position() - a.position() + starboard(direction(a.contact.motion.heading)));
  const Vec2 push = apart * std::min(overlap_m, most_push_m);
  const float share_of_b = a.design->fixed ? 1 : first.inertia / (first.inertia + second.inertia);
  const Vec2 b_was = b.position();
  shove(b.contact.motion, link.to, push * share_of_b, *b.design, map);
  if (a.design->fixed) return overlap_m;
  // A ship that is hard against the shore cannot yield, so the other takes more of the push the deeper it
  // goes.
  const bool yielded = dot(b.position() - b_was, apart) > 0;
  const float refused = yielded ? 0 : std::min(1.0F, (overlap_m - 1.5F) / 2);
  const float share_of_a = std::max(1 - share_of_b, refused);
  if (share_of_a > 0) shove(a.contact.motion, link.from, -push * share_of_a, *a.design, map);

  // A ship that is being pushed passes the push on, or it would be crushed against the next.
  constexpr float passed_on = 0.03F;
  first.inertia = std::max(first.inertia, second.inertia * passed_on);
  second.inertia = std::max(second.inertia, first.inertia * passed_on);
  return overlap_m;
}

bool may_touch(const Unit& a, const Unit& b) {
  return within(a.position(), b.position(), (a.design->length_m + b.design->length_m) / 2) && b.afloat() &&
         (a.contact.layer == b.contact.layer || a.design->fixed);
}

/// In a crowd, parting two hulls presses them into others, so it takes several rounds.
void part_hulls(World& world) {
  constexpr int most_rounds = 12;
  constexpr float grazing_m = 1;
  std::vector<std::pair<UnitId, UnitId>> pairs;
  std::array<Hull, max_units> hulls;
  for (const Unit& ship : world.units) {
    if (!ship.afloat()) continue;
    for (const UnitId other : ship.neighbours) {
      // A structure goes first in its pairs.
      if (world[other].design->fixed || (other < ship.id() && !ship.design->fixed) ||
          !may_touch(ship, world[other]))
        continue;
      pairs.emplace_back(ship.id(), other);
      for (const UnitId id : {ship.id(), other}) hulls[index(id)] = {&world[id], inertia(world, world[id])};
    }
  }
  for (int round = 0; round < most_rounds; ++round) {
    float deepest_m = 0;
    for (const auto& [a, b] : pairs)
      deepest_m = std::max(deepest_m, fend_off(world.map(), hulls[index(a)], hulls[index(b)]));
    if (deepest_m < grazing_m) return;
  }
}

}  // namespace

void move_units(World& world) {
  if (world.tick % neighbour_ticks == 1) list_neighbours(world);
  for (Unit& ship : world.units) {
    if (!(ship.afloat() || ship.contact.presence == Presence::sinking) || ship.design->fixed) continue;
    ship.last_motion = ship.contact.motion;
    if (is_manoeuvring(ship)) {
      follow_manoeuvre(world, ship);
      continue;
    }
    sail(ship.contact.motion, ship.controls, *ship.design, ship.contact.layer, world.map());
    if (ship.thrust != Vec2{})
      shove(ship.contact.motion, ship.position(), ship.thrust * tick_s, *ship.design, world.map());
  }
  part_hulls(world);
}

}  // namespace ironwake::server
