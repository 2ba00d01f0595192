// Players who come, give orders at random and go, to take a match where bots never would.
#pragma once

#include "server/match/match.hpp"

namespace ironwake::server {

/// The same seed does the same things.
class Chaos {
 public:
  explicit Chaos(std::uint64_t seed) : random_(seed) {}

  /// Call before every tick. Returns how many players came or went.
  int stir(Match& match);

 private:
  Vec2 any_point(const World& world);
  Order any_order(const World& world);

  Random random_;
};

}  // namespace ironwake::server
