// Reads gamepads through SDL's game-controller mappings, so that every pad's buttons are known by their
// place.
#pragma once

#include <cstdint>
#include <optional>

#include "client/input/input.hpp"

namespace ironwake::client {

/// There is one at a time. Pads may come and go. Of several, the one that was last used counts.
class Gamepads {
 public:
  Gamepads();
  ~Gamepads();
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;

  /// Passes on the events that are waiting.
  void poll(InputQueue& queue);

 private:
  using PadId = std::int32_t;

  void take_up(PadId pad, InputQueue& queue);
  void move_axis(int axis, float travel, InputQueue& queue);

  std::optional<PadId> in_use_;
  std::array<bool, 2> triggers_pulled_{};  ///< Left and right.
};

}  // namespace ironwake::client
