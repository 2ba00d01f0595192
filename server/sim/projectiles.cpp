#include "server/sim/projectiles.hpp"

#include "server/sim/damage.hpp"
#include "server/sim/sight.hpp"
#include "shared/view/gunnery.hpp"

namespace ironwake::server {
namespace {

/// A torpedo or a missile has fuel for a chase longer than its range.
constexpr float chase_share = 1.35F;
constexpr float missile_slope = 0.45F;
constexpr float decoy_fuse_m = 12;
constexpr Tick arming_ticks = ticks(2);

/// A point in space as a ship sees it.
struct Aboard {
  float forward_m = 0;
  float abeam_m = 0;
};

Aboard aboard(const Motion& ship, Vec2 point) {
  const Vec2 ahead = direction(ship.heading);
  return {dot(point - ship.position, ahead), cross(ahead, point - ship.position)};
}

/// One tick of a projectile's path.
struct Sweep {
  Segment over;
  float from_height_m = 0;
  float to_height_m = 0;
};

/// The share of a sweep after which it strikes a ship's upright plane or its footprint at the waterline.
/// Each end is taken against the ship's pose at that moment, so neither's speed lets it slip through.
std::optional<float> strikes(const Sweep& sweep, const Unit& ship) {
  const ShipClass& design = *ship.design;
  const Aboard from = aboard(ship.last_motion, sweep.over.from);
  const Aboard to = aboard(ship.contact.motion, sweep.over.to);
  const Vec2 start{from.forward_m, from.abeam_m};
  const Vec2 end{to.forward_m, to.abeam_m};
  const float half_keel_m = (design.length_m - design.beam_m) / 2;
  const Segment line{{-half_keel_m, 0}, {half_keel_m, 0}};

  if (sweep.from_height_m <= 0 && sweep.to_height_m <= 0) {
    const Segment link = shortest_link({start, end}, line);
    if (!within(link.from, link.to, design.beam_m / 2)) return std::nullopt;
    return start == end ? 0 : distance(start, link.from) / distance(start, end);
  }
  if ((from.abeam_m < 0) != (to.abeam_m < 0)) {
    const float share = from.abeam_m / (from.abeam_m - to.abeam_m);
    if (std::abs(mix(from.forward_m, to.forward_m, share)) <= design.length_m / 2 &&
        mix(sweep.from_height_m, sweep.to_height_m, share) <= design.height_m) {
      return share;
    }
  }
  if (sweep.to_height_m <= 0 && within(end, nearest_point(line, end), design.beam_m / 2)) return 1;
  return std::nullopt;
}

void hurt(World& world, Projectile& flying, Unit& victim) {
  const Damage blow{flying.owner, flying.shot.weapon, (*world.rules)[flying.shot.weapon].damage};
  if (!apply_damage(world, victim, blow, flying.origin) || flying.has_hit || !flying.owner.commander) return;
  flying.has_hit = true;
  ++world.scores[index(*flying.owner.commander)].hits;
}

/// Ends a projectile on the first enemy or the land that its sweep meets.
void collide(World& world, Projectile& flying, const WeaponTraits& kind, const Sweep& sweep) {
  Shot& shot = flying.shot;
  const float step_m = shot.motion.speed_mps * tick_s;
  Unit* struck = nullptr;
  float first = 2;
  each_foe(world, shot.team, [&](const Sensor& sensor) {
    constexpr float ship_step_m = 6;
    if (!within(sensor.position, sweep.over.to, sensor.half_length_m + step_m + ship_step_m)) return;
    Unit& ship = world[sensor.id];
    const std::optional<float> share =
        ship.afloat() && kind.hits.has(ship.contact.layer) ? strikes(sweep, ship) : std::nullopt;
    if (share && *share < first) std::tie(struck, first) = std::pair(&ship, *share);
  });
  if (struck != nullptr) {
    shot.fate = Fate::hit_ship;
    shot.motion.position = mix(sweep.over.from, sweep.over.to, first);
    shot.height_m = mix(sweep.from_height_m, sweep.to_height_m, first);
    hurt(world, flying, *struck);
  } else if (!world.map().contains(sweep.over.to)) {
    shot.fate = Fate::gone;
  } else if (world.map().is_land(sweep.over.to) && kind.flight != Flight::cruising &&
             shot.height_m <= world.map().height_m(sweep.over.to)) {
    shot.fate = Fate::hit_land;
  }
}

/// Turns by the steering rule, as fast as the weapon can.
void home(Shot& shot, const Weapon& weapon, std::optional<Vec2> point) {
  const Angle wanted = point ? bearing(track(shot.motion.position, *point)) : shot.motion.heading;
  shot.motion.turn_rps =
      std::clamp((wanted - shot.motion.heading).radians() / tick_s, -weapon.turn_rps, weapon.turn_rps);
  shot.motion.heading += Angle::from_radians(shot.motion.turn_rps * tick_s);
}

void guide_by_seeker(World& world, Projectile& flying, const Weapon& weapon) {
  Shot& shot = flying.shot;
  const Vec2 at = shot.motion.position;
  for (const Patch& decoy : world.decoys) {
    if (decoy.team == shot.team || !within(at, decoy.position, decoy.radius_m)) continue;
    // A decoy's noise swamps the seeker, which goes hard over and runs at it.
    constexpr float lured_turn_rps = radians(150);
    if (within(at, decoy.position, decoy_fuse_m)) shot.fate = Fate::splashed;
    return home(shot, {.turn_rps = lured_turn_rps}, decoy.position);
  }
  constexpr float seeker_cosine = 0.7F;
  std::optional<Vec2> point;
  float nearest_m2 = square(weapon.radius_m);
  for (const UnitId id : world.targets[index(shot.team)]) {
    const Contact& enemy = world[id].contact;
    const float gap_m2 = distance_squared(at, enemy.position());
    if (gap_m2 > nearest_m2 || !weapon.traits().hits.has(enemy.layer)) continue;
    if (dot(direction(shot.motion.heading), track(at, enemy.position())) < seeker_cosine) continue;
    nearest_m2 = gap_m2;
    point = lead_point(weapon, at, enemy.motion);
  }
  home(shot, weapon, point);
}

void try_to_shoot_down(World& world, Shot& missile) {
  each_foe(world, missile.team, [&](const Sensor& sensor) {
    if (missile.fate != Fate::live || !within(sensor.position, missile.motion.position, sensor.sight_m))
      return;
    Unit& ship = world[sensor.id];
    if (!ship.afloat()) return;
    for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
      const Weapon& weapon = (*world.rules)[ship.design->batteries[slot].weapon];
      Tick& ready = ship.status.batteries[slot].ready;
      if (weapon.traits().support != Support::intercept ||
          !weapon.traits().fired_from.has(ship.contact.layer) || ready > world.tick)
        continue;
      if (!within(sensor.position, missile.motion.position, weapon.range_m)) continue;
      ready = world.tick + weapon.reload_ticks;
      missile.fate = Fate::shot_down;
      return;
    }
  });
}

/// A missile climbs to its cruising height and dives on its target. It needs its own team to see that.
void guide_by_lock(World& world, Projectile& flying, const Weapon& weapon) {
  Shot& shot = flying.shot;

  const Unit* target = flying.lock ? &world[*flying.lock] : nullptr;
  if (target != nullptr &&
      (!target->afloat() || !weapon.traits().hits.has(target->contact.layer) || !knows(shot.team, *target)))
    flying.lock.reset();

  float wanted_m = 0;
  std::optional<Vec2> point;
  if (flying.lock) {
    const float flight_s = distance(shot.motion.position, target->position()) / weapon.speed_mps;
    point = target->position() + velocity(target->contact.motion) * flight_s;
    const float gap_m = distance(shot.motion.position, *point) - weapon.speed_mps * tick_s;
    wanted_m = std::clamp(gap_m * missile_slope, 0.0F, weapon.apex_m);
  }
  home(shot, weapon, point);
  const float most_mps = weapon.speed_mps * missile_slope * (flying.lock ? 2 : 0.5F);
  shot.climb_mps = std::clamp((wanted_m - shot.height_m) / tick_s, -most_mps, most_mps / 2);
}

/// Harms each enemy that it can hit within its radius. Returns whether there was one.
bool blast(World& world, Projectile& flying, const Weapon& weapon) {
  const float radius_m = weapon.radius_m;
  const Vec2 at = flying.shot.motion.position;
  bool struck = false;
  each_foe(world, flying.shot.team, [&](const Sensor& sensor) {
    if (!within(sensor.position, at, sensor.half_length_m + radius_m)) return;
    Unit& ship = world[sensor.id];
    if (!ship.afloat() || !weapon.traits().hits.has(ship.contact.layer)) return;
    if (!within(at, nearest_point(keel(ship.contact.motion, *ship.design), at),
                ship.design->beam_m / 2 + radius_m))
      return;
    hurt(world, flying, ship);
    struck = true;
  });
  return struck;
}

Sweep fly(Shot& shot, const Weapon& weapon, bool landing) {
  Sweep sweep{{shot.motion.position}, shot.height_m};
  const float gravity = gravity_mps2(weapon);
  shot.motion.position += velocity(shot.motion) * tick_s;
  shot.height_m += (shot.climb_mps - gravity * tick_s / 2) * tick_s;
  shot.climb_mps -= gravity * tick_s;
  if (shot.height_m < 0.01F || (landing && weapon.traits().flight != Flight::cruising)) shot.height_m = 0;
  sweep.over.to = shot.motion.position;
  sweep.to_height_m = shot.height_m;
  return sweep;
}

void move(World& world, Projectile& flying) {
  Shot& shot = flying.shot;
  const Weapon& weapon = (*world.rules)[shot.weapon];
  const bool expires = world.tick >= shot.ends;
  const WeaponTraits& kind = weapon.traits();
  if (kind.flight == Flight::cruising) try_to_shoot_down(world, shot);
  if (kind.guidance == Guidance::seeker) guide_by_seeker(world, flying, weapon);
  if (kind.guidance == Guidance::lock) guide_by_lock(world, flying, weapon);
  if (shot.fate != Fate::live) return;

  if (kind.travels()) {
    const Sweep sweep = fly(shot, weapon, expires);
    if (kind.fuse == Fuse::contact) collide(world, flying, kind, sweep);
  }
  if (kind.fuse == Fuse::timed && expires) blast(world, flying, weapon);
  if (kind.fuse == Fuse::proximity && world.tick >= flying.launched + arming_ticks &&
      blast(world, flying, weapon))
    shot.fate = Fate::hit_ship;
  const bool ditched = kind.flight == Flight::cruising && shot.height_m <= 0;
  if (shot.fate != Fate::live || !(expires || ditched)) return;
  const Fate fall = world.map().is_land(shot.motion.position) ? Fate::hit_land : Fate::splashed;
  shot.fate = kind.flight == Flight::lobbed || kind.flight == Flight::cruising ? fall : Fate::gone;
}

}  // namespace

void launch_shot(World& world, Unit& shooter, WeaponId id, Vec2 from, Vec2 point,
                 std::optional<UnitId> lock) {
  const Weapon& weapon = (*world.rules)[id];
  Shot shot{.fate = Fate::live, .weapon = id, .team = shooter.team, .motion = {from, bearing(point - from)}};
  Tick life = weapon.duration_ticks;
  if (weapon.traits().flight == Flight::lobbed) {
    // The speed is trimmed so that it lands on the point at the end of a tick.
    life = 1 + static_cast<Tick>(distance(from, point) / weapon.speed_mps / tick_s);
    shot.motion.speed_mps = distance(from, point) / seconds(life);
    shot.height_m = muzzle_height_m;
    shot.climb_mps = gravity_mps2(weapon) * seconds(life) / 2 - muzzle_height_m / seconds(life);
  } else if (weapon.traits().travels()) {
    life = 1 + ticks(weapon.range_m * chase_share / weapon.speed_mps);
    shot.motion.speed_mps = weapon.speed_mps;
    shot.height_m = weapon.traits().flight == Flight::cruising ? muzzle_height_m : 0;
  }
  shot.ends = world.tick + life;
  world.projectiles.push_back(
      {shot, world.launches++, shooter.id(), shooter.owner(), shooter.position(), world.tick, lock});
  if (weapon.damage > 0 && shooter.commander) ++world.scores[index(*shooter.commander)].shots;
}

void move_projectiles(World& world) {
  std::erase_if(world.projectiles, [](const Projectile& flying) { return flying.shot.fate != Fate::live; });
  world.smoke.clear();
  world.decoys.clear();
  for (std::vector<Patch>& mines : world.mines_found) mines.clear();
  for (const Projectile& flying : world.projectiles) {
    const Weapon& weapon = (*world.rules)[flying.shot.weapon];
    const Patch patch{flying.shot.motion.position, weapon.radius_m, flying.shot.team};
    if (weapon.traits().support == Support::screen) world.smoke.push_back(patch);
    if (weapon.traits().support == Support::lure) world.decoys.push_back(patch);
    if (weapon.traits().fuse != Fuse::proximity) continue;
    for (const Team other : factions) {
      std::size_t spotter = 0;
      if (other != patch.team && in_sight(world, other, patch.position, weapon.traits().seen_as, spotter))
        world.mines_found[index(other)].push_back(patch);
    }
  }
  for (Projectile& flying : world.projectiles) move(world, flying);
}

}  // namespace ironwake::server
