#include "shared/protocol/fleet_table.hpp"

#include "shared/protocol/protocol.hpp"

namespace ironwake {
namespace {

// Lists are stored last item first, so that passing a waypoint changes only the count.
enum Column : std::size_t {
  energy,
  hit,
  route_size,
  ready,
  task = ready + max_batteries,
  target,
  air,
  route,
  ammo = route + max_shown_waypoints,
  queue_size = ammo + max_batteries,
  queue,
  next_class = queue + max_queued_orders,
  returns,
  passengers,
  warp_trip,
  warp_began,
  warp_ends,
  warp_ready,
  columns,
};

constexpr std::uint64_t verbs = index(Verb::helm) + 1;
constexpr unsigned bearing_bits = 5;
constexpr float air_steps = 100;

constexpr std::uint64_t quadrants = quadrants_across * quadrants_across;

constexpr float point_step_m = 2;
constexpr std::uint64_t point_steps = 4096;

std::vector<std::uint64_t> limits(const Rules& rules, int team_size) {
  std::vector<std::uint64_t> limit(columns, tick_limit);
  limit[hit] = std::uint64_t{1} << 32U;
  limit[route_size] = max_shown_waypoints + 1;
  limit[queue_size] = max_queued_orders + 1;
  limit[task] = 4 * verbs;
  limit[target] = ship_count(team_size) + 1;
  limit[air] = static_cast<std::uint64_t>(air_steps) + 1;
  limit[next_class] = rules.classes.size();
  limit[warp_trip] = (index(WarpPhase::in_transit) + 1) * quadrants * quadrants;
  return limit;
}

std::uint64_t pack(Quadrant quadrant) {
  return static_cast<std::uint64_t>(quadrant.y) * quadrants_across + static_cast<std::uint64_t>(quadrant.x);
}
Quadrant unpack_quadrant(std::uint64_t cell) {
  return {static_cast<int>(cell % quadrants_across), static_cast<int>(cell % quadrants / quadrants_across)};
}

template <class Points>
void record_points(DeltaTable& table, std::size_t row, Column size, Column first, const Points& points,
                   Tick now) {
  const auto steps = [](float metres) {
    return std::min(static_cast<std::uint64_t>(metres / point_step_m), point_steps - 1);
  };
  table.set(row, size, points.size(), now);
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Vec2 point = points[points.size() - 1 - at];
    table.set(row, first + at, steps(point.y) * point_steps + steps(point.x), now);
  }
}

template <class Points>
void recall_points(const DeltaTable& table, std::size_t row, Column size, Column first, Points& points) {
  points.clear();
  for (std::size_t at = table.get(row, size); at-- > 0;) {
    const std::uint64_t cell = table.get(row, first + at);
    points.push_back(
        centre_of({static_cast<int>(cell % point_steps), static_cast<int>(cell / point_steps % point_steps)},
                  point_step_m));
  }
}

}  // namespace

FleetTable::FleetTable(const Rules& rules, int team_size)
    : table(limits(rules, team_size), ships_per_seat, false) {
  table.grow(ships_per_seat);
}

void FleetTable::record(std::size_t row, const ShipStatus& status, Tick now) {
  const auto set = [&](std::size_t column, auto value) {
    table.set(row, column, static_cast<std::uint64_t>(value), now);
  };
  set(task, index(status.task) + verbs * ((status.holding_fire ? 1 : 0) + (status.in_harbour ? 2 : 0)));
  set(target, status.target ? index(*status.target) + 1 : 0);
  set(next_class, status.next_class);
  set(returns, status.returns);
  set(passengers, status.passengers);
  set(warp_trip,
      (index(status.warp.phase) * quadrants + pack(status.warp.from)) * quadrants + pack(status.warp.to));
  set(warp_began, status.warp.began);
  set(warp_ends, status.warp.ends);
  set(warp_ready, status.warp.ready);
  set(energy, status.energy);
  set(air, status.air * air_steps);
  set(hit, static_cast<std::uint64_t>(status.last_hit) << bearing_bits |
               status.hit_from.steps >> (32 - bearing_bits));
  for (std::size_t slot = 0; slot < max_batteries; ++slot) {
    set(ready + slot, status.batteries[slot].ready);
    set(ammo + slot, status.batteries[slot].ammo);
  }
  record_points(table, row, route_size, route, status.route, now);
  record_points(table, row, queue_size, queue, status.queued, now);
}

void FleetTable::recall(Fleet& fleet) const {
  for (std::size_t row = 0; row < fleet.size(); ++row) {
    ShipStatus& status = fleet[row];
    const auto get = [&](std::size_t column) { return table.get(row, column); };
    status.task = static_cast<Verb>(get(task) % verbs);
    status.holding_fire = (get(task) / verbs & 1U) != 0;
    status.in_harbour = (get(task) / verbs & 2U) != 0;
    status.target = get(target) == 0 ? std::nullopt : std::optional(static_cast<UnitId>(get(target) - 1));
    status.next_class = static_cast<ClassId>(get(next_class));
    status.returns = static_cast<Tick>(get(returns));
    status.passengers = static_cast<int>(get(passengers));
    status.warp = {static_cast<WarpPhase>(get(warp_trip) / quadrants / quadrants),
                   unpack_quadrant(get(warp_trip) / quadrants),
                   unpack_quadrant(get(warp_trip)),
                   static_cast<Tick>(get(warp_began)),
                   static_cast<Tick>(get(warp_ends)),
                   static_cast<Tick>(get(warp_ready))};
    status.energy = static_cast<float>(get(energy));
    status.air = static_cast<float>(get(air)) / air_steps;
    status.last_hit = static_cast<Tick>(get(hit) >> bearing_bits);
    status.hit_from = Angle{static_cast<std::uint32_t>((2 * get(hit) + 1) << (31 - bearing_bits))};
    for (std::size_t slot = 0; slot < max_batteries; ++slot) {
      status.batteries[slot] = {static_cast<Tick>(get(ready + slot)), static_cast<int>(get(ammo + slot))};
    }
    recall_points(table, row, route_size, route, status.route);
    recall_points(table, row, queue_size, queue, status.queued);
  }
}

}  // namespace ironwake
