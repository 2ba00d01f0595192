#include "client/match/order_preview.hpp"

#include "shared/view/order_queue.hpp"

namespace ironwake::client {
namespace {

Vec2 goal_of(const ClientMatch& match, const Order& order) {
  if (order.site) return match.map().settlement(*order.site);
  return order.target ? match.latest.view[*order.target].position() : order.point;
}

void preview_task(ShipStatus& status, const Order& order, Vec2 goal) {
  if (waits_its_turn(order, status.task)) {
    if (!status.queued.full()) status.queued.push_back(goal);
    return;
  }
  status.task = order.verb;
  status.target = order.target;
  status.route.clear();
  status.queued.clear();
  if (order.verb != Verb::stop && order.verb != Verb::evade && order.verb != Verb::helm)
    status.route.push_back(goal);
}

}  // namespace

void preview_order(ClientMatch& match, const Order& order) {
  for (const std::size_t slot : slots_in(order.ships)) {
    if (match.afloat().has(slot) || !is_standing(order.verb)) continue;
    auto& queued = match.latest.fleet[slot].queued;
    if (!order.queued) queued.clear();
    if (sets_rally_point(order.verb) && !queued.full()) queued.push_back(goal_of(match, order));
  }
  for (const std::size_t slot : slots_in(match.afloat())) {
    if (!order.ships.has(slot)) continue;
    ShipStatus& status = match.latest.fleet[slot];
    if (is_standing(order.verb)) {
      preview_task(status, order, goal_of(match, order));
    } else if (order.verb == Verb::hold_fire || order.verb == Verb::fire_at_will) {
      status.holding_fire = order.verb == Verb::hold_fire;
    } else if (order.verb == Verb::fire || order.verb == Verb::use) {
      const Rules& rules = match.rules();
      const Weapon& weapon = rules[rules[match.own_class(slot)].batteries[order.battery].weapon];
      BatteryStatus& battery = status.batteries[order.battery];
      const Tick now = match.latest.view.tick;
      if (is_loaded(battery, weapon, now)) battery.ready = now + std::max(1, weapon.reload_ticks);
    }
  }
}

}  // namespace ironwake::client
