#include "server/sim/world.hpp"

#include <bit>

#include <fmt/format.h>

#include "server/sim/batteries.hpp"
#include "server/sim/movement.hpp"
#include "server/sim/orders.hpp"
#include "server/sim/projectiles.hpp"
#include "server/sim/respawn.hpp"
#include "server/sim/settlements.hpp"
#include "server/sim/sight.hpp"
#include "server/sim/tasks.hpp"
#include "server/sim/upkeep.hpp"
#include "server/sim/warps.hpp"
#include "shared/files/files.hpp"

namespace ironwake::server {
namespace {

// Streams of the match's seed, beyond those that units use.
constexpr std::uint64_t settlement_stream = max_units;
constexpr std::uint64_t row_stream = settlement_stream + 1;

}  // namespace

void check_berths(const NavMap& nav_map, int team_size) {
  if (team_size <= nav_map.largest_team()) return;
  throw InputError(fmt::format("the map has open water near its bases for a team size of {}, not {}",
                               nav_map.largest_team(), team_size));
}

World make_world(std::shared_ptr<const Rules> rules, std::shared_ptr<const NavMap> nav_map,
                 std::span<const FleetChoice> fleets, std::uint64_t seed, ModeInfo mode) {
  const auto team_size = static_cast<int>(fleets.size() / teams.size());
  check_berths(*nav_map, team_size);
  const NavMap& charted = *nav_map;
  World world{std::move(rules), std::move(nav_map), Navigator(charted), team_size, std::move(mode)};
  world.time_limit_ticks = world.rules->match.time_limit_ticks;
  found_settlements(world, Random(seed, settlement_stream));
  for (const Team team : teams) world.row_luck[index(team)] = Random(seed, row_stream + index(team));
  world.scores.resize(fleets.size());
  world.damage_dealt.resize(world.rules->weapons.size());
  world.units.resize(world.layout().size());
  for (std::size_t row = 0; row < world.units.size(); ++row) {
    Unit& ship = world.units[row];
    ship.contact.id = static_cast<UnitId>(row);
    const Owner owner = world.layout().owner_of(ship.id());
    ship.team = owner.team;
    ship.commander = owner.commander;
    ship.in_fleet = owner.commander.has_value();
    ship.random = Random(seed, row);
    if (ship.in_fleet) ship.status.next_class = fleets[index(*ship.commander)][slot_of(ship.id())];
    ship.design = &(*world.rules)[ship.status.next_class];
    ship.status.returns = never;
    if (ship.in_fleet && (ship.team == Team::blue || !world.mode.co_op)) launch(world, ship);
  }
  return world;
}

void conclude(World& world, std::optional<Team> winner, Ending ending) {
  if (!world.outcome) world.outcome = Outcome{winner, ending, world.tick, world.scores};
}

void step(World& world, std::span<const SeatOrder> orders) {
  ++world.tick;
  world.notices.clear();
  world.sent.clear();
  apply_orders(world, orders);
  carry_out_tasks(world);
  move_units(world);
  run_warps(world);
  list_sensors(world);
  move_projectiles(world);
  look_out(world);
  work_batteries(world);
  tend_settlements(world);
  keep_up_ships(world);
  respawn_units(world);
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
