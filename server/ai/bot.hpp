// A bot commander. Like a human, it is given a View and gives Orders, so it can play from either side of a
// socket.
#pragma once

#include "server/ai/admiral.hpp"
#include "server/ai/squadron.hpp"

namespace ironwake::server {

/// Three ships of mixed classes, at random.
std::array<ClassId, ships_per_seat> choose_fleet(const Rules& rules, Random& random);

/// A few words to the team about a change of plan.
struct Remark {
  Phrase phrase;
  bool is_answer = false;  ///< To a ping.
};

class Bot {
 public:
  /// The MatchInfo must name a seat.
  Bot(MatchInfo match_info, std::shared_ptr<const TreeSet> tree_set, Level level, std::uint64_t seed);
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;

  void hear(const Notice& notice) { admiral_.hear(notice); }
  void hear(std::span<const Objective> objectives) { admiral_.hear(objectives); }

  /// Call with each View. Returns the orders that have changed.
  std::span<const Order> think(const View& view, const Fleet& fleet);

  /// From the last think(). Usually it has no phrase.
  [[nodiscard]] const Remark& remark() const { return remark_; }

  [[nodiscard]] Insight insight(const View& view, const Fleet& fleet, std::size_t slot) const;

  Squadron squadron;

 private:
  Admiral admiral_;
  Remark remark_;
};

}  // namespace ironwake::server
