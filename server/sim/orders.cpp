#include "server/sim/orders.hpp"

#include "server/sim/batteries.hpp"
#include "server/sim/settlements.hpp"
#include "server/sim/tasks.hpp"
#include "server/sim/upkeep.hpp"
#include "server/sim/warps.hpp"
#include "shared/view/order_queue.hpp"

namespace ironwake::server {
namespace {

/// The ship has moved since its commander saw it, so a little over the range is let through, and falls short.
constexpr float range_allowance = 1.1F;
constexpr float formation_spacing_m = 60;

bool is_sound(const World& world, SeatId seat, const Order& order) {
  // The sides' own rows come last, and take no orders.
  if (index(ship_of(seat, 0)) >= world.layout().rows_of(Team::blue).first || !is_finite(order.point))
    return false;
  const Team team = world[ship_of(seat, 0)].team;
  if (order.site ? index(*order.site) >= world.settlements.size() : order.verb == Verb::scan) return false;
  if (!(std::abs(order.controls.throttle) <= 1 && std::abs(order.controls.rudder) <= 1)) return false;
  if (!order.target) return order.verb != Verb::attack;
  if (index(*order.target) >= world.units.size()) return false;
  const Unit& target = world[*order.target];
  if (order.verb == Verb::attack && !at_war(*world.rules, target.team, team)) return false;
  return target.afloat() && knows(team, target);
}

/// The weapon that an order names, if the ship has it and it is loaded.
const Weapon* loaded_weapon(const World& world, const Unit& ship, const Order& order) {
  if (order.battery >= ship.design->batteries.size()) return nullptr;
  const Weapon& weapon = (*world.rules)[ship.design->batteries[order.battery].weapon];
  return is_loaded(ship.status.batteries[order.battery], weapon, world.tick) ? &weapon : nullptr;
}

void take_effect(World& world, Unit& ship, const Order& order) {
  if (order.verb == Verb::hold_fire || order.verb == Verb::fire_at_will) {
    ship.status.holding_fire = order.verb == Verb::hold_fire;
  } else if (order.verb == Verb::scan) {
    if (ship.afloat()) scan(world, ship, *order.site);
  } else if (order.verb == Verb::choose_class) {
    if (!is_sailable(*world.rules, order.ship_class)) return;
    ship.status.next_class = order.ship_class;
    refit(world, ship);
  } else if (const Weapon* weapon = ship.afloat() ? loaded_weapon(world, ship, order) : nullptr) {
    if (order.verb == Verb::use && is_ability(weapon->kind)) use(world, ship, order.battery);
    const bool in_range = within(ship.position(), order.point, weapon->range_m * range_allowance);
    if (order.verb == Verb::fire && is_aimed(weapon->kind) && in_range)
      lay(world, ship, order.battery, order.point);
  }
}

/// Where a ship will be when it turns to a new order.
Vec2 starting_point(const Unit& ship, const Order& order) {
  if (!waits_its_turn(order, ship.task.verb)) return ship.position();
  return ship.queue.empty() ? ship.task.point : ship.queue.back().point;
}

/// A ship's place in line abreast at `goal`. Ships keep their order from port to starboard, so no tracks
/// cross.
Vec2 station(const World& world, const Unit& ship, Slots company, const Order& order) {
  const Vec2 goal = world.nav_map->nearest_fairway(order.point);
  SmallList<std::pair<std::size_t, Vec2>, ships_per_seat> starts;
  Vec2 sum;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (!company.has(slot)) continue;
    starts.push_back({slot, starting_point(world[ship_of(seat_of(ship.id()), slot)], order)});
    sum += starts[starts.size() - 1].second - goal;
  }
  const Vec2 abeam = starboard(unit(-sum));
  const std::pair own{dot(starting_point(ship, order), abeam), slot_of(ship.id())};
  float places = -static_cast<float>(starts.size() - 1) / 2;
  for (const auto& [slot, start] : starts) places += std::pair{dot(start, abeam), slot} < own ? 1.0F : 0.0F;

  const Vec2 abreast = goal + abeam * (places * formation_spacing_m);
  if (world.nav_map->in_fairway(abreast) && world.map().open_water(goal, abreast)) return abreast;
  // In a strait there is no room for that, so they form line ahead.
  const Vec2 in_line = goal + starboard(abeam) * (places * 2 * formation_spacing_m);
  return world.nav_map->in_fairway(in_line) && world.map().open_water(goal, in_line) ? in_line : goal;
}

Task task_for(const World& world, const Unit& ship, Slots company, const Order& order) {
  Task task{.verb = order.verb,
            .point = world.map().clamp(order.point),
            .company = company,
            .serial = world.standing_orders,
            .given = world.tick};
  if (order.verb == Verb::move || order.verb == Verb::attack_move || order.verb == Verb::patrol) {
    task.point = station(world, ship, company, order);
  } else if (order.verb == Verb::orbit && order.site) {
    task.site = order.site;
    task.point = world.map().settlement(*order.site);
  } else if (is_voyage(order.verb) && order.target) {
    task.target = order.target;
    task.point = world[*order.target].position();
  }
  return task;
}

void enqueue(Unit& ship, const Task& task) {
  if (ship.queue.size() == max_queued_orders) return;
  ship.queue.push_back(task);
  ship.status.queued.push_back(task.point);
}

void assign(const World& world, Unit& ship, const Task& task, const Order& order) {
  if (waits_its_turn(order, ship.task.verb)) return enqueue(ship, task);
  clear_queue(ship);
  begin_task(world, ship, task);
  if (task.verb == Verb::warp) spool_up(world, ship, order.warp_speed);
  if (task.verb != Verb::helm) return;
  ship.controls = order.controls;
  ship.triggers = order.triggers;
}

/// A ship that is sunk or in warp keeps a rally point: on its return it fights its way there.
void set_rally_point(const World& world, Unit& ship, Order order) {
  if (order.target) order.point = world[*order.target].position();
  order.verb = order.site ? Verb::orbit : Verb::attack_move;
  order.target.reset();
  if (!order.queued) clear_queue(ship);
  enqueue(ship, task_for(world, ship, Slots::only(slot_of(ship.id())), order));
}

void give_task(World& world, SeatId seat, const Order& order) {
  ++world.standing_orders;
  Slots company;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    Unit& ship = world[ship_of(seat, slot)];
    if (!order.ships.has(slot) || order.target == ship.id()) continue;
    if (order.verb == Verb::stop && !ship.afloat()) {
      break_off(world, ship);
      clear_queue(ship);
    } else if (!ship.afloat() && ship.in_fleet && sets_rally_point(order.verb)) {
      set_rally_point(world, ship, order);
    }
    if (ship.afloat() && (order.verb != Verb::warp || can_warp(world, ship, order))) company.add(slot);
  }
  // Every station is worked out before any ship takes its task, which would change its starting point.
  std::array<Task, ships_per_seat> tasks;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (company.has(slot)) tasks[slot] = task_for(world, world[ship_of(seat, slot)], company, order);
  }
  bool helm_taken = false;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    Unit& ship = world[ship_of(seat, slot)];
    if (company.has(slot) && !helm_taken) {
      assign(world, ship, tasks[slot], order);
      helm_taken = order.verb == Verb::helm;
    } else if (order.verb == Verb::helm && !company.empty() && ship.task.verb == Verb::helm) {
      begin_task(world, ship, {});  // A commander has one pair of hands.
    }
  }
}

}  // namespace

void apply_orders(World& world, std::span<const SeatOrder> orders) {
  for (const auto& [seat, order] : orders) {
    if (!is_sound(world, seat, order)) continue;
    if (is_standing(order.verb)) {
      give_task(world, seat, order);
      continue;
    }
    for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
      if (order.ships.has(slot)) take_effect(world, world[ship_of(seat, slot)], order);
    }
  }
}

}  // namespace ironwake::server
