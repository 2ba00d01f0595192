#include "server/sim/upkeep.hpp"

#include "server/sim/settlements.hpp"
#include "server/sim/tasks.hpp"
#include "shared/rules/warp.hpp"

namespace ironwake::server {
namespace {

/// Upkeep is done in steps of this long, so that hull and energy change on the wire no oftener.
constexpr Tick upkeep_ticks = ticks(0.4F);
constexpr Tick calm_ticks = ticks(3);

/// Air comes back this many times as fast as it is used.
constexpr float breathing_rate = 3;

constexpr float haven_energy_rate = 4;

/// Whether a hull would lie clear of every other.
bool is_vacant(const World& world, const Unit& ship, Segment line, float beam_m) {
  return std::ranges::none_of(world.units, [&](const Unit& other) {
    if (&other == &ship || other.contact.presence == Presence::absent) return false;
    if (!within(line.from, other.position(), 2 * ship.design->length_m + other.design->length_m))
      return false;
    const Segment link = shortest_link(line, keel(other.contact.motion, *other.design));
    return within(link.from, link.to, (beam_m + other.design->beam_m) / 2 + 4);
  });
}

Motion free_berth(const World& world, const Unit& ship) {
  const std::span<const Motion> berths = world.nav_map->berths(is_neutral(ship.team) ? Team::red : ship.team);
  for (const Motion& berth : berths) {
    if (is_vacant(world, ship, keel(berth, *ship.design), ship.design->beam_m)) return berth;
  }
  return berths[index(ship.id()) % berths.size()];
}

/// Where a ship comes on the sea when nothing says otherwise.
Motion usual_place(const World& world, const Unit& ship) {
  if (is_commanded(ship.id())) return free_berth(world, ship);
  const Vec2 voyage = world.map().base(Team::red) - world.map().base(Team::blue);
  if (is_base(ship.id()))
    return {world.map().base(ship.team), bearing(starboard(ship.team == Team::blue ? voyage : -voyage))};
  // Neutral ships come in from far out on either flank.
  const Vec2 middle = world.map().base(Team::blue) + voyage / 2;
  const Vec2 outward = starboard(voyage) * (index(ship.id()) % 2 == 0 ? 0.65F : -0.65F);
  return {free_water(world, ship, middle + outward), bearing(-outward)};
}

float whole_hull(const World& world, const Unit& ship) {
  return full_hull(*world.rules, ship.contact.ship_class, world.team_size);
}

int full_ammo(const World& world, const Unit& ship, std::size_t slot) {
  return (*world.rules)[ship.design->batteries[slot].weapon].ammo;
}

void breathe(const World& world, Unit& ship) {
  if (!ship.contact.dived && ship.status.air >= 1) return;
  Tick air_ticks = 0;
  for (const Battery& battery : ship.design->batteries) {
    const Weapon& weapon = (*world.rules)[battery.weapon];
    if (weapon.kind == WeaponKind::dive) air_ticks += weapon.duration_ticks;
  }
  const float used = seconds(upkeep_ticks) / seconds(air_ticks);
  ship.status.air =
      std::clamp(ship.status.air + (ship.contact.dived ? -used : used * breathing_rate), 0.0F, 1.0F);
  if (ship.status.air <= 0) ship.contact.dived = false;
}

void keep_up(World& world, Unit& ship) {
  const MatchRules& match = world.rules->match;
  const bool in_haven = is_in_haven(world, ship);
  const float gained = match.energy_per_s * (in_haven ? haven_energy_rate : 1) * seconds(upkeep_ticks);
  ship.status.energy = std::min(ship.design->energy, ship.status.energy + gained);
  breathe(world, ship);
  ship.status.in_harbour =
      !is_neutral(ship.team) && within(ship.position(), world.map().base(ship.team), match.harbour_m);
  if (!ship.status.in_harbour && !in_haven) return;

  if (ship.status.in_harbour) land_passengers(world, ship);
  if (ship.status.in_harbour && world.tick % match.rearm_ticks < upkeep_ticks) {
    for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
      int& ammo = ship.status.batteries[slot].ammo;
      ammo = std::min(ammo + 1, full_ammo(world, ship, slot));
    }
  }
  if (world.tick < ship.status.last_hit + calm_ticks) return;
  const float whole = whole_hull(world, ship);
  ship.contact.hull =
      std::min(whole, ship.contact.hull + whole * match.repair_share_per_s * seconds(upkeep_ticks));
  if (ship.contact.hull >= whole) ship.damage_taken.clear();
}

}  // namespace

Vec2 free_water(const World& world, const Unit& ship, Vec2 near) {
  constexpr float step_m = 40;
  const Map& map = world.map();
  const float room_m = std::max(fairway_clearance_m, ship.design->length_m / 2 + cell_m);
  near = map.clamp(near);
  for (int ring = 0; static_cast<float>(ring) * step_m < length(map.size_m()); ++ring) {
    const int places = std::max(1, 6 * ring);
    for (int place = 0; place < places; ++place) {
      const Angle around = Angle::from_degrees(360 * static_cast<float>(place) / static_cast<float>(places));
      const Vec2 at = near + direction(around) * (static_cast<float>(ring) * step_m);
      if (!world.nav_map->in_fairway(at) || map.clearance_m(at) < room_m) continue;
      if ((is_neutral(ship.team) || !is_jammed(map, ship.team, at)) &&
          is_vacant(world, ship, {at, at}, ship.design->length_m))
        return at;
    }
  }
  return free_berth(world, ship).position;
}

void launch(World& world, Unit& ship, std::optional<Vec2> near) {
  const ClassId ship_class = ship.status.next_class;
  ship.design = &(*world.rules)[ship_class];
  const Motion place =
      near ? Motion{free_water(world, ship, *near), bearing(world.map().base(Team::blue) - *near)}
           : usual_place(world, ship);
  ship.contact = {.id = ship.id(), .presence = Presence::afloat, .ship_class = ship_class, .motion = place};
  ship.contact.hull = whole_hull(world, ship);
  ship.status = {.holding_fire = ship.status.holding_fire,
                 .in_harbour = is_commanded(ship.id()),
                 .next_class = ship_class,
                 .energy = ship.design->energy};
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    ship.status.batteries[slot].ammo = full_ammo(world, ship, slot);
  }
  // A new drive is cold, or the usual way to the front would be to warp there from the slipway.
  if (!world.is_mission) ship.status.warp.ready = world.tick + world.rules->warp.cold_ticks;
  ship.last_motion = place;
  ship.turrets = {};
  ship.quarry.reset();
  ship.seen = {};
  ship.damage_taken.clear();
  ship.queue.clear();
  begin_task(world, ship, {});
}

void refit(World& world, Unit& ship) {
  if (!ship.afloat() || !ship.status.in_harbour || ship.status.next_class == ship.contact.ship_class) return;
  if (ship.contact.hull < whole_hull(world, ship) || ship.status.passengers > 0) return;
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    const BatteryStatus& battery = ship.status.batteries[slot];
    if (battery.ready > world.tick || battery.ammo < full_ammo(world, ship, slot)) return;
  }
  launch(world, ship);
}

void tend_ships(World& world) {
  for (Unit& ship : world.units) {
    if (is_base(ship.id()) || ship.status.warp.phase == WarpPhase::in_transit) continue;
    if (ship.afloat()) {
      if (takes_turn(world, ship, upkeep_ticks)) keep_up(world, ship);
    } else if (world.tick >= ship.status.returns) {
      launch(world, ship);
      if (is_commanded(ship.id())) ship.shielded_until = world.tick + world.rules->match.shield_ticks;
    } else if (world.tick == ship.sunk + sinking_ticks) {
      ship.contact = {ship.id()};
    }
    ship.contact.shielded = ship.afloat() && world.tick < ship.shielded_until;
  }
}

}  // namespace ironwake::server
