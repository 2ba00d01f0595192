#include "server/ai/squadron.hpp"

#include "server/ai/vocabulary.hpp"

namespace ironwake::server {
namespace {

/// A captain who keeps swapping between two orders holds to one for this long, or the ship would lie still.
constexpr Tick resolve_ticks = ticks(12);
constexpr int most_reversals = 2;

bool is_much_the_same(const Order& a, const Order& b, Vec2 ship) {
  return a.verb == b.verb && a.target == b.target && a.site == b.site &&
         (a.point == b.point || within(a.point, b.point, std::max(40.0F, 0.3F * distance(ship, a.point))));
}

}  // namespace

Squadron::Squadron(MatchInfo match_info, std::shared_ptr<const TreeSet> trees, Level level,
                   std::uint64_t seed)
    : tree_set(std::move(trees)), match_info_(std::move(match_info)), level_(level) {
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    captains[slot].random = Random(seed, slot + 1);
    captains[slot].boldness = captains[slot].random.fraction();
  }
}

void Squadron::draw_whims() {
  for (Captain& captain : captains) captain.whim = captain.random.fraction();
}

bool Squadron::needs_sending(const Order& wanted, const Contact& ship, const ShipStatus& status,
                             Tick now) const {
  const Given& given = given_[slot_of(ship.id)];
  if (!is_much_the_same(wanted, given.order, ship.position())) {
    const bool dithering = given.reversals >= most_reversals && now < given.tick + resolve_ticks &&
                           is_much_the_same(wanted, given.before, ship.position());
    return !dithering || status.task != given.order.verb || captains[slot_of(ship.id)].retreating;
  }
  // The order stands, but the ship may have finished or dropped it.
  constexpr float there_m = 120;
  const bool done = wanted.verb == Verb::move && status.task == Verb::stop &&
                    within(ship.position(), wanted.point, there_m);
  return status.task != wanted.verb && !done && now - given.tick > ticks(1.5F);
}

void Squadron::remember(const Order& order, const Contact& ship, Tick now) {
  Given& given = given_[slot_of(ship.id)];
  if (is_much_the_same(order, given.order, ship.position())) {
    given.tick = now;
    return;
  }
  const bool reverses =
      now < given.tick + 2 * resolve_ticks && is_much_the_same(order, given.before, ship.position());
  given = {order, now, given.order, reverses ? given.reversals + 1 : 0};
}

std::span<const Order> Squadron::think(const View& view, const Fleet& fleet) {
  orders_.clear();
  std::array<std::optional<Order>, ships_per_seat> wanted;
  Slots changed;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    const Contact& ship = view[ship_of(*match_info_.seat, slot)];
    Captain& captain = captains[slot];
    if (!ship.afloat()) {
      captain.retreating = false;
      continue;
    }
    captain.idle = fleet[slot].task == Verb::stop ? captain.idle + 1 : 0;
    if (fleet[slot].task == Verb::warp) continue;
    AiContext ai{*match_info_.rules, *match_info_.map, view,    level_, ship,
                 fleet[slot],        plans[slot],      captain, orders_};
    if (view.tick >= captain.appraised + ai.rules[level_].reaction_ticks) {
      captain.appraisal = appraise(ai);
      captain.appraised = view.tick;
    }
    run(tree_set->tree_for(match_info_.layout(), ship), ai);
    wanted[slot] = ai.standing;
    if (wanted[slot] && needs_sending(*wanted[slot], ship, fleet[slot], view.tick)) changed.add(slot);
  }

  // Ships that want the same thing are sent together, so that they keep formation.
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    if (!changed.has(slot)) continue;
    Order& order = orders_.emplace_back(*wanted[slot]);
    for (std::size_t other = 0; other < ships_per_seat; ++other) {
      if (wanted[other] != wanted[slot]) continue;
      order.ships.add(other);
      changed.remove(other);
      remember(*wanted[slot], view[ship_of(*match_info_.seat, other)], view.tick);
    }
  }

  // Captains do their own firing.
  if (view.tick >= held_fire_ + ticks_per_second && !std::ranges::all_of(fleet, &ShipStatus::holding_fire)) {
    orders_.push_back({.verb = Verb::hold_fire, .ships = whole_fleet});
    held_fire_ = view.tick;
  }
  return orders_;
}

Insight Squadron::insight(const View& view, const Fleet& fleet, std::size_t slot) const {
  const Contact& ship = view[ship_of(*match_info_.seat, slot)];
  Captain captain = captains[slot];
  Plan plan = plans[slot];
  std::vector<Order> unsent;
  AiContext ai{*match_info_.rules, *match_info_.map, view, level_, ship, fleet[slot], plan, captain, unsent};
  const Tree& tree = tree_set->tree_for(match_info_.layout(), ship);
  Insight insight{ship.id, tree.files.empty() ? "" : tree.files.front(), captain.boldness};
  run(tree, ai, [&](const TreeNode& node) { insight.entered.push_back({tree.files[node.file], node.line}); });
  insight.decided = ai.standing.has_value();

  for (std::size_t other = 0; other < ships_per_seat; ++other) {
    const Plan& its = plans[other];
    if (!view[ship_of(*match_info_.seat, other)].afloat()) continue;
    Insight::Intent intent{ship_of(*match_info_.seat, other), std::string(duty_names[index(its.duty)])};
    if (its.errand) intent.points.push_back(match_info_.map->settlement(*its.errand));
    intent.points.insert(intent.points.end(), its.via.begin(), its.via.end());
    intent.points.push_back(its.point);
    insight.intents.push_back(std::move(intent));
  }
  return insight;
}

}  // namespace ironwake::server
