#include "server/sim/respawn.hpp"

#include "server/sim/tasks.hpp"
#include "shared/rules/warp.hpp"

namespace ironwake::server {
namespace {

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

Motion place_for(const World& world, const Unit& ship) {
  if (ship.in_fleet) return free_berth(world, ship);
  if (ship.design->fixed) return ship.entry;
  return {free_water(world, ship, ship.entry.position), ship.entry.heading};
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

void launch(World& world, Unit& ship) {
  const ClassId ship_class = ship.status.next_class;
  ship.design = &(*world.rules)[ship_class];
  const Motion place = place_for(world, ship);
  ship.contact = {.id = ship.id(), .presence = Presence::afloat, .ship_class = ship_class, .motion = place};
  ship.contact.hull = whole_hull(world, ship);
  ship.status = {.holding_fire = ship.status.holding_fire,
                 .in_harbour = ship.in_fleet,
                 .next_class = ship_class,
                 .energy = ship.design->energy,
                 .queued = ship.status.queued};
  for (std::size_t slot = 0; slot < ship.design->batteries.size(); ++slot) {
    ship.status.batteries[slot].ammo = full_ammo(world, ship, slot);
  }
  // A new drive is cold, or the usual way to the front would be to warp there from the slipway.
  if (world.mode.attrition) ship.status.warp.ready = world.tick + world.rules->warp.cold_ticks;
  ship.last_motion = place;
  ship.turrets = {};
  ship.quarry.reset();
  ship.seen = {};
  ship.damage_taken.clear();
  begin_task(world, ship, {});
}

Unit* add_unit(World& world, const NewUnit& wanted) {
  const Team faction = wanted.owner.team;
  const UnitRows rows = world.layout().rows_of(faction);
  std::vector<UnitId> vacant;
  for (std::size_t at = 0; at < rows.count; ++at) {
    const Unit& row = world[rows[at]];
    if (row.contact.presence == Presence::absent && row.status.returns >= never) vacant.push_back(row.id());
  }
  if (vacant.empty()) return nullptr;
  // A side's row is drawn by lot, so that it does not tell how many others are in use. Neutral ships come
  // when the rules or the mission say, which is no secret, and their own trees are named by row.
  Unit& ship = world[vacant[is_neutral(faction) ? 0 : world.row_luck[index(faction)].below(vacant.size())]];
  ship.commander = wanted.owner.commander;
  ship.entry = wanted.entry;
  ship.respawn_ticks = wanted.respawn_ticks;
  ship.status.next_class = wanted.ship_class;
  ship.status.returns = wanted.arrives;
  ship.design = &(*world.rules)[wanted.ship_class];
  if (wanted.arrives <= world.tick) launch(world, ship);
  return &ship;
}

Tick respawn_wait(const World& world, Team team) {
  const Rules& rules = *world.rules;
  const float saved_s = rules.settlement.respawn_s_per_person * static_cast<float>(world.landed[index(team)]);
  const Tick least = std::min(rules.settlement.least_respawn_ticks, rules.match.respawn_ticks);
  const Tick late = world.mode.attrition ? late_respawn_ticks(rules, world.tick) : 0;
  return ticks(std::max(seconds(least), seconds(rules.match.respawn_ticks + late) - saved_s));
}

void respawn_units(World& world) {
  for (Unit& ship : world.units) {
    if (ship.status.warp.phase == WarpPhase::in_transit) continue;
    if (!ship.afloat() && world.tick >= ship.status.returns) {
      launch(world, ship);
      if (ship.in_fleet) ship.shielded_until = world.tick + world.rules->match.shield_ticks;
    } else if (!ship.afloat() && world.tick == ship.sunk + sinking_ticks && !ship.design->fixed) {
      ship.contact = {ship.id()};
    }
    ship.contact.shielded = ship.afloat() && world.tick < ship.shielded_until;
  }
}

}  // namespace ironwake::server
