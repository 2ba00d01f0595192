// Says when each frame is due, and how often and how sharply the world can be drawn under the interface.
#pragma once

#include <array>

#include "shared/core/clock.hpp"

namespace ironwake::client {

/// What the player asks for. A rate or a render scale of 0 is left to the Pacer.
struct Pace {
  int ui_hz = 0;
  int world_hz = 0;
  float render_scale = 0;
};

/// What the frames are shown on.
struct DisplayTiming {
  double refresh_hz = 0;  ///< 0 when it is not known.
  bool vsync = false;
  bool software = false;  ///< Whether the processor draws, with no graphics card.
};

struct FramePlan {
  bool world = false;  ///< Whether to draw the world again, or only the interface over its last picture.
  float render_scale = 1;
};

/// The world is drawn in every frame, except while the interface has time to make up. So it gets whatever
/// time the machine has left. If that is too little for long, the render scale drops, and later climbs back.
class Pacer {
 public:
  FramePlan begin_frame(Time now, const Pace& pace, const DisplayTiming& display);

  /// `waited` is what the frame is known to have spent waiting for the display. A wait that falls anywhere
  /// else is found out, since it also holds back the frames with no world.
  void end_frame(Time now, Duration waited);

  /// A late frame is followed at once by the next, so the interface keeps its rate.
  [[nodiscard]] Time next_frame() const { return ui_due_; }

  /// Disregards the recent frames, after one that loaded something or a time with none.
  void restart(Time now);

 private:
  struct Tally {
    Time start;
    int frames = 0;
    int world_frames = 0;
    int frames_behind = 0;
  };

  bool world_is_due(Time now, int chosen_hz);
  void review_scale(Time now, const Pace& pace);

  Duration period_{};
  Time ui_due_;
  Time world_due_;
  Time frame_start_;
  bool with_world_ = false;
  Duration debt_{};                        ///< The time that the world has taken from the interface.
  std::array<Duration, 3> bare_frames_{};  ///< What the last frames with no world took. The least counts.
  Time last_bare_frame_;
  bool excused_ = false;  ///< Whether the last frame was late, and frames with no world were slow too.

  Tally tally_;
  std::size_t scale_step_ = 0;
  int short_reviews_ = 0;
  int roomy_reviews_ = 0;
  int extra_patience_ = 0;  ///< In reviews. It grows with each climb that has to be taken back.
  Time last_climb_;
  Time last_drop_;
};

}  // namespace ironwake::client
