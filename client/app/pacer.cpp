#include "client/app/pacer.hpp"

#include <algorithm>
#include <utility>

namespace ironwake::client {
namespace {

struct ScaleStep {
  float render_scale;
  double least_world_hz;  ///< Below this, the next step is the better picture.
};

/// The rates lie a little above 40 and 25, so that a stall does not leave the mean below them.
constexpr std::array<ScaleStep, 6> scale_steps{
    {{1, 42}, {0.875F, 42}, {0.75F, 26}, {0.625F, 26}, {0.5F, 21}, {0.375F, 0}}};

/// The world is drawn this often even if the interface falls behind.
constexpr double slowest_world_hz = 20.5;

constexpr double usual_refresh_hz = 60;
constexpr int most_frames_owed = 3;

/// Frames may run this much over their time, since no display keeps exactly the rate that it states.
constexpr double tolerance = 1.01;

/// What a frame with no world takes is measured again this often, while that is what sets the pace.
constexpr Duration bare_frame_lifetime = std::chrono::seconds(2);

constexpr double review_s = 0.5;
constexpr int reviews_before_change = 2;
constexpr int most_extra_patience = 30;

/// A climb that is taken back within this time was a mistake.
constexpr Duration climb_trial = std::chrono::seconds(4);

double interface_hz(const Pace& pace, const DisplayTiming& display) {
  const bool known = display.refresh_hz > 0;
  if (pace.ui_hz > 0)
    return known && display.vsync ? std::min<double>(pace.ui_hz, display.refresh_hz) : pace.ui_hz;
  if (!known) return usual_refresh_hz;
  // In software, a faster interface would take the world's time.
  return display.software ? std::min(display.refresh_hz, usual_refresh_hz) : display.refresh_hz;
}

}  // namespace

FramePlan Pacer::begin_frame(Time now, const Pace& pace, const DisplayTiming& display) {
  if (tally_.start == Time{}) restart(now);
  period_ = from_seconds(1 / interface_hz(pace, display));
  if (to_seconds(now - tally_.start) >= review_s) review_scale(now, pace);
  // On a busy machine, waking up late is part of what a frame costs.
  frame_start_ = std::min(now, std::max(frame_start_, ui_due_));
  ui_due_ = std::max(ui_due_, now - period_ * most_frames_owed) + period_;
  with_world_ = world_is_due(now, pace.world_hz);
  ++tally_.frames;
  tally_.world_frames += with_world_ ? 1 : 0;
  tally_.frames_behind += debt_ >= period_ ? 1 : 0;
  return {with_world_, pace.render_scale > 0 ? pace.render_scale : scale_steps[scale_step_].render_scale};
}

bool Pacer::world_is_due(Time now, int chosen_hz) {
  const Duration world_period = from_seconds(1 / (chosen_hz > 0 ? chosen_hz : slowest_world_hz));
  const bool due = world_period <= period_ || now + period_ / 2 >= world_due_;
  if (due) world_due_ = std::clamp(world_due_, now - world_period, now + period_ / 2) + world_period;
  if (due || chosen_hz > 0) return due;
  const bool measure = excused_ && now - last_bare_frame_ > bare_frame_lifetime;
  if (debt_ >= period_ || measure) return false;
  world_due_ = now + world_period;
  return true;
}

void Pacer::end_frame(Time now, Duration waited) {
  const Duration taken = now - frame_start_ - waited;
  frame_start_ = now;
  if (!with_world_) {
    std::shift_right(bare_frames_.begin(), bare_frames_.end(), 1);
    bare_frames_[0] = taken;
    last_bare_frame_ = now;
  }
  const auto on_time = std::chrono::duration_cast<Duration>(period_ * tolerance);
  // If leaving the world out would win less than a quarter, it is not what holds the interface back.
  const Duration allowed = std::max(on_time, std::ranges::min(bare_frames_) * 4 / 3);
  excused_ = taken > on_time && allowed > on_time;
  debt_ = std::clamp(debt_ + taken - allowed, Duration{}, period_ * most_frames_owed);
}

void Pacer::restart(Time now) {
  tally_ = {now};
  ui_due_ = world_due_ = frame_start_ = now;
  debt_ = {};
}

void Pacer::review_scale(Time now, const Pace& pace) {
  constexpr double seldom = 0.1;
  constexpr double margin = 1.1;
  const Tally tally = std::exchange(tally_, {now});
  if (pace.render_scale > 0 || tally.frames == 0) return;
  const double world_hz = tally.world_frames / to_seconds(now - tally.start);
  const double behind = static_cast<double>(tally.frames_behind) / tally.frames;
  const ScaleStep& step = scale_steps[scale_step_];
  const ScaleStep& above = scale_steps[scale_step_ > 0 ? scale_step_ - 1 : 0];

  const bool far_behind = behind > 1 - seldom && world_hz < slowest_world_hz;
  const bool automatic = pace.world_hz == 0;
  const bool is_short =
      behind > 1 - seldom || (automatic && behind > seldom && world_hz < step.least_world_hz);
  // Only part of the world's cost goes by its area, so the whole is taken to go by its width.
  const double hz_above = world_hz * step.render_scale / above.render_scale;
  const bool is_roomy = tally.frames_behind == 0 || (automatic && hz_above > above.least_world_hz * margin);
  short_reviews_ = is_short ? short_reviews_ + 1 : 0;
  roomy_reviews_ = is_roomy && !is_short ? roomy_reviews_ + 1 : 0;

  if (short_reviews_ >= reviews_before_change && scale_step_ + 1 < scale_steps.size()) {
    ++scale_step_;
    last_drop_ = now;
    // A machine that is far behind takes the next step sooner.
    short_reviews_ = far_behind ? reviews_before_change - 1 : 0;
    extra_patience_ =
        now - last_climb_ < climb_trial ? std::min(2 * extra_patience_ + 4, most_extra_patience) : 0;
  } else if (roomy_reviews_ >= reviews_before_change + extra_patience_ && scale_step_ > 0) {
    // A second climb in a row shows that the machine has changed.
    if (last_climb_ > last_drop_) extra_patience_ = 0;
    --scale_step_;
    roomy_reviews_ = 0;
    last_climb_ = now;
  }
}

}  // namespace ironwake::client
