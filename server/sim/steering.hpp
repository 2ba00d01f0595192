// Turns the way that a ship would like to go into throttle and rudder, clear of land and giving way to
// others.
#pragma once

#include "server/sim/world.hpp"

namespace ironwake::server {

struct Course {
  Vec2 wish;  ///< A unit vector.
  float speed_mps = 0;
};

void set_controls(const World& world, Unit& ship, Course course);

}  // namespace ironwake::server
