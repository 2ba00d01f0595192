// One View's snapshots, encoded once for each baseline that its players are at.
#pragma once

#include <deque>
#include <string>

#include "shared/net/tracks.hpp"

namespace ironwake {

class Broadcast {
 public:
  /// `tracks` must outlive it.
  explicit Broadcast(const Tracks& tracks) : tracks_(&tracks) {}

  /// Call when the tracks have moved on.
  void advance(Tick tick) {
    tick_ = tick;
    in_use_ = 0;
  }

  [[nodiscard]] Tick tick() const { return tick_; }

  /// What has changed since `baseline`, as one or more encoded ServerPackets with room left for a header.
  std::span<const std::string> parts(Tick baseline);

 private:
  struct Encoded {
    Tick baseline = no_baseline;
    std::vector<std::string> parts;
  };

  const Tracks* tracks_;
  Tick tick_ = 0;
  std::deque<Encoded> encoded_;
  std::size_t in_use_ = 0;  ///< The rest are kept for their memory.
};

}  // namespace ironwake
