#include "server/sim/world.hpp"

#include <bit>

#include <fmt/format.h>

#include "server/sim/batteries.hpp"
#include "server/sim/harbour.hpp"
#include "server/sim/movement.hpp"
#include "server/sim/orders.hpp"
#include "server/sim/projectiles.hpp"
#include "server/sim/sight.hpp"
#include "server/sim/tasks.hpp"
#include "shared/core/input.hpp"

namespace ironwake {
namespace {

void judge(World& world) {
  if (world.outcome) return;
  const float blue = world[base_of(Team::blue)].contact.hull;
  const float red = world[base_of(Team::red)].contact.hull;
  const bool base_sunk = blue <= 0 || red <= 0;
  if (!base_sunk && world.tick < world.rules->match.time_limit_ticks) return;
  world.outcome =
      Outcome{.ending = base_sunk ? Ending::base : Ending::time, .ticks = world.tick, .scores = world.scores};
  if (blue != red) world.outcome->winner = blue > red ? Team::blue : Team::red;
}

}  // namespace

void check_berths(const Waters& waters, int team_size) {
  if (team_size <= waters.largest_team()) return;
  throw InputError(fmt::format("the map has open water near its bases for a team size of {}, not {}",
                               waters.largest_team(), team_size));
}

World make_world(std::shared_ptr<const Rules> rules, std::shared_ptr<const Waters> waters,
                 std::span<const FleetChoice> fleets, std::uint64_t seed) {
  const auto team_size = static_cast<int>(fleets.size() / teams.size());
  check_berths(*waters, team_size);
  const Waters& charted = *waters;
  World world{std::move(rules), std::move(waters), Navigator(charted), team_size};
  world.scores.resize(fleets.size());
  world.ships.resize(ship_count(team_size));
  for (std::size_t number = 0; number < world.ships.size(); ++number) {
    const auto id = static_cast<ShipId>(number);
    Ship& ship = world[id];
    ship.contact.id = id;
    ship.team = team_of(id);
    ship.random = Random(seed, number);
    ship.status.next_class = is_base(id) ? base_class : fleets[index(seat_of(id))][slot_of(id)];
    launch(world, ship);
  }
  post_watches(world);
  look_out(world);
  return world;
}

void step(World& world, std::span<const SeatOrder> orders) {
  ++world.tick;
  world.notices.clear();
  apply_orders(world, orders);
  carry_out_tasks(world);
  move_ships(world);
  post_watches(world);
  move_projectiles(world);
  look_out(world);
  work_batteries(world);
  tend_ships(world);
  judge(world);
}

std::uint64_t hash(const World& world) {
  std::uint64_t sum = scramble(static_cast<std::uint64_t>(world.tick)) + world.launches;
  const auto add = [&](float a, float b) {
    sum = scramble(sum + (std::uint64_t{std::bit_cast<std::uint32_t>(a)} << 32U) +
                   std::bit_cast<std::uint32_t>(b));
  };
  for (const Ship& ship : world.ships) {
    add(ship.position().x, ship.position().y);
    add(ship.contact.hull, ship.contact.motion.heading.radians());
  }
  for (const Projectile& flying : world.projectiles)
    add(flying.shot.motion.position.x, flying.shot.motion.position.y);
  return sum;
}

}  // namespace ironwake
