// Where something is between two ticks, or after the last one known.
#pragma once

#include "shared/rules/motion.hpp"

namespace ironwake::client {

using ironwake::mix;

inline Motion mix(const Motion& from, const Motion& to, float share) {
  return {mix(from.position, to.position, share), mix(from.heading, to.heading, share),
          mix(from.speed_mps, to.speed_mps, share), mix(from.turn_rps, to.turn_rps, share)};
}

/// `motion` after holding its speed and turn for a short while.
inline Motion carried_on(Motion motion, float elapsed_s) {
  const Angle half_of_turn = Angle::from_radians(motion.turn_rps * elapsed_s / 2);
  motion.heading += half_of_turn;
  motion.position += velocity(motion) * elapsed_s;
  motion.heading += half_of_turn;
  return motion;
}

}  // namespace ironwake::client
