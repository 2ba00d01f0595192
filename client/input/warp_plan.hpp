// What a warp would cost some of the player's ships, or why they cannot make it.
#pragma once

#include "client/match/client_match.hpp"
#include "shared/rules/warp.hpp"

namespace ironwake::client {

enum class WarpObstacle : std::uint8_t {
  none,
  no_ship,
  jammed,
  beyond_guidance,
  already_there,
  drive_not_ready,
  too_little_energy
};

/// The figures are those of the ship that has farthest to go.
struct WarpPlan {
  Vec2 point;
  int speed = 1;
  WarpObstacle obstacle = WarpObstacle::none;
  Slots ships;  ///< Those whose drives are ready, and that are not there already.
  int distance = 0;
  int fastest = max_warp_speed;  ///< That all of them can afford.
  int energy = 0;
  int days = 0;
  Tick trip_ticks = 0;
  float mishap = 0;
  bool blind = false;
};

/// `units` must be afloat. A trip to the quadrant of the player's base ends in its harbour.
WarpPlan plan_warp(const ClientMatch& match, Slots ships, Vec2 point, int speed);

/// Why no ship can warp to the far third of the sea: the enemy's base jams it or, where there is none, the
/// player's own does not guide ships so far.
WarpObstacle far_third_obstacle(const ClientMatch& match);

/// Whether the rules make the player's ships pay for arriving in a quadrant, because no beacon guides them
/// in.
bool is_blind(const ClientMatch& match, Quadrant quadrant);

/// The whole seconds until a ship's drive can be used.
int drive_wait_s(const ClientMatch& match, std::size_t slot);

/// How much of a phase of warp has passed, from 0 to 1.
inline float trip_share(const WarpStatus& trip, Tick now) {
  return std::clamp(seconds(now - trip.began) / seconds(std::max(1, trip.ends - trip.began)), 0.0F, 1.0F);
}

/// In words for the player; empty for none.
std::string_view explain(WarpObstacle obstacle);

}  // namespace ironwake::client
