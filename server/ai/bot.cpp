#include "server/ai/bot.hpp"

#include "server/ai/vocabulary.hpp"

namespace ironwake {

Doctrine load_doctrine(const Rules& rules, const TreeShelf& shelf) {
  Doctrine doctrine;
  for (const ShipClass& ship : rules.classes) {
    doctrine.by_class.push_back(ship.tree.empty() ? Tree{}
                                                  : load_tree(shelf, ship.tree, captains_vocabulary()));
  }
  return doctrine;
}

std::array<ClassId, ships_per_seat> choose_fleet(const Rules& rules, Random& random) {
  std::vector<ClassId> unused;
  std::array<ClassId, ships_per_seat> fleet{};
  for (ClassId& choice : fleet) {
    if (unused.empty()) {
      for (std::size_t id = 1; id < rules.classes.size(); ++id) unused.push_back(static_cast<ClassId>(id));
    }
    std::swap(unused[random.below(unused.size())], unused.back());
    choice = unused.back();
    unused.pop_back();
  }
  return fleet;
}

Bot::Bot(Briefing briefing, std::shared_ptr<const Doctrine> doctrine, Level level, std::uint64_t seed)
    : briefing_(std::move(briefing)),
      doctrine_(std::move(doctrine)),
      level_(level),
      admiral_(briefing_, level, Random(seed)) {
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    captains_[slot].random = Random(seed, slot + 1);
    captains_[slot].boldness = captains_[slot].random.fraction();
  }
}

bool Bot::needs_sending(const Order& wanted, const Contact& ship, const ShipStatus& status, Tick now) const {
  const Given& given = given_[slot_of(ship.id)];
  if (wanted.verb != given.order.verb || wanted.target != given.order.target) return true;
  if (wanted.point != given.order.point &&
      !within(wanted.point, given.order.point,
              std::max(40.0F, 0.3F * distance(ship.position(), wanted.point)))) {
    return true;
  }
  // The order stands, but the ship may have finished or dropped it.
  constexpr float there_m = 120;
  const bool done = wanted.verb == Verb::move && status.task == Verb::stop &&
                    within(ship.position(), wanted.point, there_m);
  return status.task != wanted.verb && !done && now - given.tick > ticks(1.5F);
}

std::span<const Order> Bot::think(const View& view, const Fleet& fleet) {
  orders_.clear();
  const bool replanned = admiral_.think(view, plans_);
  std::array<std::optional<Order>, ships_per_seat> wanted;
  Slots changed;
  for (std::size_t slot = 0; slot < ships_per_seat; ++slot) {
    const Contact& ship = view[ship_of(*briefing_.seat, slot)];
    Captain& captain = captains_[slot];
    if (replanned) captain.whim = captain.random.fraction();
    if (!ship.afloat()) continue;
    Turn turn{*briefing_.rules, *briefing_.sea, view,    level_, ship,
              fleet[slot],      plans_[slot],   captain, orders_};
    if (view.tick >= captain.appraised + turn.rules[level_].reaction_ticks) {
      captain.appraisal = appraise(turn);
      captain.appraised = view.tick;
    }
    run(doctrine_->by_class[index(ship.ship_class)], turn);
    wanted[slot] = turn.standing;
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
      given_[other] = {*wanted[slot], view.tick};
    }
  }

  // Captains do their own firing.
  if (view.tick >= held_fire_ + ticks_per_second && !std::ranges::all_of(fleet, &ShipStatus::holding_fire)) {
    orders_.push_back({.verb = Verb::hold_fire, .ships = whole_fleet});
    held_fire_ = view.tick;
  }
  return orders_;
}

}  // namespace ironwake
