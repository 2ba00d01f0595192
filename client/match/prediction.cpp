#include "client/match/prediction.hpp"

#include "client/match/interpolate.hpp"

namespace ironwake::client {
namespace {

/// Input should reach the server this many ticks early: enough for jitter, and no more lag than that.
constexpr float wanted_slack = 1.5F;
constexpr float slack_smoothing = 0.2F;
constexpr float rate_change_per_tick = 0.04F;
constexpr float most_clock_change = 0.2F;

/// Input waits up to a tick for a packet, and must then be early.
constexpr Tick starting_margin = 3;

/// With no word from the server for this long, the ship waits.
constexpr Tick farthest_ahead = ticks(1.6F);
constexpr int snapshots_before_refusal = ticks(3);

}  // namespace

Prediction::Prediction(const MatchInfo& match_info, UnitId ship, const Order& helm, const View& view,
                       Duration round_trip)
    : rules_(match_info.rules),
      map_(match_info.map),
      ship_(ship),
      helm_(helm),
      contact_(view[ship]),
      motion_(contact_.motion),
      lead_(std::min(static_cast<Tick>(round_trip / tick_period) + starting_margin, farthest_ahead / 2)),
      confirmed_(view.tick),
      sailed_(view.tick + lead_),
      slack_(wanted_slack) {
  for (Tick tick = 0; tick < lead_; ++tick) sail_tick(motion_, helm.controls);
}

void Prediction::sail_tick(Motion& motion, Controls controls) const {
  sail(motion, controls, (*rules_)[contact_.ship_class], contact_.layer, *map_);
}

void Prediction::advance(const Order& helm, float elapsed_s, std::vector<Steering>& out) {
  helm_ = helm;
  const float rate =
      1 + std::clamp((wanted_slack - slack_) * rate_change_per_tick, -most_clock_change, most_clock_change);
  fraction_ += elapsed_s * ticks_per_second * rate;
  sent_latest_ = fraction_ >= 1;
  while (fraction_ >= 1 && sailed_ - confirmed_ < farthest_ahead) {
    fraction_ -= 1;
    sail_tick(motion_, helm.controls);
    unconfirmed_.push_back({++sailed_, helm});
    out.push_back(unconfirmed_.back());
  }
  fraction_ = std::min(fraction_, 1.0F);
}

void Prediction::correct(const Snapshot& snapshot) {
  if (!snapshot.view[ship_].afloat()) return;
  contact_ = snapshot.view[ship_];
  confirmed_ = snapshot.view.tick;
  const bool echoed = snapshot.helm && snapshot.helm->slot == slot_of(ship_);
  snapshots_without_echo_ = echoed ? 0 : snapshots_without_echo_ + 1;
  if (echoed && snapshot.helm->slack) {
    slack_ = mix(slack_, static_cast<float>(*snapshot.helm->slack), slack_smoothing);
  }
  if (sailed_ < confirmed_) sailed_ = confirmed_ + lead_;
  std::erase_if(unconfirmed_, [&](const Steering& input) { return input.tick <= confirmed_; });

  Motion replayed = echoed ? snapshot.helm->motion : contact_.motion;
  Controls controls = echoed ? snapshot.helm->controls : helm_.controls;
  auto input = unconfirmed_.begin();
  for (Tick tick = confirmed_ + 1; tick <= sailed_; ++tick) {
    if (input != unconfirmed_.end() && input->tick == tick) controls = (input++)->helm.controls;
    sail_tick(replayed, controls);
  }
  correction_m_ = distance(replayed.position, motion_.position);
  motion_ = replayed;
}

Motion Prediction::motion() const {
  Motion next = motion_;
  sail_tick(next, helm_.controls);
  return mix(motion_, next, fraction_);
}

bool Prediction::refused() const { return snapshots_without_echo_ > snapshots_before_refusal; }

}  // namespace ironwake::client
