// The selection, and the orders given to it. Keys, buttons, the sea and the chart all give them through this.
#pragma once

#include "client/input/actions.hpp"
#include "client/input/warp_plan.hpp"

namespace ironwake::client {

/// What the player has pointed at.
struct Mark {
  Vec2 point;
  std::optional<UnitId> ship;
  std::optional<SiteId> site;
};

/// An order or a ping that is waiting for a click.
using Intent = std::variant<Order, Ping>;

class OrderController {
 public:
  explicit OrderController(ClientMatch& match) : match_(match) {}

  /// Does what an order's key or button does: at once, or by waiting for a click.
  void perform(Action action, bool shift);

  /// `adding` keeps the other ships selected. At the helm, choosing one other ship moves the helm to it.
  void select(Slots ships, bool adding);

  /// Uses an ability, or waits for a place to fire a battery at.
  void work_battery(std::size_t slot, std::uint8_t battery);

  /// The usual order for a mark: attack an enemy, follow a friend, orbit a settlement, or sail to a place.
  void order(const Mark& mark, bool queued);

  /// Sends whichever ship is nearest to orbit a settlement, or to fight its way to a place.
  void send_nearest(const Mark& mark);

  /// Sends those ships likewise, and leaves the selection alone.
  void send(Slots ships, const Mark& mark, bool queued = false);

  /// Sends the ships of a plan that has no hitch, and selects them. On arriving, they are sent to `errand`.
  void warp(const WarpPlan& plan, const std::optional<Mark>& errand);

  void select_site(std::optional<SiteId> site) { site_ = site; }
  [[nodiscard]] std::optional<SiteId> site() const { return site_; }

  /// Completes the intent, which stays for another click when `queued`.
  void confirm(const Mark& mark, bool queued);
  void cancel() { intent_.reset(); }

  /// Keeps ships after the cursor, if it is over the sea, and leaves the helm of a ship that is lost.
  void advance(std::optional<Vec2> cursor, float elapsed_s);

  /// The selected ships that are afloat.
  [[nodiscard]] Slots selection() const;

  /// The selected ships that are in warp, when none of them is afloat.
  [[nodiscard]] Slots voyagers() const;

  [[nodiscard]] const std::optional<Intent>& intent() const { return intent_; }
  [[nodiscard]] std::optional<std::size_t> helm_slot() const;

  /// The ship that the ability keys work: the first selected one that has any.
  [[nodiscard]] std::optional<std::size_t> lead_slot() const;

  /// Whether an action's button is lit: it waits for a click, or is in force.
  [[nodiscard]] bool is_active(Action action) const;

  /// The last order that had a place, for the mark that confirms it.
  [[nodiscard]] const std::optional<Recent<Order>>& last_order() const { return last_order_; }
  [[nodiscard]] int orders_given() const { return orders_given_; }

 private:
  void give(const Order& order);
  /// Adds the selected ships that are sunk, for which an order sets a rally point.
  [[nodiscard]] Slots with_sunk(Slots ships) const;
  void take_helm(std::size_t slot);
  void leave_helm();
  void use_special(std::size_t number);
  void scan();
  [[nodiscard]] std::optional<SiteId> standing_site(const Mark& mark) const;
  [[nodiscard]] bool in_scan_range(std::size_t slot, SiteId site) const;
  [[nodiscard]] bool can_scan(std::size_t slot, SiteId site) const;
  [[nodiscard]] bool holding_fire() const;

  ClientMatch& match_;
  Slots selected_ = whole_fleet;
  std::optional<SiteId> site_;
  std::optional<Intent> intent_;
  std::optional<Recent<Order>> last_order_;
  Recent<Order> cursor_chase_;  ///< The last order sent to the ships that follow the cursor.
  int orders_given_ = 0;
};

}  // namespace ironwake::client
