#include "server/match/chaos.hpp"

#include <limits>

namespace ironwake::server {
namespace {

// How often each happens to one seat, on average.
constexpr float handover_s = 40;
constexpr float order_s = 2;
constexpr float ping_s = 30;

/// The share of values that no honest game would send.
constexpr float wild_share = 0.03F;
constexpr std::array wild_numbers{std::numeric_limits<float>::quiet_NaN(),
                                  std::numeric_limits<float>::infinity(), -1e30F, -0.0F, 1e-40F};

}  // namespace

Vec2 Chaos::any_point(const World& world) {
  if (random_.chance(0.3F)) {
    // An absent ship's position is the map's corner, which is nearer to one side than to the other.
    const Unit& ship = world.units[random_.below(world.units.size())];
    if (ship.afloat()) return ship.position();
  }
  const auto along = [&](int cells) {
    return random_.between(-0.05F, 1.05F) * static_cast<float>(cells) * cell_m;
  };
  return {along(world.map().coast().width()), along(world.map().coast().height())};
}

Order Chaos::any_order(const World& world) {
  const auto below = [&](std::size_t count) {
    return static_cast<std::uint8_t>(random_.below(random_.chance(wild_share) ? 256 : count));
  };
  Order order{.verb = static_cast<Verb>(random_.below(verb_count)),
              .ships = {below(whole_fleet.bits + 1U)},
              .queued = random_.chance(0.3F),
              .point = any_point(world),
              .battery = below(max_batteries),
              .ship_class = ClassId{below(world.rules->classes.size())},
              .controls = {random_.between(-1, 1), random_.between(-1, 1)},
              .triggers = {below(1U << max_batteries)},
              .warp_speed = below(10)};
  if (random_.chance(0.5F)) order.target = UnitId{below(world.units.size())};
  if (random_.chance(0.5F)) order.site = SiteId{below(world.settlements.size())};
  for (float* value : {&order.point.x, &order.point.y, &order.controls.throttle, &order.controls.rudder}) {
    if (random_.chance(wild_share)) *value = wild_numbers[random_.below(wild_numbers.size())];
  }
  return order;
}

int Chaos::stir(Match& match) {
  const World& world = match.world();
  int handovers = 0;
  for (std::size_t number = 0; number < world.scores.size(); ++number) {
    const auto seat = static_cast<SeatId>(number);
    const bool human = match.bot(seat) == nullptr;
    if (random_.chance(tick_s / handover_s)) {
      match.take(Handover{seat, human});
      ++handovers;
    }
    if (!human) continue;
    if (random_.chance(tick_s / order_s)) match.take(SeatOrder{seat, any_order(world)});
    if (random_.chance(tick_s / ping_s))
      match.take(Ping{static_cast<PingKind>(random_.below(2)), world.map().clamp(any_point(world)), seat});
  }
  return handovers;
}

}  // namespace ironwake::server
