// Reads throttle, rudder, aim and triggers from the keyboard and mouse, or from a gamepad.
#pragma once

#include "client/input/input.hpp"
#include "client/match/client_match.hpp"

namespace ironwake::client {

class HelmInput {
 public:
  /// The throttle moves in steps of this size, and stays where it is left.
  static constexpr float notch = 0.25F;

  /// The helm order for this frame. The battle must have a helm. `cursor` is the water under the mouse, when
  /// the mouse is free to aim.
  Order read(const Input& input, const Bindings& keys, std::optional<Vec2> cursor, const Camera& camera,
             const ClientMatch& match, float elapsed_s);

 private:
  float work_throttle(float throttle, int push, float elapsed_s);

  int push_ = 0;  ///< 1 while the ahead key is held, -1 for astern.
  float held_s_ = 0;
  std::optional<Vec2> pad_aim_;  ///< As a share of the ship's reach; none while the mouse aims.
  Slots buttons_;                ///< Those that went down over the sea, and are still down.
};

/// Where to aim at an enemy in order to hit it.
struct Lead {
  Vec2 target;
  Vec2 point;
  std::uint8_t battery = 0;
  bool in_range = false;
};

/// For the enemy nearest to the helm's aim, a lead for each battery that can harm it and needs one.
std::vector<Lead> lead_markers(const ClientMatch& match);

}  // namespace ironwake::client
