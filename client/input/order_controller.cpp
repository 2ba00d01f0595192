#include "client/input/order_controller.hpp"

#include <utility>

#include "client/input/arms.hpp"
#include "client/match/order_preview.hpp"

namespace ironwake::client {
namespace {

/// Ships that follow the cursor hear of it no oftener than this, and only when it has moved this far.
constexpr float chase_period_s = 0.25F;
constexpr float chase_step_m = 10;

std::optional<Intent> intent_of(Action action) {
  switch (action) {
    case Action::attack_move: return Order{.verb = Verb::attack_move};
    case Action::patrol: return Order{.verb = Verb::patrol};
    case Action::follow: return Order{.verb = Verb::follow};
    case Action::orbit: return Order{.verb = Verb::orbit};
    case Action::evade: return Order{.verb = Verb::evade};
    case Action::ping_attack: return Ping{PingKind::attack};
    case Action::ping_defend: return Ping{PingKind::defend};
    default: return std::nullopt;
  }
}

bool same_kind(const Intent& a, const Intent& b) {
  if (a.index() != b.index()) return false;
  if (const Order* order = std::get_if<Order>(&a)) return order->verb == std::get<Order>(b).verb;
  return std::get<Ping>(a).kind == std::get<Ping>(b).kind;
}

Slots without(Slots ships, Slots others) { return {static_cast<std::uint8_t>(ships.bits & ~others.bits)}; }

/// `units` must be afloat, and not empty.
std::size_t nearest_of(const ClientMatch& match, Slots ships, Vec2 place) {
  return std::ranges::min(slots_in(ships), {},
                          [&](std::size_t slot) { return distance(match.own(slot).position(), place); });
}

}  // namespace

Slots OrderController::voyagers() const {
  return selection().empty() ? without(selected_, without(whole_fleet, match_.in_warp())) : Slots{};
}

Slots OrderController::selection() const { return without(selected_, without(whole_fleet, match_.afloat())); }

std::optional<std::size_t> OrderController::helm_slot() const {
  return match_.helm ? std::optional(slot_of(match_.helm->ship())) : std::nullopt;
}

std::optional<std::size_t> OrderController::lead_slot() const {
  for (const std::size_t slot : slots_in(selection())) {
    if (!arms_layout(match_.rules(), match_.own_class(slot)).specials.empty()) return slot;
  }
  return std::nullopt;
}

bool OrderController::holding_fire() const {
  const auto holds = [&](std::size_t slot) { return match_.latest.fleet[slot].holding_fire; };
  return !selection().empty() && std::ranges::all_of(slots_in(selection()), holds);
}

bool OrderController::is_active(Action action) const {
  if (action == Action::helm) return match_.helm.has_value();
  if (action == Action::hold_fire) return holding_fire();
  const std::optional<Intent> its = intent_of(action);
  return its && intent_ && same_kind(*its, *intent_);
}

void OrderController::perform(Action action, bool shift) {
  if (!match_.seat() || !match_.begun()) return;
  if (const std::optional<Intent> wanted = intent_of(action)) {
    const bool possible = std::holds_alternative<Ping>(*wanted) || !selection().empty();
    intent_ = possible && !is_active(action) ? wanted : std::nullopt;
    return;
  }
  switch (action) {
    case Action::ship_1:
    case Action::ship_2:
    case Action::ship_3: select(Slots::only(index(action) - index(Action::ship_1)), shift); break;
    case Action::all_ships: select(whole_fleet, false); break;
    case Action::special_1:
    case Action::special_2:
    case Action::special_3: use_special(index(action) - index(Action::special_1)); break;
    case Action::stop:
      give({.verb = Verb::stop, .ships = with_sunk(selection().empty() ? voyagers() : selection())});
      break;
    case Action::scan: scan(); break;
    case Action::hold_fire:
      give({.verb = holding_fire() ? Verb::fire_at_will : Verb::hold_fire, .ships = selection()});
      break;
    case Action::helm:
      if (match_.helm) {
        leave_helm();
      } else if (const auto ships = slots_in(selection().empty() ? match_.afloat() : selection());
                 !ships.empty()) {
        take_helm(ships[0]);
      }
      break;
    default: break;
  }
}

void OrderController::select(Slots ships, bool adding) {
  const bool was_at_helm = match_.helm.has_value();
  if (was_at_helm && ships == selected_) return;
  leave_helm();
  intent_.reset();
  if (!adding) {
    selected_ = ships;
  } else if (without(ships, selected_).empty()) {
    selected_ = without(selected_, ships);
  } else {
    selected_.bits |= ships.bits;
  }
  if (const auto slots = slots_in(selection()); was_at_helm && slots.size() == 1) take_helm(slots[0]);
}

void OrderController::take_helm(std::size_t slot) {
  const Contact& ship = match_.own(slot);
  const ShipClass& type = match_.rules()[ship.ship_class];
  const float throttle = std::clamp(ship.motion.speed_mps / top_speed_mps(type, ship.layer), -1.0F, 1.0F);
  const Order helm{
      .verb = Verb::helm,
      .ships = Slots::only(slot),
      .point = match_.map().clamp(ship.position() + direction(ship.motion.heading) * type.reach_m),
      .controls = {throttle, 0}};
  give(helm);
  selected_ = helm.ships;
  intent_.reset();
  match_.helm.emplace(*match_.match_info, ship.id, helm, match_.latest.view, match_.round_trip);
}

void OrderController::leave_helm() {
  if (const std::optional<std::size_t> slot = helm_slot())
    give({.verb = Verb::stop, .ships = Slots::only(*slot)});
}

void OrderController::use_special(std::size_t number) {
  const std::optional<std::size_t> slot = lead_slot();
  if (!slot) return;
  const auto specials = arms_layout(match_.rules(), match_.own_class(*slot)).specials;
  if (number < specials.size()) work_battery(*slot, specials[number]);
}

void OrderController::work_battery(std::size_t slot, std::uint8_t battery) {
  const Rules& rules = match_.rules();
  const WeaponKind kind = rules[rules[match_.own_class(slot)].batteries[battery].weapon].kind;
  Order order{.verb = Verb::use, .ships = Slots::only(slot), .battery = battery};
  if (is_ability(kind)) give(order);
  if (!is_aimed(kind)) return;
  order.verb = Verb::fire;
  if (helm_slot() == slot) {
    order.point = match_.helm->helm().point;
    give(order);
  } else {
    intent_ = order;
  }
}

void OrderController::order(const Mark& mark, bool queued) {
  Order order{.verb = Verb::move,
              .ships = with_sunk(selection()),
              .queued = queued,
              .point = match_.map().clamp(mark.point)};
  if (mark.ship && match_.is_enemy(*mark.ship)) {
    order.verb = Verb::attack;
    order.target = mark.ship;
  } else if (mark.ship && !match_.rules()[match_.latest.view[*mark.ship].ship_class].fixed &&
             !(match_.is_mine(*mark.ship) && order.ships.has(slot_of(*mark.ship)))) {
    order.verb = Verb::follow;
    order.target = mark.ship;
  } else if (const std::optional<SiteId> site = standing_site(mark)) {
    order.verb = Verb::orbit;
    order.site = site_ = site;
  }
  give(order);
}

std::optional<SiteId> OrderController::standing_site(const Mark& mark) const {
  return mark.site && !match_.latest.view[*mark.site].razed ? mark.site : std::nullopt;
}

void OrderController::send_nearest(const Mark& mark) {
  Slots ships = match_.afloat();
  // The ship at the helm goes only if there is no other.
  if (helm_slot() && ships != Slots::only(*helm_slot())) ships.remove(*helm_slot());
  if (ships.empty()) return;
  Slots roomy = ships;
  for (const std::size_t slot : slots_in(ships)) {
    if (match_.is_full(slot)) roomy.remove(slot);
  }
  if (mark.site && match_.latest.view[*mark.site].in_distress && !roomy.empty()) ships = roomy;
  send(Slots::only(nearest_of(match_, ships, mark.point)), mark);
}

void OrderController::send(Slots ships, const Mark& mark, bool queued) {
  const std::optional<SiteId> site = standing_site(mark);
  give({.verb = site ? Verb::orbit : Verb::attack_move,
        .ships = ships,
        .queued = queued,
        .point = match_.map().clamp(mark.point),
        .site = site});
}

Slots OrderController::with_sunk(Slots ships) const {
  if (match_.seat()) ships.bits |= without(without(selected_, match_.afloat()), match_.in_warp()).bits;
  return ships;
}

void OrderController::warp(const WarpPlan& plan, const std::optional<Mark>& errand) {
  give({.verb = Verb::warp,
        .ships = plan.ships,
        .point = plan.point,
        .warp_speed = static_cast<std::uint8_t>(plan.speed)});
  select(plan.ships, false);
  if (errand) send(plan.ships, *errand, true);
}

bool OrderController::in_scan_range(std::size_t slot, SiteId site) const {
  // The ship may be a little farther out by the time that the order reaches the server.
  constexpr float sure_share = 0.95F;
  return within(match_.own(slot).position(), match_.map().settlement(site),
                match_.rules().settlement.scan_m * sure_share);
}

bool OrderController::can_scan(std::size_t slot, SiteId site) const {
  return !match_.latest.view[site].scanned && in_scan_range(slot, site);
}

void OrderController::scan() {
  if (selection().empty()) return;
  const auto scanner = [&](SiteId site) {
    return nearest_of(match_, selection(), match_.map().settlement(site));
  };
  // A settlement that was selected long ago gives way to one that is in range now.
  const auto rank = [&](SiteId site) {
    return std::tuple(!can_scan(scanner(site), site), site != site_ || match_.latest.view[site].scanned,
                      distance(match_.own(scanner(site)).position(), match_.map().settlement(site)));
  };
  std::optional<SiteId> best;
  for (std::size_t at = 0; at < match_.latest.view.sites.size(); ++at) {
    const auto site = static_cast<SiteId>(at);
    // One that is known already is no answer from afar, where the officer should say that it is too far.
    const bool known_and_far = match_.latest.view[site].scanned && !in_scan_range(scanner(site), site);
    if (!match_.latest.view[site].razed && !known_and_far && (!best || rank(site) < rank(*best))) best = site;
  }
  if (!best) return;
  site_ = best;
  give({.verb = Verb::scan, .ships = Slots::only(scanner(*best)), .site = best});
}

void OrderController::confirm(const Mark& mark, bool queued) {
  if (!intent_) return;
  const Intent intent = *intent_;
  if (!queued) intent_.reset();
  const Vec2 point = match_.map().clamp(mark.point);
  if (const Ping* ping = std::get_if<Ping>(&intent)) {
    match_.requests.emplace_back(Ping{ping->kind, point});
    return;
  }
  Order order = std::get<Order>(intent);
  order.point = point;
  if (order.verb != Verb::fire) {
    order.ships = selection();
    order.queued = queued;
  }
  if (order.verb == Verb::attack_move) order.ships = with_sunk(order.ships);
  if (order.verb == Verb::attack_move && mark.ship && match_.is_enemy(*mark.ship)) order.verb = Verb::attack;
  if (order.verb != Verb::attack_move && order.verb != Verb::patrol && order.verb != Verb::fire) {
    order.target = mark.ship;
  }
  if (order.verb == Verb::orbit && !order.target) order.site = standing_site(mark);
  if (order.target && match_.is_mine(*order.target)) order.ships.remove(slot_of(*order.target));
  give(order);
  if (order.verb == Verb::follow && !order.target && !queued) cursor_chase_ = {order};
}

void OrderController::give(const Order& order) {
  if (order.ships.empty()) return;
  if (is_standing(order.verb)) {
    cursor_chase_.news.ships = without(cursor_chase_.news.ships, order.ships);
    if (helm_slot() && order.ships.has(*helm_slot())) match_.helm.reset();
  }
  const bool has_place = order.verb == Verb::fire || order.verb == Verb::warp || is_voyage(order.verb);
  if (has_place) last_order_ = {order};
  ++orders_given_;
  if (match_.roster.paused) preview_order(match_, order);
  match_.requests.emplace_back(order);
}

void OrderController::advance(std::optional<Vec2> cursor, float elapsed_s) {
  if (last_order_) last_order_->age_s += elapsed_s;
  if (match_.helm && (!match_.afloat().has(*helm_slot()) || match_.helm->refused() || match_.outcome)) {
    leave_helm();
  }

  Order& chase = cursor_chase_.news;
  chase.ships = without(chase.ships, without(whole_fleet, match_.afloat()));
  cursor_chase_.age_s += elapsed_s;
  if (chase.ships.empty() || !cursor || cursor_chase_.age_s < chase_period_s) return;
  const Vec2 point = match_.map().clamp(*cursor);
  if (within(point, chase.point, chase_step_m)) return;
  chase.point = point;
  cursor_chase_.age_s = 0;
  match_.requests.emplace_back(chase);
}

}  // namespace ironwake::client
