#include "server/sim/world.hpp"

#include <bit>

#include <fmt/format.h>

#include "server/sim/batteries.hpp"
#include "server/sim/movement.hpp"
#include "server/sim/orders.hpp"
#include "server/sim/projectiles.hpp"
#include "server/sim/settlements.hpp"
#include "server/sim/sight.hpp"
#include "server/sim/tasks.hpp"
#include "server/sim/upkeep.hpp"
#include "server/sim/warps.hpp"
#include "shared/files/files.hpp"
#include "shared/story/mission.hpp"

namespace ironwake::server {
namespace {

void judge(World& world) {
  const Contact& blue = world[base_of(Team::blue)].contact;
  const Contact& red = world[base_of(Team::red)].contact;
  const bool base_sunk = !blue.afloat() || (!red.afloat() && !world.is_mission);
  if (!base_sunk && world.tick < world.time_limit_ticks) return;
  std::optional<Team> winner;
  if (blue.hull != red.hull) winner = blue.hull > red.hull ? Team::blue : Team::red;
  if (world.is_mission) winner = Team::red;  // Only its story can win a mission.
  conclude(world, winner, base_sunk ? Ending::base : Ending::time);
}

/// When a ship first comes on the sea.
Tick first_launch(const World& world, UnitId id, const Mission* mission) {
  const Team team = team_of(id);
  if (mission != nullptr) return team == Team::blue || (is_base(id) && mission->enemy_base) ? 0 : never;
  if (!is_neutral(team)) return 0;
  // They come in pairs, one from each flank, so as to trouble both sides alike.
  const FactionRules& faction = (*world.rules)[team];
  const float pairs = faction.ships_per_settlement * static_cast<float>(world.settlements.size()) / 2;
  const std::size_t pair = (index(id) - index(neutral_ship(team, 0))) / 2;
  return pair < ships_per_neutral / 2 && static_cast<float>(pair) + 0.5F <= pairs
             ? faction.first_ticks + static_cast<Tick>(pair) * faction.respawn_ticks / 2
             : never;
}

}  // namespace

void check_berths(const NavMap& nav_map, int team_size) {
  if (team_size <= nav_map.largest_team()) return;
  throw InputError(fmt::format("the map has open water near its bases for a team size of {}, not {}",
                               nav_map.largest_team(), team_size));
}

World make_world(std::shared_ptr<const Rules> rules, std::shared_ptr<const NavMap> nav_map,
                 std::span<const FleetChoice> fleets, std::uint64_t seed, const Mission* mission) {
  const auto team_size = static_cast<int>(fleets.size() / teams.size());
  check_berths(*nav_map, team_size);
  const NavMap& charted = *nav_map;
  World world{std::move(rules), std::move(nav_map), Navigator(charted), team_size};
  world.is_mission = mission != nullptr;
  world.time_limit_ticks =
      mission != nullptr ? mission->time_limit_ticks : world.rules->match.time_limit_ticks;
  found_settlements(world, Random(seed, ship_count(max_team_size)));
  world.scores.resize(fleets.size());
  world.damage_dealt.resize(world.rules->weapons.size());
  world.units.resize(ship_count(team_size));
  for (std::size_t number = 0; number < world.units.size(); ++number) {
    const auto id = static_cast<UnitId>(number);
    Unit& ship = world[id];
    ship.contact.id = id;
    ship.team = team_of(id);
    ship.random = Random(seed, number);
    ship.status.next_class =
        is_commanded(id) ? fleets[index(seat_of(id))][slot_of(id)] : (*world.rules)[ship.team].ship;
    ship.design = &(*world.rules)[ship.status.next_class];
    ship.status.returns = first_launch(world, id, mission);
    if (ship.status.returns == 0) launch(world, ship);
  }
  list_sensors(world);
  look_out(world);
  return world;
}

void conclude(World& world, std::optional<Team> winner, Ending ending) {
  if (!world.outcome) world.outcome = Outcome{winner, ending, world.tick, world.scores};
}

void step(World& world, std::span<const SeatOrder> orders) {
  ++world.tick;
  world.notices.clear();
  apply_orders(world, orders);
  carry_out_tasks(world);
  move_ships(world);
  run_warps(world);
  list_sensors(world);
  move_projectiles(world);
  look_out(world);
  work_batteries(world);
  tend_settlements(world);
  tend_ships(world);
  judge(world);
}

std::uint64_t hash(const World& world) {
  std::uint64_t sum = scramble(static_cast<std::uint64_t>(world.tick)) + world.launches;
  const auto add = [&](float a, float b) {
    sum = scramble(sum + (std::uint64_t{std::bit_cast<std::uint32_t>(a)} << 32U) +
                   std::bit_cast<std::uint32_t>(b));
  };
  for (const Unit& ship : world.units) {
    add(ship.position().x, ship.position().y);
    add(ship.contact.hull, ship.contact.motion.heading.radians());
  }
  for (const Projectile& flying : world.projectiles)
    add(flying.shot.motion.position.x, flying.shot.motion.position.y);
  return sum;
}

}  // namespace ironwake::server
