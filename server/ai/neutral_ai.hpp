// A neutral faction. It has no admiral: each ship goes about its work until another calls for help.
#pragma once

#include "server/ai/squadron.hpp"

namespace ironwake::server {

class NeutralAi {
 public:
  NeutralAi(const MatchInfo& match_info, Team faction, const std::shared_ptr<const TreeSet>& tree_set,
            std::uint64_t seed);

  /// Gives a ship somewhere to go before it starts on its usual work.
  void send(UnitId ship, Vec2 point);

  /// Call every tick, before the squadrons think.
  void plan(const View& view);

  /// Which of `squadrons` a ship is in.
  [[nodiscard]] std::size_t place_of(UnitId ship) const {
    return (index(ship) - rows_.first) / ships_per_seat;
  }

  std::vector<Squadron> squadrons;

 private:
  void find_work(const View& view, const Contact& ship, Plan& plan);

  UnitRows rows_;
  Random random_;
  Vec2 call_;
  Tick call_until_ = 0;
};

}  // namespace ironwake::server
