// Points the camera at the fighting, for the menu and for anyone who only watches.
#pragma once

#include "client/match/camera.hpp"

namespace ironwake::client {

class Director {
 public:
  /// Drifts after one ship, and now and then moves on to the one nearest to the most enemies. While the
  /// battle is paused, it stays with the one that it has.
  void direct(const Scene& scene, bool paused, float elapsed_s, Camera& camera);

 private:
  std::optional<UnitId> subject_;
  std::optional<Vec2> focus_;
  float held_s_ = 0;
};

}  // namespace ironwake::client
