#include "server/sim/warps.hpp"

#include "server/sim/respawn.hpp"
#include "server/sim/tasks.hpp"
#include "shared/rules/warp.hpp"

namespace ironwake::server {
namespace {

constexpr float mishap_hull_share = 0.25F;
constexpr int mishap_days = 4;

void tell(World& world, const Unit& ship, News news, float number = 0, Tick span = 0) {
  world.notices.emplace_back(
      Report{news, ship.team, {}, ship.id(), static_cast<int>(number), span / ticks_per_second});
}

bool is_guided(const World& world, const Unit& ship) {
  const auto is_calling = [&](SiteId id) { return in_distress(world, world.settlements[index(id)]); };
  return !world.mode.attrition || has_beacon(world.map(), ship.team, ship.status.warp.to, is_calling);
}

void depart(World& world, Unit& ship) {
  WarpStatus& warp = ship.status.warp;
  const int distance = warp_distance(warp.from, warp.to);
  ship.status.energy =
      std::max(0.0F, ship.status.energy - static_cast<float>(warp_energy(distance, ship.warp_speed)));
  ship.status.in_harbour = false;
  warp.phase = WarpPhase::in_transit;
  warp.began = world.tick;
  warp.ends = world.tick + warp_ticks(world.rules->warp, distance, ship.warp_speed);
  ship.tempted_fate = false;
  ship.contact = {.id = ship.id(),
                  .ship_class = ship.contact.ship_class,
                  .motion = {ship.position(), ship.contact.motion.heading},
                  .hull = ship.contact.hull};
  ship.seen = {};
  ship.quarry.reset();
  tell(world, ship, News::warped);
}

void stray(const World& world, Unit& ship) {
  WarpStatus& warp = ship.status.warp;
  SmallList<Quadrant, 8> beside;
  for (int step = 0; step < 9; ++step) {
    const Quadrant quadrant{warp.to.x + step % 3 - 1, warp.to.y + step / 3 - 1};
    if (quadrant != warp.to && world.map().contains(quadrant_centre(world.map(), quadrant)) &&
        !is_jammed(world.map(), ship.team, quadrant)) {
      beside.push_back(quadrant);
    }
  }
  if (!beside.empty()) warp.to = beside[ship.random.below(beside.size())];
  ship.task.point = quadrant_centre(world.map(), warp.to);
}

void tempt_fate(World& world, Unit& ship) {
  WarpStatus& warp = ship.status.warp;
  ship.tempted_fate = true;
  if (!ship.random.chance(mishap_chance(world.rules->warp, warp_distance(warp.from, warp.to)))) return;
  constexpr std::array mishaps{News::mishap_hull, News::mishap_energy, News::mishap_delay,
                               News::mishap_astray};
  const News mishap = mishaps[ship.random.below(mishaps.size())];
  // A mishap takes a share of what is left, so it never sinks a ship.
  const float loss = mishap == News::mishap_hull     ? ship.contact.hull * mishap_hull_share
                     : mishap == News::mishap_energy ? ship.status.energy
                                                     : 0;
  const Tick delay = mishap == News::mishap_delay ? mishap_days * world.rules->warp.day_ticks : 0;
  (mishap == News::mishap_hull ? ship.contact.hull : ship.status.energy) -= loss;
  warp.ends += delay;
  if (mishap == News::mishap_astray) stray(world, ship);
  tell(world, ship, mishap, loss, delay);
}

void arrive_blind(World& world, Unit& ship) {
  const WarpRules& rules = world.rules->warp;
  const float loss = ship.contact.hull * rules.blind_hull_share;
  ship.contact.hull -= loss;
  ship.status.energy *= 1 - rules.blind_stores_share;
  for (BatteryStatus& battery : ship.status.batteries)
    battery.ammo -= static_cast<int>(static_cast<float>(battery.ammo) * rules.blind_stores_share);
  if (loss > 0) tell(world, ship, News::mishap_hull, loss);
}

void arrive(World& world, Unit& ship) {
  if (!ship.guided) arrive_blind(world, ship);
  // Another ship may have sailed into the place since the warning.
  ship.contact.motion.position = free_water(world, ship, ship.position());
  ship.contact.presence = Presence::afloat;
  ship.last_motion = ship.contact.motion;
  ship.status.warp = {.ready = world.tick + world.rules->warp.cooldown_ticks};
  for (BatteryStatus& battery : ship.status.batteries)
    battery.ready = std::max(battery.ready, world.tick + world.rules->warp.offline_ticks);
  begin_task(world, ship, {});
}

void travel(World& world, Unit& ship) {
  const WarpStatus& warp = ship.status.warp;
  const auto is_near = [&] { return world.tick >= warp.ends - world.rules->warp.warning_ticks; };
  if (is_near() && !ship.tempted_fate) tempt_fate(world, ship);
  if (is_near() && ship.contact.presence == Presence::absent) {
    const Vec2 place = free_water(world, ship, ship.task.point);
    ship.contact.motion = {place, bearing(world.map().base(opponent(ship.team)) - place)};
    ship.contact.presence = Presence::arriving;
  }
  if (world.tick >= warp.ends) arrive(world, ship);
}

}  // namespace

bool can_warp(const World& world, const Unit& ship, const Order& order) {
  const Quadrant to = quadrant_at(world.map(), order.point);
  const int distance = warp_distance(quadrant_at(world.map(), ship.position()), to);
  return ship.in_fleet && world.tick >= ship.status.warp.ready && distance > 0 &&
         !is_jammed(world.map(), ship.team, to) && order.warp_speed >= 1 &&
         order.warp_speed <= fastest_warp(distance, ship.status.energy);
}

void spool_up(const World& world, Unit& ship, int speed) {
  ship.warp_speed = speed;
  ship.contact.spooling = true;
  ship.status.warp = {WarpPhase::spooling, quadrant_at(world.map(), ship.position()),
                      quadrant_at(world.map(), ship.task.point), world.tick,
                      world.tick + world.rules->warp.spool_ticks};
  ship.guided = is_guided(world, ship);
}

void break_off(const World& world, Unit& ship) {
  WarpStatus& warp = ship.status.warp;
  if (warp.phase != WarpPhase::in_transit || ship.contact.presence != Presence::absent) return;
  warp.to = quadrant_reached(
      warp.from, warp.to,
      static_cast<float>(world.tick - warp.began) / static_cast<float>(warp.ends - warp.began));
  warp.ends = world.tick + world.rules->warp.warning_ticks;
  ship.task.point = quadrant_centre(world.map(), warp.to);
  ship.guided = is_guided(world, ship);
}

void run_warps(World& world) {
  for (Unit& ship : world.units) {
    const WarpStatus& warp = ship.status.warp;
    if (warp.phase == WarpPhase::in_transit) travel(world, ship);
    if (warp.phase != WarpPhase::spooling) continue;
    const bool hit = ship.afloat() && ship.status.last_hit >= warp.began;
    if (hit) {
      tell(world, ship, News::warp_cancelled);
      begin_task(world, ship, {});
    }
    if (ship.task.verb != Verb::warp) {
      ship.status.warp = {};
      ship.contact.spooling = false;
    } else if (world.tick >= warp.ends) {
      depart(world, ship);
    }
  }
}

}  // namespace ironwake::server
