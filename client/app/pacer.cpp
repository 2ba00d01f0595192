#include "client/app/pacer.hpp"

#include <algorithm>

namespace ironwake {
namespace {

struct Rung {
  double world_hz;
  float render_scale;
};

/// The rates lie a little above 25 and 20, so that a stall does not leave the mean below them.
constexpr double every_frame = 1000;
constexpr std::array<Rung, 8> ladder{{{every_frame, 1},
                                      {25.5, 1},
                                      {25.5, 0.875F},
                                      {25.5, 0.75F},
                                      {25.5, 0.625F},
                                      {25.5, 0.5F},
                                      {20.5, 0.5F},
                                      {20.5, 0.375F}}};

constexpr double review_s = 0.5;
constexpr int frames_to_judge = 3;
constexpr int most_frames_owed = 3;

/// The interface is behind below this share of its rate. If the thread was busy for less than
/// `busy_load` of the time, the display is what holds it back, and a cheaper world would not help.
constexpr double kept_share = 0.95;
constexpr double busy_load = 0.6;

/// It climbs when the rung above would load the thread less than this, for several reviews running.
constexpr double roomy_load = 0.85;
constexpr int reviews_before_climbing = 3;

Rung rung_for(std::size_t rung, const Pace& pace) {
  const double world_hz = pace.world_hz > 0 ? pace.world_hz : ladder[rung].world_hz;
  return {std::min<double>(world_hz, pace.ui_hz),
          pace.render_scale > 0 ? pace.render_scale : ladder[rung].render_scale};
}

}  // namespace

FramePlan Pacer::begin_frame(Time now, const Pace& pace) {
  if (tally_.start == Time{}) restart(now);
  const Duration ui_period = from_seconds(1.0 / pace.ui_hz);
  // The top rung is left before the interface owes more frames than it can make up.
  const bool slipping = rung_ == 0 && tally_.frames >= frames_to_judge && now - ui_due_ > ui_period;
  if (to_seconds(now - tally_.start) >= review_s || slipping) review(now, pace);
  ui_due_ = std::max(ui_due_, now - ui_period * most_frames_owed) + ui_period;

  const Rung rung = rung_for(rung_, pace);
  const Duration world_period = from_seconds(1 / rung.world_hz);
  const bool world = world_period <= ui_period || now + ui_period / 2 >= world_due_;
  if (world) world_due_ = std::clamp(world_due_, now - world_period, now + ui_period / 2) + world_period;
  ++tally_.frames;
  tally_.world_frames += world ? 1 : 0;
  return {world, rung.render_scale};
}

void Pacer::end_frame(Duration work, Duration world_work) {
  tally_.work += work;
  tally_.world_work += world_work;
}

void Pacer::restart(Time now) {
  tally_ = {now};
  ui_due_ = world_due_ = now;
}

void Pacer::review(Time now, const Pace& pace) {
  const Tally tally = tally_;
  tally_ = {now};
  if (tally.world_frames == 0) return;
  const double span_s = to_seconds(now - tally.start);
  if (tally.frames < span_s * pace.ui_hz * kept_share && to_seconds(tally.work) > span_s * busy_load) {
    // The frames that the world missed at the top are not made up.
    if (rung_ == 0) world_due_ = now + from_seconds(1.0 / pace.ui_hz);
    rung_ = std::min(rung_ + 1, ladder.size() - 1);
    roomy_reviews_ = 0;
    return;
  }
  if (rung_ == 0) return;
  // Only part of the world's cost goes by its area, so the whole is taken to go by its width.
  const Rung above = rung_for(rung_ - 1, pace);
  const double world_s = to_seconds(tally.world_work) / tally.world_frames * above.render_scale /
                         rung_for(rung_, pace).render_scale;
  const double ui_s = to_seconds(tally.work - tally.world_work) / tally.frames;
  roomy_reviews_ = ui_s * pace.ui_hz + world_s * above.world_hz < roomy_load ? roomy_reviews_ + 1 : 0;
  if (roomy_reviews_ < reviews_before_climbing) return;
  --rung_;
  roomy_reviews_ = 0;
}

}  // namespace ironwake
