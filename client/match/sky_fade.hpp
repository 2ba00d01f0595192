// Fades between the sea and the night sky, for the warp chart and for a ship that is followed through warp.
#pragma once

#include "client/match/scene.hpp"

namespace ironwake::client {

class SkyFade {
 public:
  /// `trip` is that of the ship being followed, if it is in warp; `tick` is the moment shown.
  void advance(const WarpStatus* trip, double tick, bool at_chart, float elapsed_s);

  [[nodiscard]] Sky sky() const;

  /// Whether too little of the sea shows to point at it, or to label it.
  [[nodiscard]] bool hides_sea() const { return cover_ > 0.25F; }

  /// Whether the camera should now be at the end of the trip.
  [[nodiscard]] bool has_left() const { return cover_ == 1 || landing_; }

 private:
  float cover_ = 0;
  float stretch_ = 0;
  bool landing_ = false;
};

}  // namespace ironwake::client
