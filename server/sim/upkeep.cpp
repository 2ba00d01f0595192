#include "server/sim/upkeep.hpp"

#include "server/sim/respawn.hpp"
#include "server/sim/settlements.hpp"
#include "server/sim/tasks.hpp"

namespace ironwake::server {
namespace {

/// Upkeep is done in steps of this long, so that hull and energy change on the wire no oftener.
constexpr Tick upkeep_ticks = ticks(0.4F);
constexpr Tick calm_ticks = ticks(3);

/// Air comes back this many times as fast as it is used.
constexpr float breathing_rate = 3;

constexpr float haven_energy_rate = 4;

void breathe(const World& world, Unit& ship) {
  if (!ship.contact.dived() && ship.status.air >= 1) return;
  Tick air_ticks = 0;
  for (const Battery& battery : ship.design->batteries) {
    const Weapon& weapon = (*world.rules)[battery.weapon];
    if (weapon.traits().support == Support::dive) air_ticks += weapon.duration_ticks;
  }
  const float used = seconds(upkeep_ticks) / seconds(air_ticks);
  ship.status.air =
      std::clamp(ship.status.air + (ship.contact.dived() ? -used : used * breathing_rate), 0.0F, 1.0F);
  if (ship.status.air <= 0) ship.contact.layer = Layer::surface;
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

void refit(World& world, Unit& ship) {
  if (!ship.afloat() || !ship.status.in_harbour || ship.status.next_class == ship.contact.ship_class) return;
  if (ship.contact.hull < whole_hull(world, ship) || ship.status.passengers > 0) return;
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    const BatteryStatus& battery = ship.status.batteries[slot];
    if (battery.ready > world.tick || battery.ammo < full_ammo(world, ship, slot)) return;
  }
  clear_queue(ship);
  launch(world, ship);
}

void keep_up_ships(World& world) {
  for (Unit& ship : world.units) {
    if (ship.afloat() && !ship.design->fixed && takes_turn(world, ship, upkeep_ticks)) keep_up(world, ship);
  }
}

}  // namespace ironwake::server
