#include "server/sim/sight.hpp"

namespace ironwake::server {
namespace {

/// Smoke hides nothing from a ship this near.
constexpr float smoke_sight_m = 70;

/// The fog is searched for each hidden ship this often. A ship in sight is checked every tick.
constexpr Tick search_ticks = 4;

bool has_line(const World& world, const Sensor& sensor, Vec2 point, Layer layer) {
  if (layer == Layer::air) return true;
  return layer == Layer::submerged ? world.map().open_water(sensor.position, point)
                                   : clear_between(world, sensor.position, point);
}

}  // namespace

bool clear_between(const World& world, Vec2 from, Vec2 to) {
  for (const Patch& cloud : world.smoke) {
    const bool through = within(nearest_point({from, to}, cloud.position), cloud.position, cloud.radius_m);
    if (through && !within(from, to, smoke_sight_m)) return false;
  }
  return world.map().open_water(from, to);
}

bool in_sight(const World& world, Team team, Vec2 point, Layer layer, std::size_t& spotter) {
  const std::vector<Sensor>& sensors = world.sensors[index(team)];
  const auto reach_m = layer == Layer::submerged ? &Sensor::sonar_m : &Sensor::sight_m;
  const auto in_reach = [&](std::size_t at) {
    return within(sensors[at].position, point, sensors[at].*reach_m);
  };
  if (spotter < sensors.size() && in_reach(spotter) && has_line(world, sensors[spotter], point, layer))
    return true;
  for (std::size_t at = 0; at < sensors.size(); ++at) {
    if (!in_reach(at) || at == spotter || !has_line(world, sensors[at], point, layer)) continue;
    spotter = at;
    return true;
  }
  // A settlement's tower sees over land and smoke.
  return layer != Layer::submerged && std::ranges::any_of(world.beacons[index(team)], [&](Vec2 site) {
           return within(site, point, world.rules->settlement.sight_m);
         });
}

void list_sensors(World& world) {
  for (std::vector<Sensor>& sensors : world.sensors) sensors.clear();
  for (std::vector<Vec2>& beacons : world.beacons) beacons.clear();
  for (std::size_t id = 0; id < world.settlements.size(); ++id) {
    if (const std::optional<Team> owner = world.settlements[id].owner)
      world.beacons[index(*owner)].push_back(world.map().settlements()[id]);
  }
  for (const Unit& ship : world.units) {
    if (!ship.afloat()) continue;
    const ShipClass& design = *ship.design;
    world.sensors[index(ship.team)].push_back(
        {ship.position(), design.sight_m, design.sonar_m, design.length_m / 2, ship.id()});
  }
}

void look_out(World& world) {
  for (std::vector<UnitId>& targets : world.targets) targets.clear();
  for (Unit& ship : world.units) {
    if (ship.contact.presence == Presence::absent) continue;
    const bool searched_for = takes_turn(world, ship, search_ticks);

    for (const Team other : factions) {
      if (other == ship.team) continue;
      bool& seen = ship.seen[index(other)];
      if (seen || searched_for)
        seen = in_sight(world, other, ship.position(), ship.contact.layer, ship.spotter[index(other)]);
      if (ship.afloat() && knows(other, ship) && at_war(*world.rules, other, ship.team))
        world.targets[index(other)].push_back(ship.id());
    }
  }
}

}  // namespace ironwake::server
