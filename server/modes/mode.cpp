#include "server/modes/mode.hpp"

#include "server/sim/respawn.hpp"
#include "server/sim/sight.hpp"

namespace ironwake::server {

World begin_match(Mode& mode, std::shared_ptr<const Rules> rules, std::shared_ptr<const NavMap> nav_map,
                  std::span<const FleetChoice> fleets, std::uint64_t seed) {
  World world = make_world(std::move(rules), std::move(nav_map), fleets, seed, mode.info());
  mode.set_up(world);
  list_sensors(world);
  look_out(world);
  return world;
}

void step(World& world, Mode& mode, std::span<const SeatOrder> orders) {
  step(world, orders);
  if (!world.outcome) mode.tick(world);
}

UnitId add_base(World& world, Team side) {
  const Vec2 voyage = world.map().base(opponent(side)) - world.map().base(side);
  const Unit* base =
      add_unit(world, {{side}, base_class, {world.map().base(side), bearing(starboard(voyage))}});
  if (base == nullptr) throw std::logic_error("the mode has no row for a base");
  return base->id();
}

}  // namespace ironwake::server
