#include "server/sim/harbour.hpp"

#include "server/sim/tasks.hpp"

namespace ironwake {
namespace {

/// Upkeep is done in steps of this long, so that hull and energy change on the wire no oftener.
constexpr Tick upkeep_ticks = ticks(0.4F);
constexpr Tick calm_ticks = ticks(3);

/// Air comes back this many times as fast as it is used.
constexpr float breathing_rate = 3;

Motion free_berth(const World& world, const Ship& ship) {
  const std::span<const Motion> berths = world.waters->berths(ship.team);
  for (const Motion& berth : berths) {
    const auto is_in_the_way = [&](const Ship& other) {
      if (&other == &ship || other.contact.presence == Presence::absent || is_base(other.id())) return false;
      if (!within(berth.position, other.position(), ship.design->length_m + other.design->length_m))
        return false;
      const Segment link =
          shortest_link(keel(berth, *ship.design), keel(other.contact.motion, *other.design));
      return within(link.from, link.to, (ship.design->beam_m + other.design->beam_m) / 2 + 4);
    };
    if (std::ranges::none_of(world.ships, is_in_the_way)) return berth;
  }
  return berths[index(ship.id()) % berths.size()];
}

float whole_hull(const World& world, const Ship& ship) {
  return full_hull(*world.rules, ship.contact.ship_class, world.team_size);
}

int full_ammo(const World& world, const Ship& ship, std::size_t slot) {
  return (*world.rules)[ship.design->batteries[slot].weapon].ammo;
}

void breathe(const World& world, Ship& ship) {
  if (!ship.contact.dived && ship.status.air >= 1) return;
  const Battery& dive = ship.design->batteries[*find_battery(*world.rules, *ship.design, WeaponKind::dive)];
  const float used = seconds(upkeep_ticks) / seconds((*world.rules)[dive.weapon].duration_ticks);
  ship.status.air =
      std::clamp(ship.status.air + (ship.contact.dived ? -used : used * breathing_rate), 0.0F, 1.0F);
  if (ship.status.air <= 0) ship.contact.dived = false;
}

void keep_up(const World& world, Ship& ship) {
  const MatchRules& match = world.rules->match;
  ship.status.energy =
      std::min(ship.design->energy, ship.status.energy + match.energy_per_s * seconds(upkeep_ticks));
  breathe(world, ship);
  ship.status.in_harbour = within(ship.position(), world.sea().base(ship.team), match.harbour_m);
  if (!ship.status.in_harbour) return;

  if (world.tick % match.rearm_ticks < upkeep_ticks) {
    for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
      int& ammo = ship.status.batteries[slot].ammo;
      ammo = std::min(ammo + 1, full_ammo(world, ship, slot));
    }
  }
  if (world.tick < ship.status.last_hit + calm_ticks) return;
  const float whole = whole_hull(world, ship);
  ship.contact.hull =
      std::min(whole, ship.contact.hull + whole * match.repair_share_per_s * seconds(upkeep_ticks));
  if (ship.contact.hull >= whole) ship.harms.clear();
}

}  // namespace

void launch(World& world, Ship& ship) {
  const ClassId ship_class = ship.status.next_class;
  ship.design = &(*world.rules)[ship_class];
  const Vec2 base = world.sea().base(ship.team);
  const Motion place =
      is_base(ship.id()) ? Motion{base, bearing(world.sea().base(opponent(ship.team)) - base) + quarter_turn}
                         : free_berth(world, ship);
  ship.contact = {.id = ship.id(), .presence = Presence::afloat, .ship_class = ship_class, .motion = place};
  ship.contact.hull = whole_hull(world, ship);
  ship.status = {.holding_fire = ship.status.holding_fire,
                 .in_harbour = true,
                 .next_class = ship_class,
                 .energy = ship.design->energy};
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    ship.status.batteries[slot].ammo = full_ammo(world, ship, slot);
  }
  ship.last_motion = place;
  ship.turrets = {};
  ship.quarry.reset();
  ship.seen = false;
  ship.harms.clear();
  ship.queue.clear();
  begin_task(world, ship, {});
}

void refit(World& world, Ship& ship) {
  if (!ship.afloat() || !ship.status.in_harbour || ship.status.next_class == ship.contact.ship_class) return;
  if (ship.contact.hull < whole_hull(world, ship)) return;
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    const BatteryStatus& battery = ship.status.batteries[slot];
    if (battery.ready > world.tick || battery.ammo < full_ammo(world, ship, slot)) return;
  }
  launch(world, ship);
}

void tend_ships(World& world) {
  for (Ship& ship : world.ships) {
    if (is_base(ship.id())) continue;
    if (ship.afloat()) {
      if (takes_turn(world, ship, upkeep_ticks)) keep_up(world, ship);
    } else if (world.tick >= ship.status.returns) {
      launch(world, ship);
      ship.shielded_until = world.tick + world.rules->match.shield_ticks;
    } else if (world.tick >= ship.sunk + sinking_ticks) {
      ship.contact = {ship.id()};
    }
    ship.contact.shielded = ship.afloat() && world.tick < ship.shielded_until;
  }
}

}  // namespace ironwake
