// A bot commander. Like a human, it is given a View and gives Orders, so it can play from either side of a
// socket.
#pragma once

#include "server/ai/admiral.hpp"
#include "server/ai/captain.hpp"
#include "shared/rules/tree.hpp"

namespace ironwake {

/// The trees that a side's captains follow.
struct Doctrine {
  std::vector<Tree> by_class;  ///< By ClassId.
};

/// Throws InputError.
Doctrine load_doctrine(const Rules& rules, const TreeShelf& shelf = {});

/// Three ships of mixed classes, at random.
std::array<ClassId, ships_per_seat> choose_fleet(const Rules& rules, Random& random);

class Bot {
 public:
  /// The briefing must name a seat.
  Bot(Briefing briefing, std::shared_ptr<const Doctrine> doctrine, Level level, std::uint64_t seed);
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;

  void hear(const Notice& notice) { admiral_.hear(notice); }

  /// Call with each View. Returns the orders that have changed.
  std::span<const Order> think(const View& view, const Fleet& fleet);

  [[nodiscard]] const Plans& plans() const { return plans_; }

 private:
  /// The standing order that a ship was last given.
  struct Given {
    Order order;
    Tick tick = -ticks_per_second * 10;
  };

  [[nodiscard]] bool needs_sending(const Order& wanted, const Contact& ship, const ShipStatus& status,
                                   Tick now) const;

  Briefing briefing_;
  std::shared_ptr<const Doctrine> doctrine_;
  Level level_;
  Admiral admiral_;
  Plans plans_;
  std::array<Captain, ships_per_seat> captains_;
  std::array<Given, ships_per_seat> given_;
  Tick held_fire_ = -ticks_per_second;
  std::vector<Order> orders_;
};

}  // namespace ironwake
