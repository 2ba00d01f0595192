// One View's snapshot of one tick, encoded once for each baseline that its players are at.
#pragma once

#include <string>

#include "shared/net/tracks.hpp"

namespace ironwake {

class Broadcast {
 public:
  /// `tracks` must stay as they are while it lives.
  Broadcast(const Tracks& tracks, Tick tick) : tracks_(&tracks), tick_(tick) {}

  [[nodiscard]] Tick tick() const { return tick_; }

  /// What has changed since `baseline`, as one or more encoded ServerPackets with room left for a header.
  std::span<const std::string> parts(Tick baseline);

 private:
  struct Encoded {
    Tick baseline = no_baseline;
    std::vector<std::string> parts;
  };

  const Tracks* tracks_;
  Tick tick_;
  std::vector<Encoded> encoded_;
};

}  // namespace ironwake
