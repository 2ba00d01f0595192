#include "server/sim/batteries.hpp"

#include "server/sim/damage.hpp"
#include "server/sim/projectiles.hpp"
#include "server/sim/sight.hpp"
#include "shared/view/gunnery.hpp"

namespace ironwake::server {
namespace {

constexpr Tick choosing_ticks = 6;
constexpr Tick laying_ticks = ticks(0.6F);
constexpr float on_target_rad = radians(4);

/// A missile or a beam locks on to a ship this near to the aim point.
constexpr float lock_on_m = 90;

/// Turrets start to follow an enemy a little before it is in range.
constexpr float warning_share = 1.15F;

const Weapon& weapon_in(const World& world, const Unit& ship, std::size_t slot) {
  return (*world.rules)[ship.design->batteries[slot].weapon];
}

bool is_target(const Unit& ship, const Unit& other) { return other.afloat() && knows(ship.team, other); }

/// The ordered target when it is near; otherwise the nearest enemy, with commanders' ships first.
std::optional<UnitId> choose_quarry(const World& world, const Unit& ship) {
  const float reach_m = ship.design->reach_m * warning_share;
  if (ship.task.verb == Verb::attack && within(ship.position(), ship.task.point, reach_m))
    return ship.task.target;
  std::optional<UnitId> best;
  float best_cost = 0;
  for (const UnitId id : world.targets[index(ship.team)]) {
    const Contact& enemy = world[id].contact;
    const float gap_m2 = distance_squared(ship.position(), enemy.position());
    if (gap_m2 > square(reach_m) || !ship.design->strikes.has(enemy.layer)) continue;
    const float awkward = !world[id].in_fleet || enemy.dived() || enemy.shielded ? square(reach_m) : 0;
    const float cost = gap_m2 * (id == ship.quarry ? 0.7F : 1) + awkward;
    if (!best || cost < best_cost) std::tie(best, best_cost) = std::pair(id, cost);
  }
  return best;
}

/// Lays each loaded battery on the quarry, or failing that on anything that it can hit.
void fire_at_will(const World& world, Unit& ship) {
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    const Weapon& weapon = weapon_in(world, ship, slot);
    if (!is_aimed(weapon.kind) || !is_loaded(ship.status.batteries[slot], weapon, world.tick)) continue;
    const auto solve = [&](UnitId id) {
      if (!is_target(ship, world[id])) return std::optional<Vec2>();
      return firing_solution(*world.rules, world.map(), ship.contact, ship.design->batteries[slot],
                             world[id].contact);
    };
    std::optional<Vec2> point = solve(*ship.quarry);
    for (const UnitId other : world.targets[index(ship.team)]) {
      if (!point && other != ship.quarry) point = solve(other);
    }
    if (point)
      lay(world, ship, slot,
          scatter(ship.position(), *point, (*world.rules)[Level::normal].aim_error, ship.random));
  }
}

std::optional<UnitId> lock_on(const World& world, const Unit& ship, const Weapon& weapon, Vec2 point) {
  std::optional<UnitId> nearest;
  float nearest_m = lock_on_m;
  for (const UnitId id : world.targets[index(ship.team)]) {
    const Unit& enemy = world[id];
    const float gap_m = distance(point, enemy.position());
    if (gap_m > nearest_m || !enemy.afloat() || !weapon.traits().hits.has(enemy.contact.layer)) continue;
    if (within(ship.position(), enemy.position(), weapon.range_m))
      std::tie(nearest, nearest_m) = std::pair(id, gap_m);
  }
  return nearest;
}

void expend(const World& world, Unit& ship, std::size_t slot) {
  const Weapon& weapon = weapon_in(world, ship, slot);
  ship.status.batteries[slot].ready = world.tick + weapon.reload_ticks;
  if (weapon.ammo > 0 && !ship.design->fixed) --ship.status.batteries[slot].ammo;
  ship.turrets[slot].laid_until = -1;
  ship.shielded_until =
      std::min(ship.shielded_until, is_aimed(weapon.kind) ? world.tick : ship.shielded_until);
}

/// The mounts that can fire now. It waits for all that bear to train, unless time is up.
Slots mounts_on_target(const World& world, const Unit& ship, std::size_t slot, Angle aim) {
  const Battery& battery = ship.design->batteries[slot];
  const Turrets& turrets = ship.turrets[slot];
  Slots ready;
  for (std::size_t at = 0; at < battery.mounts.size(); ++at) {
    const Mount& mount = battery.mounts[at];
    if (!bears(ship.contact.motion, mount, aim)) continue;
    const Angle pointing =
        ship.contact.motion.heading + mount.facing + Angle::from_radians(turrets.train_rad[at]);
    if (separation(pointing, aim) <= on_target_rad) {
      ready.add(at);
    } else if (world.tick < turrets.laid_until) {
      return {};
    }
  }
  return ready;
}

/// A structure has all the energy that it needs.
float energy_per_s(const Unit& ship, const Weapon& beam) {
  return ship.design->fixed ? 0 : beam.energy_per_s;
}

/// Returns whether the beam lit. All of a ship's beams burn one target, so it waits while another burns
/// elsewhere.
bool light_beam(const World& world, Unit& ship, std::size_t slot, UnitId target) {
  const Weapon& weapon = weapon_in(world, ship, slot);
  if (ship.status.energy < energy_per_s(ship, weapon) ||
      !clear_between(world, ship.position(), world[target].position()))
    return false;
  const bool joins = ship.contact.beam_target && slot != ship.beam_battery && world.tick < ship.beam_until;
  if (joins && ship.contact.beam_target != target) return false;
  ship.contact.beam_target = target;
  // The beam that ends last holds the lock.
  if (!joins || world.tick + weapon.duration_ticks > ship.beam_until) {
    ship.beam_battery = static_cast<std::uint8_t>(slot);
    ship.beam_until = world.tick + weapon.duration_ticks;
  }
  return true;
}

void fire(World& world, Unit& ship, std::size_t slot) {
  const Battery& battery = ship.design->batteries[slot];
  const Weapon& weapon = weapon_in(world, ship, slot);
  if (!is_loaded(ship.status.batteries[slot], weapon, world.tick)) return;
  if (!weapon.traits().fired_from.has(ship.contact.layer)) return;
  const Vec2 offset = ship.turrets[slot].laid_on - ship.position();
  const Slots mounts = mounts_on_target(world, ship, slot, bearing(offset));
  if (mounts.empty()) return;
  const Vec2 point = ship.position() + unit(offset) * std::min(length(offset), weapon.range_m);

  std::optional<UnitId> lock;
  if (weapon.traits().guidance == Guidance::lock) {
    lock = lock_on(world, ship, weapon, point);
    if (!lock) return;
  }
  if (weapon.traits().flight == Flight::beam) {
    if (!light_beam(world, ship, slot, *lock)) return;
  } else {
    for (std::size_t at = 0; at < battery.mounts.size(); ++at) {
      if (!mounts.has(at)) continue;
      const Vec2 muzzle = mount_position(ship.contact.motion, battery.mounts[at]);
      launch_shot(world, ship, battery.weapon, muzzle, scatter(muzzle, point, weapon.spread, ship.random),
                  lock);
    }
  }
  expend(world, ship, slot);
}

void burn(World& world, Unit& ship) {
  Unit& target = world[*ship.contact.beam_target];
  const auto burn_with = [&](std::size_t slot) {
    const Weapon& weapon = weapon_in(world, ship, slot);
    const float energy = energy_per_s(ship, weapon) * tick_s;
    if (ship.status.energy < energy || !within(ship.position(), target.position(), weapon.range_m))
      return false;
    ship.status.energy -= energy;
    apply_damage(world, target, {ship.owner(), ship.design->batteries[slot].weapon, weapon.damage * tick_s},
                 ship.position());
    return true;
  };
  const bool exposed =
      is_target(ship, target) &&
      can_strike(weapon_in(world, ship, ship.beam_battery).kind, ship.contact.layer, target.contact.layer) &&
      clear_between(world, ship.position(), target.position());
  if (!exposed || world.tick >= ship.beam_until || !burn_with(ship.beam_battery)) {
    ship.contact.beam_target.reset();
    return;
  }
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    const Weapon& weapon = weapon_in(world, ship, slot);
    const Tick lit = ship.status.batteries[slot].ready - weapon.reload_ticks;
    if (weapon.traits().flight == Flight::beam && slot != ship.beam_battery && lit >= 0 &&
        world.tick < lit + weapon.duration_ticks)
      burn_with(slot);
  }
}

void take_aim(World& world, Unit& ship) {
  if (ship.task.verb == Verb::helm) {
    ship.quarry.reset();
    ship.contact.aim = bearing(ship.task.point - ship.position());
    for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
      if (!ship.triggers.has(slot) || !is_aimed(weapon_in(world, ship, slot).kind)) continue;
      // While the trigger is held, whichever mounts are on target fire without waiting for the rest.
      ship.turrets[slot].laid_on = ship.task.point;
      ship.turrets[slot].laid_until = world.tick;
    }
    return;
  }
  if (ship.quarry && !is_target(ship, world[*ship.quarry])) ship.quarry.reset();
  if (!takes_turn(world, ship, choosing_ticks)) return;
  ship.quarry = choose_quarry(world, ship);
  ship.contact.aim.reset();
  if (!ship.quarry) return;
  ship.contact.aim = bearing(world[*ship.quarry].position() - ship.position());
  if (!ship.status.holding_fire) fire_at_will(world, ship);
}

void work_battery(World& world, Unit& ship, std::size_t slot) {
  Turrets& turrets = ship.turrets[slot];
  const bool laid = turrets.laid_until >= world.tick;
  if (!laid && !ship.contact.aim && turrets.train_rad == Turrets{}.train_rad) return;
  const Weapon& weapon = weapon_in(world, ship, slot);
  if (!laid && !weapon.traits().on_turret) return;

  const Battery& battery = ship.design->batteries[slot];
  const std::optional<Angle> aim = laid ? bearing(turrets.laid_on - ship.position()) : ship.contact.aim;
  for (std::size_t at = 0; at < battery.mounts.size(); ++at) {
    turrets.train_rad[at] =
        train(turrets.train_rad[at], ship.contact.motion, battery.mounts[at], weapon, aim, tick_s);
  }
  if (laid) fire(world, ship, slot);
}

}  // namespace

void lay(const World& world, Unit& ship, std::size_t slot, Vec2 point) {
  Turrets& turrets = ship.turrets[slot];
  turrets.laid_on = point;
  if (turrets.laid_until < world.tick) turrets.laid_until = world.tick + laying_ticks;
}

void use(World& world, Unit& ship, std::size_t slot) {
  constexpr float least_air = 0.25F;
  const Weapon& weapon = weapon_in(world, ship, slot);
  if (weapon.traits().support == Support::dive) {
    if (!ship.contact.dived() && ship.status.air < least_air) return;
    ship.contact.layer = ship.contact.dived() ? Layer::surface : Layer::submerged;
  } else {
    const Vec2 stern = keel(ship.contact.motion, *ship.design).from;
    launch_shot(world, ship, ship.design->batteries[slot].weapon, stern, stern);
  }
  expend(world, ship, slot);
}

void work_batteries(World& world) {
  if (world.outcome) {
    for (Unit& ship : world.units) ship.contact.beam_target.reset();
    return;
  }
  for (Unit& ship : world.units) {
    if (!ship.afloat()) continue;
    take_aim(world, ship);
    for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) work_battery(world, ship, slot);
    if (ship.contact.beam_target) burn(world, ship);
  }
}

}  // namespace ironwake::server
