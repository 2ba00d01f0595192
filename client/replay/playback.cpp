#include "client/replay/playback.hpp"

namespace ironwake::client {
namespace {

/// A stall of the program's is not made up for.
constexpr float longest_frame_s = 0.25F;

/// Before a moment that is sought, the scene runs unseen through this much, in strides, so that turrets are
/// trained and wrecks are as far down as they should be.
constexpr Tick run_up_ticks = sinking_ticks;
constexpr Tick stride_ticks = 5;

}  // namespace

Playback::Playback(Replay replay) : replay_(std::move(replay)), tick_(replay_.first_tick()) {
  for (const Timed<Announcement>& told : replay_.log()) {
    const auto* sunk = std::get_if<Sinking>(std::get_if<Notice>(&told.what));
    if (sunk != nullptr && !is_neutral(sunk->owner.team)) sinkings_.push_back({told.tick, *sunk});
  }
}

void Playback::seek(double tick) {
  tick_ = std::clamp<double>(std::round(tick), replay_.first_tick(), replay_.last_tick());
  seeking_ = true;
}

void Playback::look_from(std::optional<Team> side) {
  if (side == side_) return;
  side_ = side;
  seek(std::floor(tick_));
}

void Playback::pause(bool paused) {
  if (!paused && at_end()) seek(0);
  paused_ = paused;
}

std::vector<Insight::Intent> Playback::plans() const {
  std::vector<Insight::Intent> intents = replay_.intents(static_cast<Tick>(tick_));
  std::erase_if(intents, [&](const Insight::Intent& intent) {
    return side_ && side_ != replay_.match_info().layout().owner_of(intent.ship).team;
  });
  return intents;
}

void Playback::feed(ClientMatch& match, Tick tick) {
  fed_ = tick;
  match.latest.view = replay_.view(tick, side_);
  match.snapshots.add(match.latest.view);
}

std::vector<Notice> Playback::hear_until(Tick tick) {
  std::vector<Notice> notices;
  for (const auto log = replay_.log(); heard_ < log.size() && log[heard_].tick <= tick; ++heard_) {
    match_status_.hear(log[heard_].what);
    const auto* notice = std::get_if<Notice>(&log[heard_].what);
    if (notice == nullptr || std::holds_alternative<Recap>(*notice)) continue;
    if (!side_ || is_for(*notice, static_cast<SeatId>(*side_))) notices.push_back(*notice);
  }
  return notices;
}

void Playback::cut(ClientMatch& match) {
  const auto goal = static_cast<Tick>(tick_);
  match.cut(side_);
  const Tick strides = std::min(run_up_ticks, goal - replay_.first_tick()) / stride_ticks;
  for (Tick tick = goal - strides * stride_ticks; tick <= goal; tick += stride_ticks) {
    feed(match, tick);
    match.snapshots.move_to(tick);
    match.compose(seconds(stride_ticks));
  }
  match_status_ = MatchStatus(replay_.match_info());
  heard_ = 0;
  hear_until(goal);
}

std::vector<Notice> Playback::show(ClientMatch& match, float elapsed_s) {
  const double before = tick_;
  if (seeking_) {
    cut(match);
    seeking_ = false;
  } else if (!paused_) {
    tick_ = std::min<double>(tick_ + std::min(elapsed_s, longest_frame_s) * speeds[speed] * ticks_per_second,
                             replay_.last_tick());
  }
  const auto reached = static_cast<Tick>(tick_);
  while (fed_ < std::min(reached + 1, replay_.last_tick())) feed(match, fed_ + 1);
  std::vector<Notice> notices = hear_until(reached);
  match.roster = {match_status_.roster.commanders, true, paused()};
  match.outcome = match_status_.outcome;
  match.objectives = match_status_.objectives;
  match.at_end_of_replay = at_end();
  match.snapshots.move_to(tick_);
  match.compose(static_cast<float>(tick_ - before) * tick_s);
  return notices;
}

}  // namespace ironwake::client
