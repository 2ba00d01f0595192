// The three captains of one seat: it runs their trees, and turns what they want into as few orders as will
// do.
#pragma once

#include "server/ai/captain.hpp"
#include "server/ai/tree_set.hpp"

namespace ironwake::server {

class Squadron {
 public:
  /// The MatchInfo must name a seat.
  Squadron(MatchInfo match_info, std::shared_ptr<const TreeSet> trees, Level level, std::uint64_t seed);

  /// Call with each View. Returns the orders that have changed.
  std::span<const Order> think(const View& view, const Fleet& fleet);

  /// Call when the plans are new.
  void draw_whims();

  /// What the captain of a ship that is afloat would make of this View. It changes nothing.
  [[nodiscard]] Insight insight(const View& view, const Fleet& fleet, std::size_t slot) const;

  [[nodiscard]] const MatchInfo& match_info() const { return match_info_; }

  std::shared_ptr<const TreeSet> tree_set;
  Plans plans;
  std::array<Captain, ships_per_seat> captains;

 private:
  /// The standing order that a ship was last given.
  struct Given {
    Order order;
    Tick tick = -ticks_per_second * 10;
    Order before;
    int reversals = 0;  ///< How many times in a row it has lately gone back to the order before.
  };

  [[nodiscard]] bool needs_sending(const Order& wanted, const Contact& ship, const ShipStatus& status,
                                   Tick now) const;
  void remember(const Order& order, const Contact& ship, Tick now);

  MatchInfo match_info_;
  Level level_;
  std::array<Given, ships_per_seat> given_;
  Tick held_fire_ = -ticks_per_second;
  std::vector<Order> orders_;
};

}  // namespace ironwake::server
