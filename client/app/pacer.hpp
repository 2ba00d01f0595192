// Says when each frame is due, and how often and how sharply the world can be drawn under the interface.
#pragma once

#include "shared/core/clock.hpp"

namespace ironwake {

/// What the player asks for. A world rate or a render scale of 0 is left to the Pacer.
struct Pace {
  int ui_hz = 60;
  int world_hz = 0;
  float render_scale = 0;
};

struct FramePlan {
  bool world = false;  ///< Whether to draw the world again, or only the interface over its last picture.
  float render_scale = 1;
};

/// When the interface falls behind, the world drops to 25 Hz and then to lower scales; given room, it climbs
/// back.
class Pacer {
 public:
  FramePlan begin_frame(Time now, const Pace& pace);

  /// `work` is all that the frame took apart from waiting, and `world_work` the world's part of that.
  void end_frame(Duration work, Duration world_work);

  /// A late frame is followed at once by the next, so the interface keeps its rate.
  [[nodiscard]] Time next_frame() const { return ui_due_; }

  /// Disregards the recent frames, after one that loaded something.
  void restart(Time now);

 private:
  struct Tally {
    Time start;
    int frames = 0;
    int world_frames = 0;
    Duration work{};
    Duration world_work{};
  };

  void review(Time now, const Pace& pace);

  Time ui_due_;
  Time world_due_;
  Tally tally_;
  std::size_t rung_ = 0;
  int roomy_reviews_ = 0;
};

}  // namespace ironwake
