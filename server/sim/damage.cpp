#include "server/sim/damage.hpp"

#include "server/sim/respawn.hpp"
#include "server/sim/tasks.hpp"

namespace ironwake::server {
namespace {

constexpr std::size_t recap_lines = 6;

/// A base can lose this share of its hull at once, and then no more than its whole hull in this many respawn
/// times.
constexpr double salvo_share = 0.15;
constexpr double respawns_to_fall = 1.6;

void note(std::vector<Damage>& damage_taken, const Damage& blow) {
  const auto same = std::ranges::find_if(damage_taken, [&](const Damage& earlier) {
    return earlier.by == blow.by && earlier.weapon == blow.weapon;
  });
  if (same == damage_taken.end()) return damage_taken.push_back(blow);
  same->damage += blow.damage;
}

/// How many times its usual damage a hit does. A base wears with time, and is shored up by its team's
/// settlements.
float frailty(const World& world, const Unit& ship) {
  if (ship.contact.ship_class != base_class || !world.mode.attrition) return 1;
  const auto settlements = static_cast<float>(world.beacons[index(ship.team)].size());
  return base_wear(*world.rules, world.tick) / (1 + world.rules->settlement.base_armour * settlements);
}

/// How much of a hit gets through. However worn, a whole base in Assault lasts long enough for its fleet to
/// answer, so that a lead is never lost in a moment.
float bear(World& world, const Unit& ship, float damage) {
  if (ship.contact.ship_class != base_class || !world.mode.attrition) return damage;
  const double fall_ticks = respawns_to_fall * world.rules->match.respawn_ticks;
  const double hull_per_tick = full_hull(*world.rules, ship.contact.ship_class, world.team_size) / fall_ticks;
  const double now = world.tick;
  double& until = world.strained_until[index(ship.team)];
  const double from = std::max(until, now);
  until = std::min(from + damage / hull_per_tick, now + salvo_share * fall_ticks);
  return static_cast<float>((until - from) * hull_per_tick);
}

void sink(World& world, Unit& ship, const Damage& blow) {
  ship.contact = {.id = ship.id(),
                  .presence = Presence::sinking,
                  .ship_class = ship.contact.ship_class,
                  .layer = ship.contact.layer,
                  .motion = ship.contact.motion};
  ship.sunk = world.tick;
  clear_queue(ship);
  begin_task(world, ship, {});
  world.notices.emplace_back(Sinking{ship.id(), ship.contact.ship_class, blow.by, blow.weapon, ship.owner()});
  ship.status.returns = world.tick + (ship.in_fleet ? respawn_wait(world, ship.team) : ship.respawn_ticks);
  ship.status.passengers = 0;
  // Only the team that sank a neutral ship is told, so with two sides it stays out of the public score.
  if (blow.by.commander && (ship.in_fleet || (is_neutral(ship.team) && world.mode.co_op)))
    ++world.scores[index(*blow.by.commander)].sunk;
  if (!ship.in_fleet) return;
  ++world.scores[index(*ship.commander)].lost;
  std::ranges::stable_sort(ship.damage_taken, std::greater(), &Damage::damage);
  ship.damage_taken.resize(std::min(ship.damage_taken.size(), recap_lines));
  world.notices.emplace_back(Recap{ship.id(), ship.damage_taken});
}

}  // namespace

bool apply_damage(World& world, Unit& victim, const Damage& blow, Vec2 origin) {
  if (world.outcome || !victim.afloat() || victim.contact.shielded) return false;
  if (victim.contact.ship_class == base_class && !within(origin, victim.position(), victim.design->reach_m))
    return false;

  const float damage =
      std::min(bear(world, victim, blow.damage * frailty(world, victim)), victim.contact.hull);
  victim.contact.hull -= damage;
  world.damage_dealt[index(blow.weapon)] += damage;
  victim.status.last_hit = world.tick;
  victim.status.hit_from = bearing(origin - victim.position());
  note(victim.damage_taken, {blow.by, blow.weapon, damage});
  if (blow.by.commander) {
    Score& score = world.scores[index(*blow.by.commander)];
    (victim.design->fixed ? score.base_damage : score.ship_damage) += damage;
  }
  if (victim.contact.hull <= 0) sink(world, victim, blow);
  return true;
}

}  // namespace ironwake::server
